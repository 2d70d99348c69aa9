import { isBridgeSignal } from '../../../schemas/bridge.js';
import { digest } from '../../../schemas/digest.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { assertLive, deviceOf, sessionOf } from '../addressing.js';
import { LATE } from '../clock.js';
import { driverError } from '../driver-errors.js';
import { MhsError } from '../errors.js';
import { publishSafety } from '../events/publish.js';
import { publishCurrentStates } from '../events/state-events.js';
import { newUlid } from '../ids.js';
import type { Core, Request, ServedDevice, Session } from '../model.js';
import { optional, ULID } from '../params.js';
import { draftReceipt, type Outcome, record, reject, type Subject, vendorNotes } from '../receipts.js';
import { deviceHash, OWN_READ_MS, sample } from '../state.js';
import { blocking, readInterlocks } from './interlocks.js';
import { bridgeStatus } from './safe-state.js';
import { runStopPath } from './stop-path.js';

const RESET_CLASS = 'cap.internal.safety_reset.v1';
/** How long a reset waits for operations that a stop has just cancelled. */
const SETTLE_MS = 100;

function refusal(reason: string, message: string, details: JsonObject = {}, interlocks?: JsonObject[]): MhsError {
  return new MhsError('MHS.SAFETY.RESET_REFUSED', message, { details: { reason, ...details }, interlocks });
}

function terminalRefusal({ estop }: ServedDevice): MhsError {
  return new MhsError('MHS.SAFETY.RESET_REFUSED', 'the stop of this device cannot be undone', {
    details: { reason: 'terminal_estop', terminal: estop.terminal, latched: true },
    remediation: 'Start a new endpoint for the device.',
  });
}

/** A device can also latch by itself, as when a door trips it (CORE-080). */
async function isLatched(core: Core, device: ServedDevice): Promise<boolean> {
  if (device.latch.engaged) return true;
  const status = await bridgeStatus(core, device, OWN_READ_MS);
  if (status?.latched === true || asObject(status?.estop).engaged === true) return true;
  const states = Object.values((await sample(core, device))?.states ?? {});
  return device.mode !== 'replay' && states.some((state) => asObject(state).latched === true);
}

/** Returns the interlocks that were found closed, or throws the refusal. */
async function checkReset(core: Core, device: ServedDevice, session: Session): Promise<JsonObject[]> {
  if (device.latch.terminated) throw terminalRefusal(device);
  if (device.physical && session.caller?.kind !== 'operator') {
    throw new MhsError('MHS.AUTH.FORBIDDEN', 'only an authenticated operator resets hardware', {
      details: { reason: 'operator_required' },
    });
  }
  if (!(await isLatched(core, device))) throw refusal('not_latched', 'the device is not latched');
  const running = [...device.running].filter(({ conduct }) => conduct.role === 'effect');
  if ((await core.clock.within(SETTLE_MS, Promise.all(running.map(({ settled }) => settled)))) === LATE) {
    const operations = running.filter(({ final }) => !final).map(({ id }) => id);
    throw refusal('operation_running', 'an operation is still running', { operations });
  }
  const needed = asList(device.safety.interlocks)
    .map(asObject)
    .filter((interlock) => interlock.reset_exempt !== true);
  const ids = needed.map(({ id }) => id);
  const open = blocking(await readInterlocks(core, device, OWN_READ_MS), ids);
  if (open.length > 0) throw refusal('interlock_open', 'an interlock is not closed', {}, open);
  if (device.latch.runningStops > 0) throw refusal('stop_path_pending', 'the stop has not finished');
  return needed;
}

type Result = { outcome: Outcome; advance: boolean };

function failure(error: MhsError, advance = false): Result {
  return { outcome: { status: 'failed', error: error.forReceipt() }, advance };
}

async function release({ core, deadline }: Request, device: ServedDevice, session: Session): Promise<Result> {
  const { latch } = device;
  const { generation } = latch;
  const closed = await checkReset(core, device, session);
  assertLive(session);
  if (latch.generation !== generation) throw refusal('estop_during_reset', 'the latch changed during the reset');
  if (deadline.remaining <= 0) {
    const details = { reason: 'deadline_exceeded', bridge_reset: 'not_called' };
    return failure(new MhsError('MHS.OUTCOME.TIMEOUT', 'the deadline passed before the reset', { details }));
  }
  try {
    await device.bridge.reset?.({ device_id: device.id });
  } catch (error) {
    if (!isBridgeSignal(error)) return failure(driverError(error));
    throw refusal('bridge_refused', 'the driver refused the reset', { bridge_code: driverError(error).mhsCode });
  }
  const after = await sample(core, device);
  if (latch.engaged && (latch.generation !== generation || latch.runningStops > 0)) {
    const stopped = latch.generation !== generation;
    const reasserted = stopped && (await runStopPath(core, device, 'a stop came during a reset')) === undefined;
    const details = { latched: true, bridge_reset: 'completed', stop_reasserted: reasserted };
    return failure(refusal(stopped ? 'estop_during_reset' : 'stop_path_pending', 'the latch is kept', details), true);
  }
  Object.assign(latch, { engaged: false, confirmed: false, restored: false, generation: latch.generation + 1 });
  core.store?.saveLatch(device.id, false);
  const output = {
    reset: true,
    estop: 'released',
    latched: false,
    cleared_interlocks: closed.map(({ id }) => id ?? null),
    resumed: false,
    reenable: device.estop.reenable,
  };
  const effects = [{ kind: 'safety.reset', summary: 'Released the latch', reversible: true, severity: 'R0' }];
  const state_hash_after = after && deviceHash(device, after.states);
  return { outcome: { status: 'completed', output, effects, state_hash_after }, advance: true };
}

export async function reset(request: Request): Promise<JsonObject> {
  const { core, deadline } = request;
  const session = sessionOf(request);
  const device = deviceOf(request, session);
  const draft = draftReceipt(request, session, device, {
    commandId: optional(request.params, 'command_id', ULID) ?? newUlid(),
    capabilityId: RESET_CLASS,
    inputDigest: digest({ capability_id: RESET_CLASS, resource: null, input: {} }),
  });
  const subject: Subject = { core, device, session, draft };
  const conclude = ({ outcome, advance }: Result): JsonObject => {
    const receipt = record(subject, outcome, advance);
    if (outcome.status === 'completed') publishSafety(device, 'reset');
    if (advance) void publishCurrentStates(core, device);
    return receipt;
  };
  device.latch.runningResets += 1;
  const settled = release(request, device, session).then(conclude, (error) => reject(subject, driverError(error)));
  const receipt = await core.clock.within(deadline.remaining, settled);
  device.latch.runningResets -= 1;
  if (receipt !== LATE) return receipt;
  const error = new MhsError('MHS.OUTCOME.TIMEOUT', 'the reset has not finished', {
    details: { reason: 'deadline_exceeded' },
  });
  const interim = record(subject, { status: 'unknown', error: error.forReceipt() });
  const reconciles = { receipt_id: interim.receipt_id, status: 'unknown', mhs_code: error.mhsCode };
  subject.draft = { ...draft, 'x-vendor': vendorNotes(draft, { reconciles }) };
  return interim;
}
