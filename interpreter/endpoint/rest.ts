import { setTimeout as sleep } from 'node:timers/promises';
import { withoutExclusions } from '../../schemas/digest.js';
import { asObject, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import type { GateDevice } from './gate/devices.js';
import type { Target } from './target.js';

const PAUSE_MS = 50;
const QUIET_PAUSES = 6;
export const LONGEST_SETTLING_MS = 5000;

export type Sample = { revision: Json | undefined; states: JsonObject };

export async function sample(target: Target, device: GateDevice): Promise<Sample> {
  const taken: Sample = { revision: undefined, states: {} };
  for (const resource_id of device.resources) {
    const { outcome, value } = await target.ask('mhs.resource.read', device.id, { resource_id });
    if (outcome === 'error') continue;
    const { revision, state = null } = asObject(value);
    taken.revision = revision;
    taken.states[resource_id] = withoutExclusions(state, target.exclusionsOf(device.id, resource_id));
  }
  return taken;
}

/** Waits until the state has stood for a while, and says what it did meanwhile. */
export async function awaitRest(target: Target, device: GateDevice): Promise<'stood' | 'settled' | 'restless'> {
  const deadline = performance.now() + LONGEST_SETTLING_MS;
  let earlier = await sample(target, device);
  let moved = false;
  for (let quiet = 0; quiet < QUIET_PAUSES; quiet++) {
    await sleep(PAUSE_MS, undefined, { signal: target.options.signal });
    const later = await sample(target, device);
    if (jsonEquals(earlier.states, later.states)) continue;
    if (performance.now() > deadline) return 'restless';
    [earlier, moved, quiet] = [later, true, -1];
  }
  return moved ? 'settled' : 'stood';
}
