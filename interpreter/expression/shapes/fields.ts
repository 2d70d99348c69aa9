import { shape } from './shape.js';

const PLACE = {
  resource: 'The id of its resource; `output` for a field of an output.',
  at: 'Its resource and its path, for a message.',
  value: 'Its value.',
};

const MEMBERS = {
  ...PLACE,
  path: 'Where it is, in the form that `$at` takes.',
  name: 'Its path in snake case, without indexes.',
  unit: 'Its `x-mhs-unit`; empty when it has none.',
  writable: 'Whether the state schema declares it, and not as `readOnly`.',
  steady: 'Whether it is neither among the `hash_exclusions` nor in `$run.moving`.',
};

const COMPARED = {
  wanted: 'The value that it should have, in its own unit.',
  off: 'How far it is from that, as a share of it; near zero, of a twentieth of its range. What is no quantity is off by 0 or 1.',
};

export const FIELD = shape('field', MEMBERS);

export const COUNTERPART = shape('counterpart', {
  ...MEMBERS,
  ...COMPARED,
  input_field: 'The member of the input that holds the scalar.',
  same_path: 'Whether the two paths are the same, and not only their ends.',
});

export const WANTED_FIELD = shape('wanted field', { ...PLACE, ...COMPARED });

export const BOUND_INPUT = shape('bound input', {
  path: 'The element that lies on a bound.',
  kind: '`min` or `max`.',
  value: 'The bound.',
  unit: 'Its unit; empty when it has none.',
  input: 'The whole input.',
});
