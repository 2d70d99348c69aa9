import { asList, asObject, type JsonObject } from '../schemas/json.js';
import type { Disclaimer } from './report.js';

/** CON-003 lets the wording vary, so long as each negation stays. */
const TEXTS: Record<Disclaimer['id'], string> = {
  not_certified:
    'This result records behaviour under test. It is not a safety certification. MHS.SAFETY.NOT_CERTIFIED: MHS is not a safety-rated channel, so the equipment needs a hardware emergency stop that works without it.',
  not_affiliated:
    'mhs-run is an independent implementation for OpenMHS. It is not affiliated with or endorsed by the OpenMHS project, and neither of the two is affiliated with or endorsed by Anthropic.',
  simulation_only:
    'A result on a simulated or replayed device does not show that the physical device behaves the same. The device manifest lists the fidelity gaps.',
  contract_checked_only:
    'A stand-in took the place of the real device. The run checked the driver against the contract and is no evidence about the hardware.',
  self_issued:
    'Self-tested: whoever ran the subject also issued this report, and no third party has verified it. "mhs-run verify" repeats the run and compares.',
};

export const NOT_CERTIFIED: string = TEXTS.not_certified;

function isModelled(manifest: JsonObject): boolean {
  return manifest.mode === 'simulated' || manifest.mode === 'hybrid' || manifest.mode === 'replay';
}

function isStandIn(manifest: JsonObject): boolean {
  if (manifest.mode !== 'simulated') return false;
  return asList(manifest.models).length > 0 || asObject(manifest.fidelity).engine === 'fake';
}

export function disclaimersFor(manifests: readonly JsonObject[]): Disclaimer[] {
  const ids: Disclaimer['id'][] = ['not_certified', 'not_affiliated'];
  if (manifests.some(isModelled)) ids.push('simulation_only');
  if (manifests.some(isStandIn)) ids.push('contract_checked_only');
  ids.push('self_issued');
  return ids.map((id) => ({ id, text: TEXTS[id] }));
}
