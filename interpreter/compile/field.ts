import { isObject, type JsonObject } from '../../schemas/json.js';
import type { Node } from './node.js';

/** The grammar, from which the spec schema, the checks, a test's meaning and the docs all follow. */
export type Form =
  /** Any value; a string that starts with `$` is an expression. */
  | { kind: 'value'; schema?: JsonObject }
  | { kind: 'condition'; orFlag?: true }
  /** Takes `{{ expression }}`. */
  | { kind: 'text' }
  /** Taken as written. */
  | { kind: 'literal'; schema: JsonObject }
  | { kind: 'step' }
  | { kind: 'list'; of: Form }
  /** Keys of the author's choice. With a `role`, they are sentences. */
  | { kind: 'map'; of: Form; short?: Form; role?: 'assertions' | 'needs' }
  /** Keys of ours. `short` is the form of anything that is not a map. */
  | { kind: 'record'; fields: Fields; short?: Form; exactlyOne?: string[] };

type Field = Form & { description: string; required?: boolean };
export type Fields = Record<string, Field>;

export const VALUE: Form = { kind: 'value' };
export const CONDITION: Form = { kind: 'condition' };
export const TEXT: Form = { kind: 'text' };
export const A_STEP: Form = { kind: 'step' };
export const STEPS: Form = { kind: 'list', of: A_STEP };
export const VALUES: Form = { kind: 'map', of: VALUE };
export const EXPRESSION: Form = { kind: 'value', schema: { type: 'string', pattern: '^\\$' } };
export const OBJECT: Form = { kind: 'map', of: VALUE, short: EXPRESSION };
export const NUMBER: Form = { kind: 'value', schema: { type: ['number', 'string'], minimum: 0, pattern: '^\\$' } };
export const SENTENCE = literal({ type: 'string', minLength: 1 });
export const FLAG = literal({ type: 'boolean' });
export const NAME = literal({ type: 'string', pattern: '^[a-z][a-z0-9_]*$' });
export const WORDS = literal({ type: 'array', items: { type: 'string' }, minItems: 1, uniqueItems: true });

export function literal(schema: JsonObject): Form & { kind: 'literal' } {
  return { kind: 'literal', schema };
}

export function oneOf(choices: readonly string[]): Form {
  return literal({ enum: [...choices] });
}

export function record(fields: Fields, short?: Form): Form & { kind: 'record' } {
  return { kind: 'record', fields, short };
}

export function optional(form: Form, description: string): Field {
  return { ...form, description };
}

export function required(form: Form, description: string): Field {
  return { ...form, description, required: true };
}

/** The form that this node really has: a record or a map may be written short. */
export function formOf(form: Form, node: Node): Form {
  return 'short' in form && form.short && !isObject(node.data) ? formOf(form.short, node) : form;
}

/** The parts of a list, map or record, each with its form. Unknown keys are the schema's to report. */
export function partsOf(form: Form, node: Node): [Form, Node][] {
  if (form.kind === 'list') return node.items().map((item) => [form.of, item]);
  if (form.kind === 'map') return node.members().map((member) => [form.of, member]);
  if (form.kind !== 'record') return [];
  const known = node.members().filter(({ name }) => Object.hasOwn(form.fields, name));
  return known.map((member) => [form.fields[member.name] as Form, member]);
}

export function isExpression(value: unknown): value is string {
  return typeof value === 'string' && value.startsWith('$');
}

/** The `{{ expression }}` parts of a text; `start` is where the expression begins. */
export function placeholders(text: string): { whole: string; source: string; start: number; index: number }[] {
  const found = [...text.matchAll(/\{\{(.*?)\}\}/gs)];
  return found.map(({ 0: whole, 1: source = '', index }) => ({ whole, source, start: index + 2, index }));
}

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
