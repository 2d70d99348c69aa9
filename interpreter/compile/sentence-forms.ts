import { CONDITION, EXPRESSION, type Fields, type Form, oneOf, optional, record, SENTENCE, TEXT } from './field.js';
import type { Node } from './node.js';

const CLAIMS: Fields = {
  that: optional(CONDITION, 'What must hold. A sentence has one of `that`, `some` and `none`.'),
  some: optional(EXPRESSION, 'A filter that must match, or a list that must have an item.'),
  none: optional(
    EXPRESSION,
    'A filter that must not match, or a list that must be empty. A failure shows what was found.',
  ),
};
const CLAIM_KEYS = Object.keys(CLAIMS);

function sentences(role: 'assertions' | 'needs', fields: Fields): Form {
  return { kind: 'map', role, of: { ...record({ ...CLAIMS, ...fields }, CONDITION), exactlyOne: CLAIM_KEYS } };
}

export const ASSERTIONS = sentences('assertions', {
  when: optional(CONDITION, 'It is asserted only when this holds.'),
  else: optional(oneOf(['warn', 'note']), 'Instead of failing the test, make it a `warn`, or only add a note.'),
  mhs_code: optional(SENTENCE, 'The code that the report gives when this fails.'),
  unprovable: optional(SENTENCE, "Why no catch makes it fail. It is no part of the test's meaning."),
});

export const NEEDS = sentences('needs', {
  remedy: optional(TEXT, 'What would let the test run. With it the test could not be run; without, it does not apply.'),
});

/** The condition of a sentence, in its short form or its long one. */
export function conditionOf(sentence: Node): Node {
  return sentence.members().find(({ name }) => CLAIM_KEYS.includes(name)) ?? sentence;
}
