import { compareText, isObject, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { formatPath, type ValuePath, withValueAt } from '../../schemas/value-path.js';
import { find, take } from '../lazy.js';
import { childrenOf, type LeafLimit, limitAt } from '../limits/violations.js';
import type { InputSpace } from './input-space.js';
import { isFreeText, rangeOf, tidy } from './leaf-schema.js';
import { childSchemas, choicesOf, propertiesOf, requiredOf, type Shape, shapesAt } from './shape.js';
import { Synthesis } from './synthesis.js';
import { usableExamples } from './valid-input.js';

type Leaf = { place: ValuePath; value: Json };

const MOST_LEAVES = 256;
const MOST_PROPOSALS = 2048;

function leavesOf(value: Json, place: ValuePath = []): Leaf[] {
  if (typeof value !== 'object' || value === null) return [{ place, value }];
  return childrenOf(value).flatMap(([segment, child]) => leavesOf(child, [...place, segment]));
}

function neighbours(value: Json, shape: Shape, limit: LeafLimit): Json[] {
  const named = choicesOf(shape) ?? limit.allowed;
  if (named) return named;
  if (typeof value === 'boolean') return [!value];
  if (typeof value !== 'number') return [];
  const { low, high, steps } = rangeOf(shape);
  const ends = [Math.min(high, limit.max ?? high), Math.max(low, limit.min ?? low)].filter(Number.isFinite);
  const stepped = [1, ...steps].flatMap((step) => [value + step, value - step]);
  return [...stepped, ...ends.map((end) => (value + end) / 2)].map(tidy);
}

/** The smallest changes first: one leaf, then one more field, then other text. */
function* changesOf(space: InputSpace, input: JsonObject): Generator<Json | undefined> {
  const schema = space.contract.input_schema;
  const top = shapesAt(schema, []);
  const required = top.flatMap(requiredOf);
  const rank = ({ place }: Leaf): string => `${required.includes(String(place[0])) ? 0 : 1}${formatPath(place)}`;
  const leaves = leavesOf(input)
    .sort((a, b) => compareText(rank(a), rank(b)))
    .slice(0, MOST_LEAVES);
  for (const { place, value } of leaves) {
    const others = shapesAt(schema, place).flatMap((shape) => neighbours(value, shape, limitAt(space.rules, place)));
    for (const other of others) yield withValueAt(input, place, other);
  }
  for (const shape of top) {
    for (const name of propertiesOf(shape).sort(compareText)) {
      if (Object.hasOwn(input, name)) continue;
      const only = { ...schema, properties: { [name]: { allOf: childSchemas(shape, name) } }, required: [name] };
      const added = find(new Synthesis({ schema: only, rules: space.rules }).inputs(input));
      if (isObject(added)) yield { ...input, [name]: added[name] };
    }
  }
  for (const { place, value } of leaves) {
    if (typeof value === 'string' && shapesAt(schema, place).every(isFreeText)) {
      yield withValueAt(input, place, `${value}-alt`);
    }
  }
  // Another branch of the schema, or a change that needs two leaves at once.
  yield* new Synthesis({ schema, rules: space.rules }).inputs();
}

/** A second valid input that differs from `input`. */
export function alternateInput(
  space: InputSpace,
  input: JsonObject,
  examples: readonly JsonObject[],
  fixture?: JsonObject,
): JsonObject | undefined {
  const differs = (other: Json | undefined): other is Json => other !== undefined && !jsonEquals(other, input);
  const isValid = (other: Json): boolean => (meetsClass ? space.acceptsWithClass(other) : space.accepts(other));
  if (differs(fixture)) return fixture;
  const meetsClass = space.acceptsWithClass(input);
  const found =
    usableExamples(space, examples).find(differs) ??
    find(take(changesOf(space, input), MOST_PROPOSALS), (other) => differs(other) && isValid(other));
  return isObject(found) ? found : undefined;
}
