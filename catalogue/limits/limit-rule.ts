import { asObject, isObject, type Json } from '../../schemas/json.js';

/** One number, or one for each element of an array. */
type Bound = number | number[];
export type Scalar = string | number | boolean;

/**
 * Who set each bound, as CORE-044 names it: `class`, `binding`, `envelope`, `envelope:<pattern>` or `overlay`;
 * `published` for what only `devices.get` shows. A per-element bound has one origin for each element.
 */
type Origins = { min?: string | string[]; max?: string | string[]; allowed?: string };

export type LimitRule = {
  min?: Bound;
  max?: Bound;
  allowed?: Scalar[];
  unit?: string;
  names?: string[];
  reason?: string;
  source?: string;
  ref?: string;
  origins: Origins;
};

export type Limits = Record<string, LimitRule>;

/** A load error of CORE-043. */
export type LimitFault = { rule: string; path: string; message: string };

export const ENDS = ['min', 'max'] as const;
export type End = (typeof ENDS)[number];

const isNumber = (value: unknown): boolean => typeof value === 'number' && Number.isFinite(value);
const isText = (value: unknown): boolean => typeof value === 'string';
const isListOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);
const isBound = (value: unknown): boolean => [value].flat().length > 0 && [value].flat().every(isNumber);

const MEMBERS = new Map<string, (value: unknown) => boolean>([
  ['min', isBound],
  ['max', isBound],
  ['allowed', (value) => isListOf(value, (item) => isText(item) || isNumber(item) || typeof item === 'boolean')],
  ['unit', isText],
  ['names', (value) => isListOf(value, isText)],
  ['reason', isText],
  ['source', (value) => isText(value) && /^(vendor_doc|upstream_code|class_default|operator)$/.test(String(value))],
  ['ref', isText],
  ['per', (value) => isText(value) && /^(session|rolling_(1h|24h|7d))$/.test(String(value))],
]);

/** CORE-040. Keeps every member that can be read, so that one typo does not lose the other bounds. */
export function readRule(raw: Json | undefined, origin: string): { rule: LimitRule; per?: string; problems: string[] } {
  const members = Object.entries(asObject(raw)).filter(([, value]) => value !== undefined);
  const problems = isObject(raw) ? [] : ['a limit is a rule or "operator_required"'];
  const readable = members.filter(([name, value]) => {
    const test = MEMBERS.get(name);
    if (!test?.(value))
      problems.push(test ? `"${name}" has a value that a limit cannot take` : `unknown member "${name}"`);
    return test?.(value);
  });
  const { per, ...rule } = { ...Object.fromEntries(readable), origins: {} } as LimitRule & { per?: string };
  if (rule.ref === undefined && (rule.source === 'vendor_doc' || rule.source === 'upstream_code')) {
    problems.push(`source "${rule.source}" needs a ref`);
  }
  if (per !== undefined && typeof rule.max !== 'number') problems.push('a budget needs one number as its max');
  for (const end of ENDS) {
    const bound = rule[end];
    if (bound !== undefined) rule.origins[end] = Array.isArray(bound) ? bound.map(() => origin) : origin;
  }
  if (rule.allowed) rule.origins.allowed = origin;
  return { rule, per, problems };
}

export function isBounding(rule: LimitRule): boolean {
  return rule.min !== undefined || rule.max !== undefined || rule.allowed !== undefined;
}

export function elementOf<T>(value: T | T[] | undefined, index: number): T | undefined {
  return Array.isArray(value) ? value[index] : value;
}

/** How many elements the longest per-element bound has; 0 where all are scalar. */
export function widthOf(...bounds: (Bound | undefined)[]): number {
  return Math.max(0, ...bounds.map((bound) => (Array.isArray(bound) ? bound.length : 0)));
}

function isBeyond(end: End, value: number, bound: number): boolean {
  return end === 'max' ? value > bound : value < bound;
}

function someBeyond(end: End, values: Bound | undefined, bounds: Bound | undefined): boolean {
  return Array.from({ length: widthOf(values, bounds) || 1 }).some((_, index) =>
    isBeyond(end, elementOf(values, index) ?? Number.NaN, elementOf(bounds, index) ?? Number.NaN),
  );
}

/** Whether a bound that `rule` states lets through what `held` refuses. */
export function widens(rule: LimitRule, held: LimitRule): boolean {
  return (
    ENDS.some((end) => someBeyond(end, rule[end], held[end])) ||
    (rule.allowed ?? []).some((value) => held.allowed?.includes(value) === false)
  );
}

export function admitsNothing(rule: LimitRule): boolean {
  const isOutside = (value: Scalar): boolean =>
    typeof value === 'number' && ENDS.some((end) => typeof rule[end] === 'number' && someBeyond(end, value, rule[end]));
  return someBeyond('max', rule.min, rule.max) || (rule.allowed?.every(isOutside) ?? false);
}

/** CORE-042. Of two equal bounds the earlier source keeps the credit. */
export function intersect(held: LimitRule, next: LimitRule): LimitRule {
  const both: LimitRule = { ...held, ...next, origins: { ...held.origins, ...next.origins } };
  for (const end of ENDS) {
    if (held[end] === undefined || next[end] === undefined) continue;
    const width = widthOf(held[end], next[end]);
    const tightest = Array.from({ length: width || 1 }, (_, index) => {
      const [before, after] = [elementOf(held[end], index), elementOf(next[end], index)];
      const winner = before === undefined || isBeyond(end, before, after ?? before) ? next : held;
      return { bound: elementOf(winner[end], index) ?? 0, origin: elementOf(winner.origins[end], index) ?? '' };
    });
    both[end] = width ? tightest.map(({ bound }) => bound) : tightest[0]?.bound;
    both.origins[end] = width ? tightest.map(({ origin }) => origin) : tightest[0]?.origin;
  }
  if (held.allowed && next.allowed) {
    const offered = new Set(next.allowed);
    both.allowed = held.allowed.filter((value) => offered.has(value));
    if (both.allowed.length === held.allowed.length) both.origins.allowed = held.origins.allowed;
  }
  return both;
}
