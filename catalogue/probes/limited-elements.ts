import type { JsonObject } from '../../schemas/json.js';
import { formatPath, type ValuePath, valueAt } from '../../schemas/value-path.js';
import { fixedLengthOf, isArrayShape, lengthsOf, type Shape, shapesAt, stated, typesOf } from '../inputs/shape.js';
import { take } from '../lazy.js';
import { EVERY } from '../limits/limit-path.js';
import { widthOf } from '../limits/limit-rule.js';
import { type PlacedRule, widthAt } from '../limits/violations.js';

type Layout = { schemas: JsonObject[]; rules: readonly PlacedRule[]; base?: JsonObject };

const DEEPEST_ARRAY = 8;
const MOST_LISTED = 4096;

/** The shapes at `place` in the first schema that lets an input carry it. */
export function shapesIn(schemas: JsonObject[], place: ValuePath): Shape[] {
  return schemas.map((schema) => shapesAt(schema, place)).find((shapes) => shapes.length > 0) ?? [];
}

/** An open-ended array is grown to two, so that an endpoint which checks only the first element is caught. */
function firstAndLast({ schemas, rules, base }: Layout, place: ValuePath): number[] {
  const present = valueAt(base, place);
  const lengths = shapesIn(schemas, place)
    .filter((shape) => typesOf(shape).includes('array'))
    .map((shape) => {
      const { least, most } = lengthsOf(shape);
      const usual = Math.max(least, 2, Array.isArray(present) ? present.length : 0);
      return widthAt(rules, place) ?? fixedLengthOf(shape) ?? Math.min(usual, most);
    });
  return [...new Set([0, Math.max(1, ...lengths) - 1])];
}

function holdsPlainValue(shape: Shape): boolean {
  if (stated(shape, 'type').length === 0) return !isArrayShape(shape);
  return typesOf(shape).some((type) => !['array', 'object', 'null'].includes(type));
}

function* leavesOf(layout: Layout, { path, rule }: PlacedRule, place: ValuePath): Generator<ValuePath> {
  const next = path[place.length];
  const width = place.length === path.length ? widthOf(rule.min, rule.max) : 0;
  let segments: Iterable<string | number>;
  if (next !== undefined) segments = next === EVERY ? firstAndLast(layout, place) : [next];
  else if (width > 0) segments = Array(width).keys();
  else {
    const shapes = shapesIn(layout.schemas, place);
    const hasElements = shapes.some(isArrayShape) && place.length < path.length + DEEPEST_ARRAY;
    if (!hasElements || shapes.some(holdsPlainValue)) yield place;
    segments = hasElements ? firstAndLast(layout, place) : [];
  }
  for (const segment of segments) yield* leavesOf(layout, { path, rule }, [...place, segment]);
}

/**
 * The leaves at which limits must be probed, breadth first: the first of every rule, then the second of every rule.
 * `overflowing` has the rules with more leaves than are even listed.
 */
export function limitedElements(layout: Layout): { places: ValuePath[]; overflowing: PlacedRule[] } {
  const listed = layout.rules.map((rule) => [...take(leavesOf(layout, rule, []), MOST_LISTED + 1)]);
  const ranked = listed
    .flatMap((places) => places.slice(0, MOST_LISTED).map((place, rank) => ({ place, rank })))
    .sort((a, b) => a.rank - b.rank);
  return {
    places: [...new Map(ranked.map(({ place }) => [formatPath(place), place])).values()],
    overflowing: layout.rules.filter((_, index) => (listed[index]?.length ?? 0) > MOST_LISTED),
  };
}
