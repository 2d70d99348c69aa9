import type { JsonObject } from '../../../schemas/json.js';
import { MhsError } from '../errors.js';
import type { Binding, Permit, Session } from '../model.js';

export function permitInvalid(reason: string, message: string, details: JsonObject = {}): MhsError {
  return new MhsError('MHS.SAFETY.PERMIT_INVALID', message, {
    details: { reason, ...details },
    remediation: 'Ask mhs.safety.permit for a permit for exactly this input, and pass its permit_id.',
  });
}

/** Returns the permit that the command will use up, without using it yet (SAFE-031). */
export function checkPermit(
  session: Session,
  binding: Binding,
  inputDigest: string,
  permitId: string | undefined,
): Permit | undefined {
  if (binding.role === 'stop') return undefined;
  if (permitId === undefined) {
    if (binding.requiresPermit) throw permitInvalid('permit_missing', `${binding.capabilityId} needs a permit`);
    return undefined;
  }
  const permit = session.permits.get(permitId);
  if (permit === undefined) throw permitInvalid('permit_unknown', 'this session has no such permit');
  if (permit.state !== 'unused') throw permitInvalid(`permit_${permit.state}`, `the permit was ${permit.state}`);
  if (Date.now() >= permit.expiresAt) throw permitInvalid('permit_expired', 'the permit has expired');
  if (permit.binding !== binding) throw permitInvalid('scope_mismatch', 'the permit is for another binding');
  if (permit.inputDigest !== inputDigest) throw permitInvalid('input_mismatch', 'the permit is for another input');
  return permit;
}

/** A used permit too, so that a refusal which comes later cannot give it back (CORE-084). */
export function revokePermits(permits: Iterable<Permit>): void {
  for (const permit of [...permits]) {
    permit.state = 'revoked';
    permit.device.permits.delete(permit);
  }
}
