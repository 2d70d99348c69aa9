import { asObject, asText, type JsonObject } from '../../schemas/json.js';
import type { ReceiptStatus } from '../../schemas/wire.js';
import { timestamp } from './clock.js';
import type { MhsError } from './errors.js';
import { publish } from './events/publish.js';
import { newUlid } from './ids.js';
import type { Core, Draft, Request, ServedDevice, Session } from './model.js';

/** Who a receipt is for. An e-stop needs no more of a session than this. */
export type Author = Pick<Session, 'id' | 'principal' | 'tally'>;

export type Subject = { core: Core; device: ServedDevice; session: Author; draft: Draft };

type Action = { commandId: string; capabilityId: string; inputDigest: string; resource?: string | undefined };

export function draftReceipt(request: Request, session: Author, device: ServedDevice, action: Action): Draft {
  const traceId = asText(request.params.trace_id);
  return {
    command_id: action.commandId,
    session_id: session.id,
    endpoint_id: request.core.endpointId,
    device_id: device.id,
    capability_id: action.capabilityId,
    resource_ids: action.resource === undefined ? undefined : [action.resource],
    input_digest: action.inputDigest,
    mode: device.mode,
    principal: session.principal,
    accepted_at: timestamp(),
    replayed: false,
    'x-vendor': traceId === undefined ? undefined : { trace_id: traceId },
  };
}

export type Outcome = JsonObject & { status: ReceiptStatus; receipt_id?: string };

/** The `x-vendor` member of a receipt: the draft's, and `notes`. */
export function vendorNotes(draft: JsonObject, notes: JsonObject): JsonObject {
  return { ...asObject(draft['x-vendor']), ...notes };
}

/** Chains a receipt, which must happen before anyone sees it (CORE-092). `advance` moves the revision on by one. */
export function record({ core, device, session, draft }: Subject, outcome: Outcome, advance = false): JsonObject {
  const before = device.revision;
  if (advance) device.revision += 1;
  const receipt = core.chain.append({
    receipt_id: outcome.receipt_id ?? newUlid(),
    ...draft,
    ended_at: timestamp(),
    state_revision_before: before,
    state_revision_after: device.revision,
    ...outcome,
  });
  if (!draft.capability_id.startsWith('cap.internal.')) {
    session.tally[outcome.status] = (session.tally[outcome.status] ?? 0) + 1;
  }
  if (device.subscriptions.size > 0) announce(device, session, receipt);
  return receipt;
}

export function reject(subject: Subject, error: MhsError): JsonObject {
  const { device } = subject;
  return record(subject, { status: 'rejected', error: { ...error.forReceipt(), current_revision: device.revision } });
}

/** Only to the session whose receipt it is: another's work is not its business (PROTO-031). */
function announce(device: ServedDevice, session: Author, receipt: JsonObject): void {
  const { receipt_id, command_id, operation_id, status } = receipt;
  const capability_id = asText(receipt.capability_id);
  const payload = { type: 'receipt', receipt_id, command_id, operation_id, capability_id, status };
  publish(device, { stream: 'events', capability_id, payload }, session.id);
  const line = { level: status === 'completed' ? 'info' : 'warning', message: `${capability_id} ${status}` };
  publish(device, { stream: 'log', capability_id, payload: line }, session.id);
}
