import { inputDigest } from '../../../schemas/digest.js';
import type { JsonObject } from '../../../schemas/json.js';
import { deviceOf, sessionOf } from '../addressing.js';
import { resolveBinding } from '../admission/binding.js';
import { permitInvalid } from '../admission/permits.js';
import { timestamp } from '../clock.js';
import { invalidParams, MhsError } from '../errors.js';
import { newUlid, randomHex } from '../ids.js';
import type { Permit, Request } from '../model.js';
import { CAPABILITY_ID, DIGEST, LIST, optional, POSITIVE, required, TEXT } from '../params.js';
import { draftReceipt, record } from '../receipts.js';
import { checkApprovals } from '../safety/approvals.js';

const LONGEST_TTL_S = 300;

export function issuePermit(request: Request): JsonObject {
  const { core, params } = request;
  const session = sessionOf(request);
  const device = deviceOf(request, session);
  const capabilityId = required(params, 'capability_id', CAPABILITY_ID);
  const binding = resolveBinding(session, device, capabilityId, optional(params, 'resource', TEXT));
  if (binding instanceof MhsError) {
    if (binding.mhsCode !== 'MHS.CAPABILITY.NOT_BOUND') throw binding;
    throw permitInvalid('resource_not_bound', binding.message, binding.data.details);
  }
  const { resource } = binding;
  const digest = required(params, 'input_digest', DIGEST);
  if (params.input !== undefined && inputDigest(capabilityId, resource, params.input) !== digest) {
    throw invalidParams('input_digest is not the digest of this input', { param: 'input_digest' });
  }
  const ttl = Math.min(optional(params, 'ttl_s', POSITIVE) ?? LONGEST_TTL_S, LONGEST_TTL_S);
  const expiresAt = Date.now() + Math.floor(ttl * 1000);
  const action = { capability_id: capabilityId, resource, input_digest: digest };
  const term = { expires_at: timestamp(expiresAt), single_use: true };
  const scope = { device_id: device.id, ...action, principal: session.principal.id, ...term, session_id: session.id };
  const id = `permit_${newUlid()}_${randomHex(8)}`;
  const checked = checkApprovals(core, optional(params, 'approvals', LIST) ?? [], {
    waivable: !device.physical,
    verified: device.physical && binding.risk >= 'R2',
    human: device.physical && binding.risk === 'R3',
    subject: { ...scope, input: params.input },
  });
  // A permit lists at least one approval, so a waived one is recorded as automatic.
  const waived = { principal: session.principal.id, method: 'auto', approved_at: timestamp() };
  const approvals = (checked.length > 0 ? checked : [waived]).map((approval) => ({ permit_id: id, ...approval }));

  const draft = draftReceipt(request, session, device, {
    commandId: newUlid(),
    capabilityId: 'cap.internal.safety_permit.v1',
    inputDigest: digest,
    resource,
  });
  const output = { permit_id: id, ...action, scope };
  const { evidence } = record({ core, device, session, draft }, { status: 'completed', output, approvals });
  const permit: Permit = { id, session, device, binding, inputDigest: digest, expiresAt, approvals, state: 'unused' };
  session.permits.set(id, permit);
  device.permits.add(permit);
  core.clock.after(ttl * 1000, () => device.permits.delete(permit));
  return { ...output, ...term, approvals, evidence };
}
