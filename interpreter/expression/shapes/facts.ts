import { nested, shape } from './shape.js';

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

export const CLASS_DIFFERENCE = shape('class difference', {
  path: 'Where it is, such as `input_schema.rate` or `limits.rate`.',
  about: '`type`, `unit`, `enum`, `bound`, `open`, `required`, `property`, `verb` or `limits`.',
  kind: 'How to read the two sides: `choices` are lists, `min` and `max` numbers, `admits` and `demands` booleans.',
  own: 'What the binding says.',
  class: 'What its class says.',
});

const WRITTEN_RULE = shape('written rule', {
  origin: '`class`, `binding`, `envelope` or `envelope:PATTERN`.',
  path: 'The path, as this source spells it.',
  rule: 'The rule, as written.',
  bounds: nested('Each number of its `min` and `max`, but for the `max` of a budget.', 'written bound', {
    end: '`min` or `max`.',
    at: 'The number.',
    element: 'The index of the element that it bounds; null when it bounds all.',
  }),
  widths: 'The length of its `min` and of its `max`, where that is a list.',
  field: nested('What the input schema says at the path. Absent when it has no such field.', 'limited field', {
    types: 'The types that it and its elements may have; `integer` is among them wherever `number` is.',
    units: 'The `x-mhs-unit` values stated there.',
    lengths: 'Its length, wherever it is an array of a fixed length.',
  }),
});

export const WRITTEN_LIMIT = shape('written limit', {
  capability_id: 'The class of the binding.',
  path: 'The field.',
  rules: { description: 'What each source writes for it.', shape: WRITTEN_RULE },
});
