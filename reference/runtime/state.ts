import { digest, stateHash, withoutExclusions } from '../../schemas/digest.js';
import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { LATE } from './clock.js';
import { driverError } from './driver-errors.js';
import { MhsError } from './errors.js';
import type { Core, Request, Resource, ServedDevice } from './model.js';
import { plainJson } from './plain-json.js';

/** The longest that the endpoint's own reads of a device may take (CORE-061). */
export const OWN_READ_MS = 5000;

/** `states` is `{<resource id>: state}`; `key` is equal for two samples only if their hashes are. */
export type Sample = { states: JsonObject; key: string };

export async function readState(device: ServedDevice, resource: string, revision?: number): Promise<JsonObject> {
  const recorded = device.recording?.frames.get(revision ?? device.revision)?.state[resource];
  if (isObject(recorded)) return recorded;
  const state = plainJson(await device.bridge.read(resource, { device_id: device.id }));
  if (isObject(state)) return state;
  throw new MhsError('MHS.RESOURCE.STATE_INVALID', `the driver gave no state object for ${resource}`);
}

export async function readStates(device: ServedDevice): Promise<JsonObject> {
  const ids = [...device.resources.keys()];
  return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, await readState(device, id)])));
}

export function resourceHash(resource: Resource, state: JsonObject): string {
  const hashed = withoutExclusions(state, resource.exclusions);
  const text = JSON.stringify(hashed);
  if (resource.hashed?.text !== text) resource.hashed = { text, hash: stateHash(hashed) };
  return resource.hashed.hash;
}

function hashedPart(device: ServedDevice, states: JsonObject): JsonObject {
  const exclusions = (id: string): string[] => device.resources.get(id)?.exclusions ?? [];
  return Object.fromEntries(
    Object.entries(states).map(([id, state]) => [id, withoutExclusions(state ?? null, exclusions(id))]),
  );
}

/** A device of one resource has that resource's hash. */
export function deviceHash(device: ServedDevice, states: JsonObject): string {
  const [only] = device.resources.size === 1 && Object.keys(states).length === 1 ? device.resources.values() : [];
  const state = only && states[only.id];
  return only && isObject(state) ? resourceHash(only, state) : digest(hashedPart(device, states));
}

/** The hash that a read of the commanded resource gives, which clients of the Python SDK compare; else the device's. */
export function hashAfter(device: ServedDevice, resourceId: Json | undefined, states: JsonObject): string {
  const resource = typeof resourceId === 'string' ? device.resources.get(resourceId) : undefined;
  const state = resource && states[resource.id];
  return resource && isObject(state) ? resourceHash(resource, state) : deviceHash(device, states);
}

/** Nothing when the device cannot be read in time. */
export async function sample(core: Core, device: ServedDevice, ms: number = OWN_READ_MS): Promise<Sample | undefined> {
  const states = await core.clock.within(ms, readStates(device)).catch((): typeof LATE => LATE);
  return states === LATE ? undefined : { states, key: JSON.stringify(hashedPart(device, states)) };
}

/** A state that could not be read counts as changed (CORE-095). */
export function hasChanged(device: ServedDevice, before: Sample | undefined, after: Sample | undefined): boolean {
  if (before === undefined || after === undefined) return true;
  return before.key !== after.key && deviceHash(device, before.states) !== deviceHash(device, after.states);
}

/** For a method without effects: its answer, or a JSON-RPC error when the driver fails or is late (CORE-103). */
export async function inTime<T>({ core, deadline }: Request, reading: Promise<T>): Promise<T> {
  const value = await core.clock.within(deadline.remaining, reading).catch((error: unknown) => {
    throw driverError(error);
  });
  if (value !== LATE) return value;
  throw new MhsError('MHS.OUTCOME.TIMEOUT', `the device did not answer within ${deadline.ms} ms`, {
    retryable: true,
    details: { reason: 'deadline_exceeded', deadline_ms: deadline.ms },
  });
}
