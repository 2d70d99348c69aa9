import { isObject, type Json } from '../../schemas/json.js';
import type { ValuePath } from '../../schemas/value-path.js';
import { governs, parseLimitPath } from './limit-path.js';
import { elementOf, type LimitRule, type Limits, type Scalar, widthOf } from './limit-rule.js';

export type PlacedRule = { path: ValuePath; rule: LimitRule };

/** What all the rules together ask of one leaf. */
export type LeafLimit = { min?: number; max?: number; allowed?: Scalar[] };
export type SideKind = 'max' | 'min' | 'allowed';
type Violation = { place: ValuePath; kind: SideKind | 'type' | 'length'; value: Json };

export function placeRules(limits: Limits): PlacedRule[] {
  return Object.entries(limits).flatMap(([text, rule]) => {
    const path = parseLimitPath(text);
    return path ? [{ path, rule }] : [];
  });
}

export function limitAt(rules: readonly PlacedRule[], place: ValuePath): LeafLimit {
  const limit: LeafLimit = {};
  for (const { path, rule } of rules) {
    if (!governs(path, place)) continue;
    const index = Number(place[path.length]);
    const [min, max] = [elementOf(rule.min, index), elementOf(rule.max, index)];
    if (min !== undefined) limit.min = Math.max(min, limit.min ?? min);
    if (max !== undefined) limit.max = Math.min(max, limit.max ?? max);
    if (rule.allowed) limit.allowed = limit.allowed?.filter((value) => rule.allowed?.includes(value)) ?? rule.allowed;
  }
  return limit;
}

/** The length that a per-element bound demands of the array at `place`. */
export function widthAt(rules: readonly PlacedRule[], place: ValuePath): number | undefined {
  const here = rules.filter(({ path }) => path.length === place.length && governs(path, place));
  return here.map(({ rule }) => widthOf(rule.min, rule.max)).find((width) => width > 0);
}

export function kindsBroken({ min, max, allowed }: LeafLimit, value: Json): Violation['kind'][] {
  const isNumber = typeof value === 'number';
  const kinds: Violation['kind'][] = [];
  if (!isNumber && (min !== undefined || max !== undefined)) kinds.push('type');
  if (isNumber && max !== undefined && value > max) kinds.push('max');
  if (isNumber && min !== undefined && value < min) kinds.push('min');
  if (allowed && !allowed.some((member) => member === value)) kinds.push('allowed');
  return kinds;
}

export function childrenOf(value: Json): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value)
    ? Object.entries(value).filter((entry): entry is [string, Json] => entry[1] !== undefined)
    : [];
}

/** CORE-044: every element and leaf of `value` that is outside its limits. */
export function violationsOf(rules: readonly PlacedRule[], value: Json, place: ValuePath = []): Violation[] {
  const width = widthAt(rules, place);
  const isArray = Array.isArray(value);
  const kinds = isArray ? [] : kindsBroken(limitAt(rules, place), value);
  if (width !== undefined && !(isArray && value.length === width)) kinds.push('length');
  return [
    ...kinds.map((kind) => ({ place, kind, value })),
    ...childrenOf(value).flatMap(([segment, child]) => violationsOf(rules, child, [...place, segment])),
  ];
}
