import { matchesPattern } from '../../schemas/device-schema.js';
import type { Json } from '../../schemas/json.js';
import { type Shape, stated, statedNumbers, typesOf } from './shape.js';

/** The numbers that a shape takes, its `enum` aside. An exclusive end is in `above` or `below` too. */
type Range = { low: number; high: number; above: number; below: number; steps: number[] };

function exclusiveEnds(shape: Shape, keyword: string, inclusive: string): number[] {
  const flagged = shape.filter((schema) => schema[keyword] === true);
  return [...statedNumbers(shape, keyword), ...statedNumbers(flagged, inclusive)];
}

export function rangeOf(shape: Shape): Range {
  const above = Math.max(...exclusiveEnds(shape, 'exclusiveMinimum', 'minimum'));
  const below = Math.min(...exclusiveEnds(shape, 'exclusiveMaximum', 'maximum'));
  const steps = statedNumbers(shape, 'multipleOf').filter((step) => step > 0);
  return {
    low: Math.max(above, ...statedNumbers(shape, 'minimum')),
    high: Math.min(below, ...statedNumbers(shape, 'maximum')),
    above,
    below,
    steps: typesOf(shape).includes('number') ? steps : [...steps, 1],
  };
}

function isOnGrid(value: number, steps: number[]): boolean {
  return steps.every((step) => Math.abs(value / step - Math.round(value / step)) < 1e-9);
}

/** Sheds the binary noise of a sum or product: 0.30000000000000004 becomes 0.3. */
export function tidy(value: number): number {
  return (Number.isInteger(value) ? value : Number(value.toPrecision(15))) + 0;
}

const GRID_SEARCH = 1000;

/** The points of the grid from `start` on, itself included, nearest first; `direction` is 1 or -1. */
export function* gridFrom(start: number, direction: number, steps: number[]): Generator<number> {
  const step = Math.max(...steps);
  const first = Math.round(start / step);
  for (let offset = 0; offset < GRID_SEARCH; offset++) {
    const point = tidy((first + offset * direction) * step);
    if ((point - start) * direction >= 0 && isOnGrid(point, steps)) yield point;
  }
}

export function typeOfLeaf(value: Json): string {
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'number';
  if (Array.isArray(value)) return 'array';
  return value === null ? 'null' : typeof value;
}

function textLengthsOf(shape: Shape): { least: number; most: number } {
  return {
    least: Math.max(0, ...statedNumbers(shape, 'minLength')),
    most: Math.min(...statedNumbers(shape, 'maxLength')),
  };
}

const LONGEST_TEXT = 65_536;

/** `text`, padded or cut to the shape's lengths. */
export function sized(text: string, shape: Shape): string {
  const { least, most } = textLengthsOf(shape);
  return text.padEnd(Math.min(least, LONGEST_TEXT), 'x').slice(0, most);
}

/** Text with a pattern or a format means something to the device, so it is never made up. */
export function isFreeText(shape: Shape): boolean {
  return stated(shape, 'pattern').length + stated(shape, 'format').length === 0;
}

/** A quick test of type, range, grid, length and pattern. The validator has the last word, on the whole input. */
export function fitsLeaf(shape: Shape, value: Json): boolean {
  if (!typesOf(shape).includes(typeOfLeaf(value))) return false;
  if (typeof value === 'number') {
    const { low, high, above, below, steps } = rangeOf(shape);
    return value >= low && value <= high && value > above && value < below && isOnGrid(value, steps);
  }
  if (typeof value !== 'string') return true;
  const { least, most } = textLengthsOf(shape);
  const { length } = [...value];
  const patterns = stated(shape, 'pattern');
  return length >= least && length <= most && patterns.every((pattern) => matchesPattern(String(pattern), value));
}
