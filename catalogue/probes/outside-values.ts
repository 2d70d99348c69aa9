import type { Json } from '../../schemas/json.js';
import { fitsLeaf, gridFrom, rangeOf, sized, tidy } from '../inputs/leaf-schema.js';
import { choicesOf, type Shape, stated, typesOf } from '../inputs/shape.js';
import { take } from '../lazy.js';
import type { End } from '../limits/limit-rule.js';
import { kindsBroken, type LeafLimit, type SideKind } from '../limits/violations.js';
import { areApart, stepPast } from './single-precision.js';

const NOT_ALLOWED = 'mhs-conformance-not-allowed';
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
const NEAREST = 8;
const MOST_MEMBERS = 64;
const MOST_MUTATIONS = 2048;

function numbersIn(values: readonly Json[] | undefined): number[] {
  return (values ?? []).filter((value) => typeof value === 'number').sort((a, b) => a - b);
}

/** Numbers just past `bound`, towards `edge`: one further, the next grid points, or half the way to the edge. */
function justPast(bound: number, direction: number, edge: number, shape: Shape): number[] {
  if (!typesOf(shape).includes('integer')) return [];
  const { steps } = rangeOf(shape);
  const members = numbersIn(choicesOf(shape)).sort((a, b) => (a - b) * direction);
  const least = stepPast(bound, direction);
  const further = areApart(bound + direction, bound) ? bound + direction : least;
  const near =
    steps.length > 0
      ? [...take(gridFrom(least, direction, steps), NEAREST)]
      : [further, (bound + edge) / 2, further + (further - bound)].map(tidy);
  return [...near, ...members].filter((value) => Number.isFinite(value) && (value - bound) * direction > 0);
}

function pastEnd(end: End, limit: LeafLimit, shape: Shape): Json[] {
  const { low, high } = rangeOf(shape);
  const [direction, edge] = end === 'max' ? [1, high] : [-1, low];
  const members = numbersIn(limit.allowed).sort((a, b) => (a - b) * direction);
  return [...members, ...justPast(limit[end] ?? 0, direction, edge, shape)];
}

/** Above the set, below it, and between two of its members. */
function aroundNumbers(limit: LeafLimit, shape: Shape): Json[][] {
  const members = numbersIn(limit.allowed);
  const range = rangeOf(shape);
  const [low, high] = [Math.max(range.low, limit.min ?? range.low), Math.min(range.high, limit.max ?? range.high)];
  const inside = members.filter((member) => kindsBroken(limit, member).length === 0);
  const [least = 0, most = least] = [inside[0] ?? members[0], inside.at(-1) ?? members.at(-1)];
  const between = inside.slice(1, MOST_MEMBERS).flatMap((upper, index) => {
    const lower = inside[index] ?? upper;
    return justPast(lower, 1, upper, shape).filter((value) => value < upper);
  });
  return [justPast(most, 1, high, shape), justPast(least, -1, low, shape), between];
}

/** One character changed for another of its kind, from the end; then for any kind; then one more or fewer. */
function* mutationsOf(texts: string[]): Generator<string> {
  for (const keepsKind of [true, false]) {
    for (const characters of texts.map((text) => [...text])) {
      for (let at = characters.length - 1; at >= 0; at--) {
        const alphabets = ALPHABETS.filter((alphabet) => alphabet.includes(characters[at] ?? '') === keepsKind);
        for (const other of alphabets.join('')) yield characters.with(at, other).join('');
      }
    }
  }
  for (const text of texts) yield* [`${text}${text.at(-1) ?? 'a'}`, text.slice(0, -1)];
}

function otherTexts(limit: LeafLimit, shape: Shape): Json[] {
  if (stated(shape, 'format').length > 0) return [];
  const texts = (limit.allowed ?? []).filter((value) => typeof value === 'string');
  const madeUp = stated(shape, 'pattern').length > 0 ? [] : [sized(NOT_ALLOWED, shape)];
  const isOutside = (text: string): boolean => !texts.includes(text) && fitsLeaf(shape, text);
  const found = madeUp.filter(isOutside);
  if (found.length > 0) return found;
  for (const text of take(mutationsOf(texts), MOST_MUTATIONS)) {
    if (isOutside(text) && found.push(text) >= NEAREST) break;
  }
  return found;
}

function outsideSet(limit: LeafLimit, shape: Shape): Json[][] {
  const allowed = limit.allowed ?? [];
  const isTyped = stated(shape, 'type').length > 0;
  const takes = (type: string, kind: string): boolean =>
    typesOf(shape).includes(type) && (isTyped || allowed.some((value) => typeof value === kind));
  const isNumeric = takes('integer', 'number');
  if (isNumeric && numbersIn(allowed).length > 0) return aroundNumbers(limit, shape);
  const members = (choicesOf(shape) ?? []).filter((value) => typeof value !== 'object');
  const texts = takes('string', 'string') ? otherTexts(limit, shape) : [];
  return [[...members, ...texts, ...(takes('boolean', 'boolean') ? [false, true] : []), ...(isNumeric ? [1] : [])]];
}

/**
 * Values that break one side of a leaf's limit. Each list offers choices for one probe, best first: a bound has
 * one list, and a set of numbers has three.
 */
export function outsideValues(kind: SideKind, limit: LeafLimit, shapes: Shape[]): Json[][] {
  const byShape = shapes.map((shape) =>
    kind === 'allowed' ? outsideSet(limit, shape) : [pastEnd(kind, limit, shape)],
  );
  const bounds = numbersIn(kind === 'allowed' ? limit.allowed : [limit[kind] ?? null]);
  const isUsable = (value: Json): boolean =>
    kindsBroken(limit, value).includes(kind) &&
    (typeof value !== 'number' || bounds.every((bound) => areApart(value, bound)));
  return [0, 1, 2]
    .map((probe) =>
      [...new Set(byShape.flatMap((lists) => lists[probe] ?? []))].filter(isUsable).slice(0, MOST_MEMBERS),
    )
    .filter((values) => values.length > 0);
}
