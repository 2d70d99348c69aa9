import { COMMON_FIELDS, PRIMITIVES } from '../steps/index.js';
import type { Primitive } from '../steps/primitive.js';
import type { Form } from './field.js';
import type { Node } from './node.js';

/** `assert` is a primitive only when it stands alone, and `needs` only where it is not a key of another. */
export function primitivesOf(step: Node): Primitive[] {
  const named = Object.keys(step.object).flatMap((key) => PRIMITIVES.get(key) ?? []);
  if (named.length < 2) return named;
  return named.filter(({ name }) => name !== 'assert' && !named.some((by) => by.name !== name && name in by.fields));
}

export function stepForm(primitive: Primitive): Form & { kind: 'record' } {
  return { kind: 'record', fields: { ...COMMON_FIELDS, ...primitive.fields } };
}
