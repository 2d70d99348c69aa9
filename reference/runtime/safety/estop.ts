import { ESTOP_CLASS } from '../../../catalogue/classes.js';
import { digest } from '../../../schemas/digest.js';
import { asObject, asText, type JsonObject } from '../../../schemas/json.js';
import { deviceById, soleDevice, visibleSession } from '../addressing.js';
import { revokePermits } from '../admission/permits.js';
import { Deadline, LATE } from '../clock.js';
import { MhsError } from '../errors.js';
import { publishSafety } from '../events/publish.js';
import { publishStates } from '../events/state-events.js';
import { isDeviceId, isUlid, newUlid, randomHex } from '../ids.js';
import type { Operation, Request, ServedDevice, Session } from '../model.js';
import { requestCancellation } from '../operations/cancellation.js';
import { provenPrincipal } from '../principals.js';
import { type Author, draftReceipt, record, type Subject, vendorNotes } from '../receipts.js';
import { deviceHash, sample } from '../state.js';
import { hasNativeStop, runStopPath, stopBudget } from './stop-path.js';

const INTERNAL_CLASS = 'cap.internal.safety_estop.v1';
const LONGEST_REASON = 500;
const RETRY_MS = { first: 250, longest: 5000 };
const BEYOND_RETRY = ['no_stop_path', 'safe_state_unbound'];

type Stop = { reason: string; capabilityId: string; commandId: string; session: Author };

function stopEffects(device: ServedDevice): JsonObject[] {
  const summary = `Emergency stop towards the safe state: ${asObject(device.safety.safe_state).description}`;
  const why = 'what the stop interrupted is not resumed';
  return [{ kind: 'safety.estop', summary, reversible: false, severity: 'R0', irreversible_reason: why }];
}

function confirm({ core, device }: Subject): void {
  device.latch.confirmed = true;
  if (device.estop.latching === false) {
    device.latch.engaged = false;
    core.store?.saveLatch(device.id, false);
  }
  publishSafety(device, 'estop_confirmed');
}

/** Keeps at an unconfirmed stop until it succeeds, or a reset or a newer stop takes over (CORE-077). */
function keepTrying(subject: Subject, reason: string, failed: JsonObject, first: Promise<string | undefined>): void {
  const { core, device } = subject;
  const { generation } = device.latch;
  const follow = (failure: string | undefined, pauseMs: number): void => {
    if (device.latch.generation !== generation) return;
    if (failure === undefined) {
      confirm(subject);
      const draft = { ...subject.draft, command_id: newUlid(), capability_id: INTERNAL_CLASS };
      const output = { confirms: failed.receipt_id, latched: device.latch.engaged, safe_state_achieved: true };
      record({ ...subject, draft }, { status: 'completed', output, effects: stopEffects(device) }, true);
    } else if (!BEYOND_RETRY.includes(failure)) {
      core.clock.after(pauseMs, () => {
        if (device.latch.generation !== generation) return;
        const attempt = device.latch.runningResets > 0 ? Promise.resolve(failure) : runStopPath(core, device, reason);
        void attempt.then((next) => follow(next, Math.min(pauseMs * 2, RETRY_MS.longest)));
      });
    }
  };
  void first.then((failure) => follow(failure, RETRY_MS.first));
}

function unconfirmed(failure: string | typeof LATE, inFlight: Operation[]): JsonObject {
  const awaited = inFlight.filter(({ final }) => final === undefined).map(({ id }) => id);
  const late =
    awaited.length > 0 ? { reason: 'command_in_flight', awaiting_operations: awaited } : { reason: 'timeout' };
  return new MhsError('MHS.SAFETY.SAFE_STATE_UNREACHED', 'the device is latched, but its stop is not confirmed', {
    details: failure === LATE ? late : { reason: failure },
    remediation: 'Use the physical emergency stop.',
  }).forReceipt();
}

