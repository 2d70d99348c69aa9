import { isBridgeSignal } from '../../../schemas/bridge.js';
import { asList, asObject, type Json, type JsonObject } from '../../../schemas/json.js';
import type { ReceiptStatus } from '../../../schemas/wire.js';
import { LATE } from '../clock.js';
import { driverError } from '../driver-errors.js';
import { MhsError } from '../errors.js';
import { publishStates } from '../events/state-events.js';
import type { Core, Operation } from '../model.js';
import { plainJson } from '../plain-json.js';
import { record, reject, type Subject, vendorNotes } from '../receipts.js';
import { blocking, readInterlocks } from '../safety/interlocks.js';
import { reachSafeState } from '../safety/safe-state.js';
import { deviceHash, hasChanged, hashAfter, OWN_READ_MS, type Sample, sample } from '../state.js';
import { cancellationOf } from './views.js';

export type CallResult = { output: unknown } | { thrown: unknown };

/** What a completed call left behind. `revision` is the one that its receipt will report. */
export type Aftermath = { output: Json; after: Sample | undefined; revision: number };

export type Ending = {
  /** The members that a completed receipt gets, `output` among them. It throws when the output will not do. */
  complete(aftermath: Aftermath): JsonObject;
  /** Whether completing advances the revision even though the state is the same (CORE-095). */
  alwaysAdvances?: boolean;
};

type Verdict = { status: ReceiptStatus; error?: MhsError };

function verdictOf({ cancellation, abort }: Operation, result: CallResult): Verdict {
  const thrown = 'thrown' in result ? result.thrown : undefined;
  const signalled = isBridgeSignal(thrown) ? thrown.status : undefined;
  if (cancellation?.tripped && signalled !== 'rejected' && signalled !== 'unknown') {
    const data = { interlocks: cancellation.tripped, details: { reason: 'interlock_trip' } };
    return {
      status: 'failed',
      error: new MhsError('MHS.SAFETY.INTERLOCK_OPEN', 'an interlock opened meanwhile', data),
    };
  }
  if ('output' in result) return { status: 'completed' };
  // Node's own APIs answer an aborted signal with an AbortError.
  const gaveIn = abort.signal.aborted && thrown instanceof Error && thrown.name === 'AbortError';
  if (gaveIn || signalled === 'cancelled') return { status: 'cancelled' };
  const error = driverError(thrown);
  const unobserved = error.mhsCode === 'MHS.OUTCOME.UNKNOWN' || error.mhsCode === 'MHS.OUTCOME.TIMEOUT';
  return { status: unobserved ? 'unknown' : (signalled ?? 'failed'), error };
}

async function safeStateAfter(core: Core, { cancellation, device, conduct }: Operation): Promise<boolean> {
  if (conduct.role === 'read') return true;
  if (cancellation?.safeState === undefined) return reachSafeState(core, device);
  const reached = await core.clock.within(OWN_READ_MS, cancellation.safeState);
  return reached !== LATE && reached;
}

/** Turns what the bridge did into the operation's final receipt. `release` runs in the same instant as it is recorded. */
export async function conclude(
  core: Core,
  operation: Operation,
  ending: Ending,
  call: { before: Sample | undefined; result: CallResult; release(receipt: JsonObject): void },
): Promise<JsonObject> {
  const { device, session, conduct, draft } = operation;
  const { before, result, release } = call;
  const subject: Subject = { core, device, session, draft };
  let { status, error } = verdictOf(operation, result);
  if (status === 'rejected' && error) {
    const refusal = reject(subject, error);
    release(refusal);
    return refusal;
  }
  const stopped = status === 'cancelled' || (status !== 'completed' && operation.cancellation !== undefined);
  const safe = stopped && (await safeStateAfter(core, operation));
  // A driver that noticed the interlock first does not say which it was.
  const noticed = error?.mhsCode === 'MHS.SAFETY.INTERLOCK_OPEN' && error.data.interlocks === undefined;
  const interlocks = noticed
    ? blocking(await readInterlocks(core, device, OWN_READ_MS), conduct.interlocks)
    : undefined;
  const after = await sample(core, device);
  const changed = conduct.role !== 'read' && (conduct.role === 'stop' || hasChanged(device, before, after));
  const advance = changed || (status === 'completed' && ending.alwaysAdvances === true);

  const nonFinite: string[] = [];
  let members: JsonObject = {};
  if (status === 'completed' && 'output' in result) {
    try {
      const output = plainJson(result.output, nonFinite);
      members = ending.complete({ output, after, revision: device.revision + Number(advance) });
    } catch (thrown) {
      [status, error] = ['failed', driverError(thrown)];
    }
  }
  const { interim } = operation;
  const notes = vendorNotes(draft, {
    ...asObject(members['x-vendor']),
    state_changed: changed,
    // It binds a recorded frame's other resources to this receipt.
    device_state_hash: after && device.resources.size > 1 ? deviceHash(device, after.states) : undefined,
    non_finite_output: nonFinite.length > 0 ? nonFinite : undefined,
    reconciles: interim && { receipt_id: interim.receipt_id, status: 'unknown', mhs_code: 'MHS.OUTCOME.TIMEOUT' },
  });
  const outcome = {
    receipt_id: operation.receiptId,
    status,
    state_hash_after: after && hashAfter(device, asList(draft.resource_ids)[0], after.states),
    effects: status === 'completed' || changed ? conduct.effects : [],
    error: error && { interlocks, ...error.forReceipt() },
    cancellation: stopped ? (cancellationOf(operation, safe) ?? { safe_state_achieved: safe }) : undefined,
    ...members,
    progress:
      status === 'completed'
        ? { ...asObject(members.progress), ...operation.progress, percent: 100 }
        : operation.progress,
    'x-vendor': notes,
  };
  const receipt = record(subject, outcome, advance);
  release(receipt);
  if (advance) publishStates(device, after, before);
  return receipt;
}
