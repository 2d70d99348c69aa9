import { resolveSubject } from '../../catalogue/subject.js';

export const DEVICE = 'mhs://localhost/bench/rig';
export const EXTENSION = 'x-cap.test.move.v1';

export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const closed = (properties, more = {}) => object(properties, { additionalProperties: false, ...more });
export const needing = (properties, more = {}) => closed(properties, { required: Object.keys(properties), ...more });
export const array = (items, more = {}) => ({ type: 'array', items, ...more });
export const number = { type: 'number' };
export const integer = { type: 'integer' };
export const text = { type: 'string' };

export function device(bindings, more = {}) {
  return {
    device_id: DEVICE,
    mode: 'simulated',
    resources: [{ resource_id: 'main', kind: 'device' }],
    capabilities: bindings.map((binding) => ({ capability_id: EXTENSION, resource: 'main', ...binding })),
    ...more,
  };
}

/** One binding, resolved on a device of its own. */
export function bound(binding, { fixture, published, ...more } = {}) {
  const manifest = device([binding], more);
  const [declared] = manifest.capabilities;
  return resolveSubject([manifest], {
    fixtures: fixture && { capabilities: { [declared.capability_id]: fixture } },
    published: published && [device([{ ...declared, 'x-mhs-effective-limits': published }])],
  }).bindings[0];
}
