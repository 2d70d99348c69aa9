import { matchesCapability } from '../../../catalogue/classes.js';
import { checkValue } from '../../../schemas/device-schema.js';
import { asList, asObject, asText, isObject, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { MODES, RISK_CLASSES } from '../../../schemas/wire.js';
import { isCapabilityId, isDeviceId, isResourceId } from '../ids.js';
import type { ServedDevice } from '../model.js';
import { hasNativeStop } from '../safety/stop-path.js';

/** The sentences of the checks that do not hold. */
function failing(checks: [holds: unknown, sentence: string][]): string[] {
  return checks.flatMap(([holds, sentence]) => (holds ? [] : [sentence]));
}

/** What the runtime relies on in a manifest. It is not the whole of the manifest's schema. */
export function outlineFaults(manifest: JsonObject): string[] {
  const safety = asObject(manifest.safety);
  const resources = asList(manifest.resources).map((resource) => asObject(resource).resource_id);
  const bindings = asList(manifest.capabilities).map(asObject);
  const pairs = bindings.map(({ capability_id, resource }) => `${capability_id} on ${resource}`);
  return failing([
    [isDeviceId(manifest.device_id), 'device_id must be an mhs:// URI below an endpoint'],
    [MODES.some((mode) => mode === manifest.mode), `mode must be one of ${MODES.join(', ')}`],
    [RISK_CLASSES.some((risk) => risk === safety.risk_class), 'safety.risk_class must be R0 to R3 (SAFE-006)'],
    [isObject(safety.estop) && isObject(safety.safe_state), 'safety needs estop and safe_state (SAFE-006)'],
    [resources.length > 0 && resources.every(isResourceId), 'there must be resources, each with a valid resource_id'],
    [new Set(resources).size === resources.length, 'two resources have the same id'],
    ...bindings.flatMap(({ capability_id, resource }, index): [boolean, string][] => [
      [isCapabilityId(capability_id) && !capability_id.startsWith('cap.internal.'), `${capability_id} cannot be bound`],
      [resources.includes(resource), `${pairs[index]}: there is no such resource`],
      [pairs.indexOf(pairs[index] ?? '') === index, `${pairs[index]} is bound twice (CORE-010)`],
    ]),
  ]);
}

function reenableFaults({ estop, bindings }: ServedDevice): string[] {
  if (estop.reenable === undefined) return [];
  const [binding, ...others] = bindings.get(String(estop.reenable)) ?? [];
  if (binding === undefined || others.length > 0) return ['the re-enable must be bound exactly once (CORE-086)'];
  return failing([
    [binding.role === 'effect' && binding.verb !== 'read', 'the re-enable must be no read and no stop (CORE-086)'],
    [checkValue(binding.inputSchema, {}).valid, 'the re-enable must accept an empty input (CORE-086)'],
  ]);
}

function stopFaults(device: ServedDevice): string[] {
  const { estop, achievedBy, physical, bindings } = device;
  const terminal = estop.terminal !== undefined;
  const hazardous = physical && String(device.safety.risk_class) >= 'R2';
  const independent = estop.kind !== 'software' && asText(estop.physical_ref);
  return failing([
    [!terminal || hasNativeStop(device) || achievedBy.length > 0, 'a terminal stop needs a stop path (CORE-087)'],
    [!terminal || estop.reenable === undefined, 'a terminal stop has no re-enable (CORE-087)'],
    [!terminal || estop.latching !== false, 'a terminal stop must latch (CORE-087)'],
    [estop.confirmation === undefined, 'this endpoint cannot serve a sensed-confirmation stop (CORE-088)'],
    [!physical || achievedBy.every((id) => bindings.has(id)), 'an achieved_by action is not bound (SAFE-029)'],
    [!hazardous || independent || achievedBy.length > 0, 'hardware at R2 or R3 needs an independent stop (SAFE-045)'],
  ]);
}

/** A pattern that gates nothing is most likely a slip, and would leave the hazard unguarded (CORE-161). */
function interlockFaults({ safety, bindings }: ServedDevice): string[] {
  const gatesAnything = (pattern: unknown): boolean =>
    [...bindings.keys()].some((id) => matchesCapability(pattern, id));
  return asList(safety.interlocks)
    .map(asObject)
    .flatMap(({ id, required_for: patterns }) =>
      failing([
        [asText(id), 'an interlock has no id (SAFE-020)'],
        [patterns === undefined || asList(patterns).some(gatesAnything), `interlock ${id} gates nothing (CORE-073)`],
      ]),
    );
}

export function safetyFaults(device: ServedDevice): string[] {
  const covered = Object.keys(asObject(device.fidelity.authority)).sort();
  const hasAuthority = device.mode !== 'hybrid' || jsonEquals(covered, [...device.resources.keys()].sort());
  return [
    ...reenableFaults(device),
    ...stopFaults(device),
    ...interlockFaults(device),
    ...failing([[hasAuthority, 'fidelity.authority must name exactly the resources (FID-030)']]),
  ];
}
