import { isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { timestamp } from '../clock.js';
import { MhsError } from '../errors.js';
import type { Core } from '../model.js';
import { oneOf, optional, TEXT } from '../params.js';

const BY_A_HUMAN = ['human_click', 'dual_control'];
const METHOD = oneOf(...BY_A_HUMAN, 'policy_rule', 'auto');
const DATE_TIME = {
  name: 'an RFC 3339 time',
  accepts: (value: unknown): value is string =>
    typeof value === 'string' &&
    /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/i.test(value) &&
    !Number.isNaN(Date.parse(value)),
};

type Demand = {
  /** Whether no approval at all will do, unless the operator has set a verifier. */
  waivable?: boolean;
  /** Without a verifier, nothing shows that an approval is more than the caller's word (SAFE-032). */
  verified: boolean;
  human: boolean;
  /** What is being approved, for the verifier. */
  subject: JsonObject;
};

function refusal(reason: string, message: string): MhsError {
  return new MhsError('MHS.SAFETY.APPROVAL_REQUIRED', message, {
    details: { reason },
    remediation: 'Have someone with the authority approve it, and pass that record in approvals.',
  });
}

function approvalRecord(approval: Json): JsonObject {
  if (!isObject(approval) || typeof approval.principal !== 'string' || approval.principal === '') {
    throw refusal('approval_malformed', 'an approval is a record that names its principal');
  }
  const approvedAt = optional(approval, 'approved_at', DATE_TIME);
  return {
    principal: approval.principal,
    method: optional(approval, 'method', METHOD),
    approved_at: timestamp(approvedAt === undefined ? undefined : Date.parse(approvedAt)),
    evidence_ref: optional(approval, 'evidence_ref', TEXT),
  };
}

/** Returns the approvals as evidence keeps them, or throws. */
export function checkApprovals(core: Core, approvals: Json[], demand: Demand): JsonObject[] {
  const verifier = core.options.approvalVerifier;
  if (approvals.length === 0 && (verifier || !demand.waivable)) {
    throw refusal('approval_missing', 'this needs an approval');
  }
  const records = approvals.map(approvalRecord);
  if (demand.verified && !verifier) throw refusal('no_verifier', 'this endpoint cannot verify approvals');
  if (verifier && !approvals.filter(isObject).every((approval) => verifier(approval, demand.subject) === true)) {
    throw refusal('approval_rejected', 'an approval could not be verified');
  }
  if (demand.human && !records.some(({ method }) => BY_A_HUMAN.includes(String(method)))) {
    throw refusal('human_required', 'this needs the approval of a human');
  }
  return records;
}
