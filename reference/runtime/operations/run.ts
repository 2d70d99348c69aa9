import type { CallContext } from '../../../schemas/bridge.js';
import { asObject, asText, type JsonObject } from '../../../schemas/json.js';
import { LATE, timestamp } from '../clock.js';
import { asMhsError, MhsError } from '../errors.js';
import { publish } from '../events/publish.js';
import { newUlid } from '../ids.js';
import type { Conduct, Core, Operation, Request, Session } from '../model.js';
import type { Draw } from '../persistence/journal.js';
import { plainJson } from '../plain-json.js';
import { record, type Subject } from '../receipts.js';
import type { Sample } from '../state.js';
import { requestCancellation, watchInterlocks } from './cancellation.js';
import { type CallResult, conclude, type Ending } from './conclude.js';
import { currentReceipt } from './views.js';

/** How long a command that has overrun `max_duration_ms` gets to stop (CORE-101). */
const GRACE_MS = 250;

export type Job = Subject &
  Ending & {
    session: Session;
    conduct: Conduct;
    resource: string;
    draws?(): Draw[];
    perform(context: CallContext): unknown;
  };

function deferred<T>(): { promise: Promise<T>; resolve(value: T): void } {
  let resolve: (value: T) => void = () => {};
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

function reportProgress(operation: Operation, update: unknown): void {
  if (operation.final) return;
  const { percent, ticks, message } = asObject(plainJson(update));
  const { device, session, conduct, progress } = operation;
  operation.progress = {
    percent: typeof percent === 'number' ? Math.min(Math.max(percent, 0), 100) : progress.percent,
    ticks: typeof ticks === 'number' ? Math.max(Math.floor(ticks), 0) : progress.ticks,
    message: asText(message) ?? progress.message,
  };
  const payload = { operation_id: operation.id, ...operation.progress };
  publish(device, { stream: 'progress', capability_id: conduct.capabilityId, payload }, session.id);
}

/** The `unknown` receipt of an operation that runs on. There is at most one, and the final receipt reconciles it. */
function interimReceipt(core: Core, operation: Operation, reason: string): JsonObject {
  if (operation.final) return operation.final;
  const error = new MhsError('MHS.OUTCOME.TIMEOUT', 'the command has not finished, and goes on', {
    details: { reason },
    remediation: 'Follow it with mhs.operations.get, and read the state before acting.',
  });
  operation.interim ??= record({ core, ...operation }, { status: 'unknown', error: error.forReceipt() });
  return operation.interim;
}

/** Returns the function that lifts the bound. */
function boundDuration(core: Core, operation: Operation, answer: (receipt: JsonObject) => void): () => void {
  const { cancellable, maxDurationMs } = operation.conduct;
  const giveUp = (): void => answer(interimReceipt(core, operation, 'max_duration_exceeded'));
  let callOff = core.clock.after(maxDurationMs, () => {
    if (!cancellable) return giveUp();
    requestCancellation(operation, 'endpoint', 'max_duration_ms exceeded');
    callOff = core.clock.after(GRACE_MS, giveUp);
  });
  return () => callOff();
}

function register(core: Core, operation: Operation): void {
  const { device, session, conduct } = operation;
  core.operations.set(operation.id, operation);
  device.commands.set(operation.draft.command_id, operation);
  device.running.add(operation);
  session.running.add(operation);
  session.operations.push(operation);
  if (conduct.concurrency !== 'shared') device.lockHolder = operation;
}

function release(operation: Operation, receipt: JsonObject, giveBack: () => void): void {
  const { device, session } = operation;
  operation.final = receipt;
  device.running.delete(operation);
  session.running.delete(operation);
  if (device.lockHolder === operation) device.lockHolder = undefined;
  if (receipt.status !== 'rejected') return;
  device.commands.delete(operation.draft.command_id);
  giveBack();
}

async function callBridge(job: Job, operation: Operation): Promise<CallResult> {
  try {
    const output = await job.perform({
      device_id: job.device.id,
      resource: job.resource,
      command_id: job.draft.command_id,
      revision: job.device.revision,
      signal: operation.abort.signal,
      progress: (update) => reportProgress(operation, update),
    });
    return { output };
  } catch (thrown) {
    return { thrown };
  }
}

/** Dispatches at once, and answers by the deadline, which never shortens the execution (CORE-100). */
export async function startOperation(
  { core, deadline }: Request,
  job: Job,
  before: Sample | undefined,
  giveBack: () => void = () => {},
): Promise<JsonObject> {
  const { device, session, conduct } = job;
  const [returned, settled, answer] = [deferred<void>(), deferred<JsonObject>(), deferred<JsonObject>()];
  const id = `op_${newUlid()}`;
  const operation: Operation = {
    id,
    receiptId: newUlid(),
    device,
    session,
    conduct,
    draft: { ...job.draft, operation_id: id, started_at: timestamp() },
    abort: new AbortController(),
    progress: {},
    returned: returned.promise,
    settled: settled.promise,
  };
  if (
    core.store?.begin(operation.draft, operation.receiptId, job.draws?.() ?? []) === false &&
    conduct.role === 'effect'
  ) {
    giveBack();
    const details = { reason: 'journal_write_failed' };
    throw new MhsError('MHS.INTERNAL.ERROR', 'the state folder cannot be written', { details });
  }
  register(core, operation);
  const liftBound = boundDuration(core, operation, answer.resolve);
  const endWatch = watchInterlocks(core, operation);
  const finish = (receipt: JsonObject): void => {
    liftBound();
    core.store?.end(receipt);
    release(operation, receipt, giveBack);
    settled.resolve(receipt);
    answer.resolve(receipt);
  };
  void callBridge(job, operation)
    .then((result) => {
      endWatch();
      returned.resolve();
      return conclude(core, operation, job, { before, result, release: finish });
    })
    .catch((thrown: unknown) => {
      const outcome = { status: 'failed', error: asMhsError(thrown).forReceipt() } as const;
      if (!operation.final) finish(record({ core, ...operation }, outcome, conduct.role !== 'read'));
    });

  const receipt = await core.clock.within(deadline.remaining, answer.promise);
  if (receipt !== LATE) return receipt;
  if (!conduct.longRunning) return interimReceipt(core, operation, 'deadline_exceeded');
  const notes = { long_running: true, deadline_ms: deadline.ms, max_duration_ms: conduct.maxDurationMs };
  return currentReceipt(operation, notes);
}
