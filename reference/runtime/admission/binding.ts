import { invalidParams, MhsError } from '../errors.js';
import type { Binding, ServedDevice, Session } from '../model.js';

function notGranted(capabilityId: string, resource: string | undefined): MhsError {
  return new MhsError('MHS.SESSION.CAPABILITY_NOT_GRANTED', `the session was not granted ${capabilityId}`, {
    details: { capability_id: capabilityId, resource },
    remediation: 'Open a session that asks for it.',
  });
}

/** Steps 2 and 3 of CORE-060. It throws what is a JSON-RPC error, and returns what a receipt must say. */
export function resolveBinding(
  session: Session,
  device: ServedDevice,
  capabilityId: string,
  resource: string | undefined,
): Binding | MhsError {
  const bindings = device.bindings.get(capabilityId);
  if (bindings === undefined) {
    const details = { capability_id: capabilityId };
    return new MhsError('MHS.CAPABILITY.UNKNOWN', `the device does not implement ${capabilityId}`, { details });
  }
  if (!bindings.some((binding) => session.grants.has(binding))) throw notGranted(capabilityId, resource);
  const resources = bindings.map((binding) => binding.resource);
  if (resource === undefined && bindings.length > 1) {
    throw invalidParams(`${capabilityId} is bound to several resources`, { reason: 'resource_required', resources });
  }
  const binding = bindings.find((candidate) => resource === undefined || candidate.resource === resource);
  if (binding === undefined) {
    const details = { resource, bound_resources: resources };
    return new MhsError('MHS.CAPABILITY.NOT_BOUND', `${capabilityId} is not bound to this resource`, { details });
  }
  if (!session.grants.has(binding)) throw notGranted(capabilityId, resource);
  return binding;
}