/** Everything up to the first `await` happens before any other request is looked at. */
async function stopDevice(request: Request, device: ServedDevice, stop: Stop): Promise<JsonObject> {
  const { core, deadline } = request;
  const { latch } = device;
  const { reason, session, capabilityId } = stop;
  const inputDigest = digest({ capability_id: capabilityId, resource: null, input: { reason } });
  const earlier = latch.engaged && latch.confirmed ? latch.receipt : undefined;
  if (earlier?.command_id === stop.commandId && earlier.input_digest === inputDigest) {
    return { ...earlier, replayed: true };
  }
  const elapsed = (): number => Math.round(deadline.ms - deadline.remaining);
  const budget = new Deadline(Math.min(stopBudget(device), deadline.ms), performance.now());
  Object.assign(latch, { engaged: true, confirmed: false, restored: false, generation: latch.generation + 1 });
  core.store?.saveLatch(device.id, true);
  const { generation } = latch;
  const latchLatency = elapsed();
  revokePermits(device.permits);
  const running = [...device.running].filter(({ conduct }) => conduct.role !== 'stop');
  const inFlight = device.estop.reenable ? running.filter(({ conduct }) => conduct.role === 'effect') : [];
  // The stop path starts a microtask later: by then every device of a wider stop is latched, and every call cancelled.
  const attempt = Promise.resolve().then(() => runStopPath(core, device, reason, inFlight));
  const safeState = attempt.then((failure) => failure === undefined);
  for (const operation of running) {
    requestCancellation(operation, session.principal.id, `emergency stop: ${reason}`, { safeState });
  }
  publishSafety(device, 'estop_engaged', { reason });
  const subject = { core, device, session, draft: draftReceipt(request, session, device, { ...stop, inputDigest }) };

  const failure = await core.clock.within(budget.remaining, attempt);
  const latency = elapsed();
  const after = failure === LATE ? undefined : await sample(core, device, budget.remaining);
  const current = latch.generation === generation;
  if (failure === undefined && current) confirm(subject);
  const output = {
    estop: hasNativeStop(device) && device.mode !== 'replay' ? 'engaged' : 'software_only',
    engaged: capabilityId === ESTOP_CLASS ? true : undefined,
    latched: latch.engaged,
    latch_persisted: core.store?.latchesSaved,
    latency_ms: latency,
    latch_latency_ms: latchLatency,
    safe_state_achieved: failure === undefined,
    safe_state: device.safety.safe_state,
    cancelled_operations: running.map(({ id }) => id),
  };
  const outcome = { output, effects: stopEffects(device), state_hash_after: after && deviceHash(device, after.states) };
  const receipt =
    failure === undefined
      ? record(subject, { status: 'completed', ...outcome }, device.mode !== 'replay')
      : record(subject, { status: 'failed', ...outcome, error: unconfirmed(failure, inFlight) }, true);
  publishStates(device, after);
  if (current) latch.receipt = receipt;
  if (current && failure !== undefined) keepTrying(subject, reason, receipt, attempt);
  return receipt;
}

function devicesToStop({ core, params }: Request, session: Session | undefined, defective: boolean): ServedDevice[] {
  const id = params.device_id;
  if (isDeviceId(id) && (!defective || core.devices.has(id))) return [deviceById(core, id)];
  const meant = id === undefined || id === null ? session && soleDevice(session.devices) : undefined;
  return meant ? [meant] : [...core.devices.values()];
}

/** CORE-076: served without a session, a hello, a deadline or even a sound envelope, whose `defect` is recorded. */
export async function emergencyStop(request: Request, viaCommand: boolean, defect?: string): Promise<JsonObject> {
  const { core, params, peer } = request;
  const known = visibleSession(core, params.session_id, peer.caller);
  const live = known?.state === 'live' ? known : undefined;
  const devices = devicesToStop(request, live, defect !== undefined);
  const given = asText(params.reason) || asText(asObject(params.input).reason) || 'no reason given';
  const reason = [...given.slice(0, 2 * LONGEST_REASON)].slice(0, LONGEST_REASON).join('');
  const stop: Stop = {
    reason: defect === undefined ? reason : `${reason} (${defect})`,
    capabilityId: viaCommand ? ESTOP_CLASS : INTERNAL_CLASS,
    commandId: isUlid(params.command_id) ? params.command_id : newUlid(),
    session: live ?? {
      id: `mhs_s_${newUlid()}${randomHex(8)}`,
      principal: peer.caller ? provenPrincipal(peer.caller) : { id: 'anonymous', kind: 'agent' },
      tally: {},
    },
  };
  if (live) revokePermits(live.permits.values());
  const receipts = await Promise.all(devices.map((device) => stopDevice(request, device, stop)));
  const answer = receipts.find(({ status }) => status !== 'completed') ?? asObject(receipts[0]);
  if (receipts.length === 1) return answer;
  const each = receipts.map(({ device_id, status, receipt_id, output, error }) => {
    return { device_id, status, receipt_id, safe_state_achieved: asObject(output).safe_state_achieved, error };
  });
  return { ...answer, 'x-vendor': vendorNotes(answer, { estop: { scope: 'all_devices', devices: each } }) };
}
