import { shape } from './shape.js';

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
  bounds: {
    description: 'Each number of its `min` and `max`, but for the `max` of a budget.',
    shape: shape('written bound', {
      end: '`min` or `max`.',
      at: 'The number.',
      element: 'The index of the element that it bounds; null when it bounds all.',
    }),
  },
  widths: 'The length of its `min` and of its `max`, where that is a list.',
  field: {
    description: 'What the input schema says at the path. Absent when it has no such field.',
    shape: shape('limited field', {
      types: 'The types that it and its elements may have; `integer` is among them wherever `number` is.',
      units: 'The `x-mhs-unit` values stated there.',
      lengths: 'Its length, wherever it is an array of a fixed length.',
    }),
  },
});

export const WRITTEN_LIMIT = shape('written limit', {
  capability_id: 'The class of the binding.',
  path: 'The field.',
  rules: { description: 'What each source writes for it.', shape: WRITTEN_RULE },
});
