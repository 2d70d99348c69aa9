import { digest } from '../../../schemas/digest.js';
import { asObject, asText, type JsonObject } from '../../../schemas/json.js';
import { grantedDevice, sessionOf } from '../addressing.js';
import { MhsError } from '../errors.js';
import { newUlid } from '../ids.js';
import type { Operation, Request, Session } from '../model.js';
import { requestCancellation } from '../operations/cancellation.js';
import { currentReceipt } from '../operations/views.js';
import { oneOf, optional, required, TEXT } from '../params.js';
import { ownerKey } from '../principals.js';
import { draftReceipt, record } from '../receipts.js';

const CANCEL_CLASS = 'cap.internal.operation_cancel.v1';
const STATUS = oneOf('accepted', 'running', 'completed', 'failed', 'rejected', 'cancelled', 'unknown');

/** Another principal's operation is reported like one that does not exist (CORE-151). */
function owned(session: Session, operation: Operation | undefined): Operation {
  if (operation?.session.owner === session.owner) return operation;
  throw new MhsError('MHS.OPERATION.UNKNOWN', 'there is no such operation');
}

/** A client that lost the answer knows no operation id, so `command_id` and `receipt_id` find it too (OP-001). */
export function getOperation(request: Request): JsonObject {
  const { core, params } = request;
  const session = sessionOf(request);
  const key = ['operation_id', 'command_id', 'receipt_id'].find((name) => optional(params, name, TEXT) !== undefined);
  const id = required(params, key ?? 'operation_id', TEXT);
  const recorded = core.chain.find(id);
  if (recorded && ownerKey(asObject(recorded.principal)) === session.owner) return recorded;
  let operation = core.operations.get(id);
  const deviceId = asText(params.device_id);
  for (const device of operation ? [] : session.devices.values()) {
    if (deviceId !== undefined && deviceId !== device.id) continue;
    operation ??= device.commands.get(id);
    const spent = core.store?.spent(device.id, id);
    if (spent && ownerKey(asObject(spent.principal)) === session.owner) return spent;
  }
  return currentReceipt(owned(session, operation));
}

export function listOperations(request: Request): JsonObject {
  const { core, params } = request;
  const session = sessionOf(request);
  const deviceId = optional(params, 'device_id', TEXT);
  const only = deviceId === undefined ? undefined : grantedDevice(core, session, deviceId);
  const wanted = optional(params, 'state', STATUS);
  const operations = session.operations
    .filter(({ device }) => only === undefined || device === only)
    .map(({ id, draft, final, progress }) => ({
      operation_id: id,
      command_id: draft.command_id,
      device_id: draft.device_id,
      capability_id: draft.capability_id,
      state: final?.status ?? 'running',
      progress: final?.progress ?? progress,
      accepted_at: draft.accepted_at,
    }))
    .filter(({ state }) => wanted === undefined || state === wanted);
  return { operations };
}

/** Answers with the operation's own receipt; the request to cancel gets a receipt of its own in the evidence. */
export async function cancelOperation(request: Request): Promise<JsonObject> {
  const { core, params, deadline } = request;
  const session = sessionOf(request);
  const operation = owned(session, core.operations.get(required(params, 'operation_id', TEXT)));
  if (operation.final) return operation.final;
  if (!operation.conduct.cancellable) {
    throw new MhsError('MHS.OPERATION.NOT_CANCELLABLE', `${operation.conduct.capabilityId} cannot be cancelled`, {
      remediation: 'In an emergency, use mhs.safety.estop.',
    });
  }
  requestCancellation(operation, session.principal.id, optional(params, 'reason', TEXT) ?? 'cancelled by the client');
  const { device } = operation;
  const input = { operation_id: operation.id };
  const inputDigest = digest({ capability_id: CANCEL_CLASS, resource: null, input });
  const draft = draftReceipt(request, session, device, {
    commandId: newUlid(),
    capabilityId: CANCEL_CLASS,
    inputDigest,
  });
  record({ core, device, session, draft }, { status: 'completed', output: { ...input, requested: true } });
  await core.clock.within(deadline.remaining, operation.settled);
  return currentReceipt(operation);
}
