import { matchesCapability } from '../../../catalogue/classes.js';
import { asList, asObject, isObject, type Json } from '../../../schemas/json.js';
import { MhsError } from '../errors.js';
import type { Binding, ServedDevice, SessionPrincipal } from '../model.js';
import { optional, required, TEXT } from '../params.js';

type Grant = { device: ServedDevice; binding: Binding };

function selected(grantable: Grant[], wish: Json): Grant[] {
  const entry = isObject(wish) ? wish : { capability_id: wish };
  const pattern = required(entry, 'capability_id', TEXT);
  const resource = optional(entry, 'resource', TEXT);
  const ofClass = grantable.filter(({ binding }) => matchesCapability(pattern, binding.capabilityId));
  const grants = ofClass.filter(({ binding }) => resource === undefined || binding.resource === resource);
  if (grants.length > 0 || ofClass.length === 0) return grants;
  throw new MhsError('MHS.CAPABILITY.NOT_BOUND', `${pattern} is not bound to this resource`, {
    details: { resource, bound_resources: ofClass.map(({ binding }) => binding.resource) },
  });
}

/** An empty list asks for every binding of the devices. */
export function grantsFor(devices: ServedDevice[], wishes: Json[]): Grant[] {
  const grantable = devices.flatMap((device) =>
    [...device.bindings.values()].flat().map((binding) => ({ device, binding })),
  );
  const grants = wishes.length === 0 ? grantable : [...new Set(wishes.flatMap((wish) => selected(grantable, wish)))];
  if (grants.length > 0) return grants;
  throw new MhsError('MHS.SESSION.CAPABILITY_NOT_GRANTED', 'none of the requested capabilities can be granted');
}

/** The device's access policy (SESS-001). */
export function admits(device: ServedDevice, principal: SessionPrincipal): boolean {
  const { principals } = asObject(device.manifest.access);
  return principals === undefined || asList(principals).some((id) => id === principal.id || id === '*');
}
