import { COMMON_FIELDS, PRIMITIVES } from '../steps/index.js';
import type { Primitive } from '../steps/primitive.js';
import type { Form } from './field.js';
import type { Node } from './node.js';

/** `assert` is a primitive only when it stands alone. */
export function primitivesOf(step: Node): Primitive[] {
  const named = Object.keys(step.object).flatMap((key) => PRIMITIVES.get(key) ?? []);
  return named.length > 1 ? named.filter(({ name }) => name !== 'assert') : named;
}

export function stepForm(primitive: Primitive): Form & { kind: 'record' } {
  return { kind: 'record', fields: { ...COMMON_FIELDS, ...primitive.fields } };
}
