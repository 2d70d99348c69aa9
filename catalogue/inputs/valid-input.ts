import { asObject, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { valueAt } from '../../schemas/value-path.js';
import type { InputSpace } from './input-space.js';
import { childSchemas, propertiesOf, shapesOf } from './shape.js';

export type ValidInput = { input?: JsonObject; source?: 'fixture' | 'class example' | 'synthesis'; why_none?: string };

function cutDown(value: Json | undefined, schemas: Json[], root: JsonObject, isTop = false): Json | undefined {
  const shapes = shapesOf(schemas, root);
  const declared = shapes.flatMap(propertiesOf);
  if (!isObject(value) || (declared.length === 0 && !isTop)) return value;
  const kept = Object.keys(value).filter((name) => declared.includes(name));
  const fieldOf = (name: string): Json[] =>
    childSchemas(shapes.find((shape) => propertiesOf(shape).includes(name)) ?? [], name);
  return Object.fromEntries(kept.map((name) => [name, cutDown(valueAt(value, [name]), fieldOf(name), root)]));
}

/** The class's examples that, cut down to the fields that the binding declares, meet its schema and limits. */
export function usableExamples(space: InputSpace, examples: readonly JsonObject[]): JsonObject[] {
  const schema = space.contract.input_schema;
  return examples
    .map((example) => asObject(cutDown(example, [schema], schema, true)))
    .filter((example) => space.acceptsWithClass(example));
}

/** A fixture is its author's word, and is taken unchecked. */
export function validInput(space: InputSpace, examples: readonly JsonObject[], fixture?: JsonObject): ValidInput {
  if (fixture) return { input: fixture, source: 'fixture' };
  const [example] = usableExamples(space, examples);
  if (example) return { input: example, source: 'class example' };
  const input = space.build();
  return input ? { input, source: 'synthesis' } : { why_none: space.obstacle };
}
