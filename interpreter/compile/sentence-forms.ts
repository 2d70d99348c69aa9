import { CONDITION, type Form, oneOf, optional, required, SENTENCE, TEXT } from './field.js';
import type { Node } from './node.js';

export const ASSERTIONS: Form = {
  kind: 'map',
  of: {
    kind: 'record',
    short: CONDITION,
    fields: {
      that: required(CONDITION, 'What must hold.'),
      when: optional(CONDITION, 'It is asserted only when this holds.'),
      else: optional(oneOf(['warn', 'note']), 'Instead of failing the test, make it a `warn`, or only add a note.'),
      mhs_code: optional(SENTENCE, 'The code that the report gives when this fails.'),
    },
  },
};

export const NEEDS: Form = {
  kind: 'map',
  of: {
    kind: 'record',
    short: CONDITION,
    fields: {
      that: required(CONDITION, 'What the test needs.'),
      remedy: required(
        TEXT,
        'What would let the test run. With it the test could not be run; without, it does not apply.',
      ),
    },
  },
};

/** The condition of a sentence, in its short form or its long one. */
export function conditionOf(sentence: Node): Node {
  return sentence.at('that').exists ? sentence.at('that') : sentence;
}
