import type { Json } from '../../schemas/json.js';
import { take } from '../lazy.js';
import type { LeafLimit } from '../limits/violations.js';
import { gridFrom, isFreeText, rangeOf, sized, tidy } from './leaf-schema.js';
import type { Shape } from './shape.js';

/** Enough for an array whose elements must all differ. */
const VARIETY = 300;
const NUDGE = 1e-6;
const FAR = 2 ** 53;

function* numbers(shape: Shape, limit: LeafLimit): Generator<number> {
  const range = rangeOf(shape);
  const low = Math.max(range.low, limit.min ?? range.low);
  const high = Math.min(range.high, limit.max ?? range.high);
  yield 1;
  // An end as far out as 1e300 stands for none, and is no value to command.
  const [start, direction] = low > -FAR ? [low, 1] : high < FAR ? [high, -1] : [0, 1];
  const isSpanned = Number.isFinite(high - low) && (high - low < FAR || Math.abs(start) >= FAR);
  if (range.steps.length > 0) {
    yield* take(gridFrom(start, direction, range.steps), VARIETY);
    return;
  }
  yield start;
  yield tidy(start + direction * NUDGE);
  for (let step = 1; step < VARIETY; step++) {
    yield tidy(isSpanned ? low + (high - low) / (step + 1) : start + direction * step);
  }
}

function* texts(shape: Shape): Generator<string> {
  if (!isFreeText(shape)) return;
  yield sized('mhs', shape);
  for (let step = 1; step < VARIETY; step++) yield sized(`${step}mhs`, shape);
}

/** Values of one plain type to try, the plainest first. The caller drops those outside schema or limits. */
export function leafValues(type: string, shape: Shape, limit: LeafLimit): Iterable<Json> {
  if (type === 'number' || type === 'integer') return numbers(shape, limit);
  if (type === 'string') return texts(shape);
  return type === 'boolean' ? [false, true] : [null];
}
