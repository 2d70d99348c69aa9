import { digest } from '../../../schemas/digest.js';
import { asObject, isObject, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { deviceOf, sessionOf } from '../addressing.js';
import { admit } from '../admission/admit.js';
import { readOnlyRefusal } from '../admission/device-guards.js';
import { timestamp } from '../clock.js';
import { driverError } from '../driver-errors.js';
import { MhsError } from '../errors.js';
import { newUlid } from '../ids.js';
import type { Conduct, Core, Request, ServedDevice } from '../model.js';
import { OBJECT, optional, required, ULID } from '../params.js';
import { plainJson } from '../plain-json.js';
import { draftReceipt } from '../receipts.js';
import { runStopPath } from '../safety/stop-path.js';
import { deviceHash, inTime, readStates } from '../state.js';

const RESTORE: Conduct = {
  capabilityId: 'cap.internal.restore.v1',
  role: 'effect',
  concurrency: 'exclusive',
  cancellable: false,
  longRunning: false,
  maxDurationMs: 600_000,
  interlocks: [],
  effects: [{ kind: 'simulation.restore', summary: 'Replaced the simulated state', reversible: true, severity: 'R0' }],
};

function supportsSnapshots(device: ServedDevice): boolean {
  return !device.physical && device.fidelity.snapshot_restore === true;
}

function identityOf({ id, manifest, mode, fidelity }: ServedDevice): JsonObject {
  return { device_id: id, instance_id: manifest.instance_id, mode, fidelity_digest: digest(fidelity) };
}

async function capture(device: ServedDevice): Promise<JsonObject> {
  if (!device.bridge.snapshot || device.recording) return readStates(device);
  return asObject(plainJson(await device.bridge.snapshot({ device_id: device.id })));
}

export async function takeSnapshot(request: Request): Promise<JsonObject> {
  const device = deviceOf(request, sessionOf(request));
  if (!supportsSnapshots(device)) throw new MhsError('MHS.MODE.SNAPSHOT_UNSUPPORTED', 'the device takes no snapshots');
  const state = await inTime(request, capture(device));
  return {
    ...identityOf(device),
    revision: device.revision,
    state_hash: deviceHash(device, state),
    state,
    snapshot: state,
    snapshot_digest: digest(state),
    created_at: timestamp(),
  };
}

/** PROTO-035. */
function checkSnapshot(device: ServedDevice, snapshot: JsonObject, states: JsonObject): void {
  if (device.mode === 'replay') throw readOnlyRefusal();
  if (!supportsSnapshots(device) || !device.bridge.restore || snapshot.mode === 'hardware') {
    throw new MhsError('MHS.MODE.RESTORE_UNSUPPORTED', 'only a simulation with snapshots can be restored');
  }
  const fields = Object.entries(identityOf(device)).flatMap(([name, own]) => (snapshot[name] === own ? [] : [name]));
  if (fields.length > 0) {
    throw new MhsError('MHS.CONFLICT.SNAPSHOT_MISMATCH', 'the snapshot is not of this device', { details: { fields } });
  }
  const intact =
    snapshot.state_hash === deviceHash(device, states) &&
    jsonEquals(snapshot.snapshot ?? states, states) &&
    (snapshot.snapshot_digest === undefined || snapshot.snapshot_digest === digest(states));
  if (!intact) throw new MhsError('MHS.CONFLICT.STATE_HASH', "the snapshot's state does not match its digests");
  if (![...device.resources.keys()].every((id) => isObject(states[id]))) {
    throw new MhsError('MHS.CONFLICT.SNAPSHOT_MISMATCH', 'the snapshot lacks a resource of this device');
  }
}

/** Nothing if the driver now shows `states`; else why not. */
async function apply(device: ServedDevice, states: JsonObject): Promise<MhsError | undefined> {
  const expected = deviceHash(device, states);
  try {
    await device.bridge.restore?.(asObject(plainJson(states)), { device_id: device.id });
    const observed = deviceHash(device, await capture(device));
    if (observed === expected) return undefined;
    const details = { expected_state_hash: expected, observed_state_hash: observed };
    return new MhsError('MHS.CONFLICT.STATE_HASH', 'the driver did not reproduce the state', { details });
  } catch (error) {
    return driverError(error);
  }
}

async function restoreOrRollBack(core: Core, device: ServedDevice, states: JsonObject): Promise<JsonObject> {
  const { generation } = device.latch;
  const stopped = (): boolean => device.latch.generation !== generation;
  const previous = await capture(device);
  if (stopped()) throw new MhsError('MHS.SAFETY.ESTOP_ENGAGED', 'an emergency stop came first');
  const failure = await apply(device, states);
  const rollbackFailure = failure && (await apply(device, previous));
  // The restored state may be a moving one (CORE-082).
  if (stopped()) await runStopPath(core, device, 'a stop came during a restore');
  if (rollbackFailure) {
    throw new MhsError('MHS.OUTCOME.UNKNOWN', 'the restore failed and could not be undone', rollbackFailure.data);
  }
  if (failure) throw failure;
  return { restored: true, state: states, state_hash: deviceHash(device, states) };
}

export function restore(request: Request): Promise<JsonObject> {
  const { core, params } = request;
  const session = sessionOf(request);
  const device = deviceOf(request, session);
  const snapshot = required(params, 'snapshot', OBJECT);
  const states = asObject(snapshot.state ?? snapshot.snapshot);
  const { capabilityId } = RESTORE;
  const draft = draftReceipt(request, session, device, {
    commandId: optional(params, 'command_id', ULID) ?? newUlid(),
    capabilityId,
    inputDigest: digest({ capability_id: capabilityId, resource: null, input: { snapshot } }),
  });
  return admit(request, {
    core,
    device,
    session,
    draft,
    conduct: RESTORE,
    resource: '',
    alwaysAdvances: true,
    checkInput: () => checkSnapshot(device, snapshot, states),
    perform: () => restoreOrRollBack(core, device, states),
    complete: ({ output }) => ({ output }),
  });
}
