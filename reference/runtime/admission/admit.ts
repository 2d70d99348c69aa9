import type { JsonObject } from '../../../schemas/json.js';
import { assertLive } from '../addressing.js';
import { deviceBusy } from '../driver-errors.js';
import { asMhsError, MhsError } from '../errors.js';
import type { Conduct, Operation, Request, ServedDevice } from '../model.js';
import { type Job, startOperation } from '../operations/run.js';
import { currentReceipt } from '../operations/views.js';
import { INTEGER, optional } from '../params.js';
import { reject } from '../receipts.js';
import { blocking, readInterlocks } from '../safety/interlocks.js';
import { OWN_READ_MS, sample } from '../state.js';
import { checkLatch } from './device-guards.js';

/** A mutation on its way through CORE-060. Each check throws its refusal. */
type Candidate = Job & {
  /** Steps 6 to 9, whose verdict cannot change. */
  checkInput(): void;
  /** Step 10. Returns the function that uses up the permit and the budgets. */
  checkAllowance?(): Reserve;
};

/** Returns the function that gives back what was reserved. */
export type Reserve = () => () => void;

/** Step 4. */
function retained({ core, device, draft }: Candidate): JsonObject | undefined {
  const operation = device.commands.get(draft.command_id);
  const earlier = operation ? currentReceipt(operation) : core.store?.spent(device.id, draft.command_id);
  if (earlier === undefined) return undefined;
  if (earlier.input_digest === draft.input_digest) return { ...earlier, replayed: true };
  throw new MhsError('MHS.CONFLICT.COMMAND_ID_REUSE', 'this command_id was used for another input', {
    remediation: 'Use a new ULID for a new command.',
  });
}

/** The running operation that this one must let finish first, if any. */
function predecessor(device: ServedDevice, conduct: Conduct, expectsCurrent: boolean): Operation | undefined {
  if (conduct.role === 'stop') return undefined;
  if (device.lockHolder && conduct.concurrency !== 'shared') {
    if (conduct.concurrency === 'exclusive') throw deviceBusy('another operation holds the device');
    return device.lockHolder;
  }
  // While another mutation runs, the revision does not yet say what state this one would meet.
  if (!expectsCurrent || conduct.role === 'read') return undefined;
  return [...device.running].find((operation) => operation.conduct.role === 'effect');
}

function checkDeadline({ deadline }: Request): void {
  if (deadline.remaining > 0) return;
  throw new MhsError('MHS.OUTCOME.TIMEOUT', 'the deadline passed before the command was dispatched', {
    retryable: true,
    details: { reason: 'deadline_exceeded_before_dispatch' },
  });
}

function checkInterlocks(interlocks: JsonObject[], conduct: Conduct): void {
  const open = blocking(interlocks, conduct.interlocks);
  if (open.length === 0) return;
  throw new MhsError('MHS.SAFETY.INTERLOCK_OPEN', `not closed: ${open.map(({ id }) => id).join(', ')}`, {
    interlocks: open,
    remediation: 'Close the interlock, then send a new command.',
  });
}

function checkRoom({ core }: Request, { session, conduct }: Candidate): void {
  const limit = core.limits.max_open_operations;
  if (session.running.size < limit || conduct.role === 'stop') return;
  throw new MhsError('MHS.LIMIT.OPERATION_LIMIT', `a session runs at most ${limit} operations at once`, {
    retryable: true,
    details: { max_open_operations: limit },
  });
}

function checkRevision(device: ServedDevice, expected: number | undefined): void {
  if (expected === undefined || expected === device.revision) return;
  throw new MhsError('MHS.CONFLICT.REVISION', `the device is at revision ${device.revision}`, {
    details: { expected_revision: expected },
  });
}

async function evaluate(request: Request, candidate: Candidate, expected: number | undefined): Promise<JsonObject> {
  const { core, deadline } = request;
  const { device, session, conduct } = candidate;
  const known = retained(candidate);
  if (known) return known;
  checkLatch(device, conduct);
  candidate.checkInput();
  candidate.checkAllowance?.();
  const stops = device.latch.generation;
  for (;;) {
    const readMs = (): number => Math.min(deadline.remaining + 1, OWN_READ_MS);
    const before = conduct.role === 'effect' ? await sample(core, device, readMs()) : undefined;
    const interlocks = conduct.interlocks.length > 0 ? await readInterlocks(core, device, readMs()) : [];

    // Anything may have happened during those reads. From here to the dispatch nothing waits, so nothing can intervene.
    assertLive(session);
    const twin = retained(candidate);
    if (twin) return twin;
    checkLatch(device, conduct, device.latch.generation !== stops);
    const reserve = candidate.checkAllowance?.();
    checkDeadline(request);
    checkInterlocks(interlocks, conduct);
    const ahead = predecessor(device, conduct, expected === device.revision);
    if (ahead) {
      await core.clock.within(deadline.remaining + 1, ahead.settled);
      continue;
    }
    checkRevision(device, expected);
    checkRoom(request, candidate);
    return startOperation(request, candidate, before, reserve?.());
  }
}

/** Steps 4 to 12 of CORE-060: the receipt of the operation, or of the first refusal. */
export async function admit(request: Request, candidate: Candidate): Promise<JsonObject> {
  const expected = optional(request.params, 'expected_revision', INTEGER);
  try {
    return await evaluate(request, candidate, expected);
  } catch (thrown) {
    const error = asMhsError(thrown);
    if (error.mhsCode.startsWith('MHS.SESSION.')) throw error;
    return reject(candidate, error);
  }
}
