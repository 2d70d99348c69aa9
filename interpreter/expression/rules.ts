import { BOUNDS } from '../../schemas/bounds.js';
import { isObject, type Json, jsonEquals } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import type { Node, NodeOf } from './tree.js';
import { refuse } from './types.js';
import { isFunction, itemsOf, matches, refuseImitations, show, typeOf, type Value } from './values.js';

export const MAY_BE_ABSENT = 'use $exists(…) or ?? where it may be absent';

export function present(value: Value, at: Node): Json {
  if (value !== undefined) return value;
  const suggestion = 'use $list(…), $count(…) or $exists(…) where there may be none';
  return refuse(at, 'no-value', 'this has no value: nothing matched', suggestion);
}

/** What an operator or a function may demand of a value. */
export const DEMANDS = {
  present,
  value(value: Value, at: Node): void {
    if (isFunction(present(value, at))) refuse(at, 'function-as-value', 'a function is used as a value');
  },
  boolean(value: Value, at: Node): void {
    if (typeof value !== 'boolean')
      refuse(at, 'not-boolean', `expected true or false, found ${show(present(value, at))}`);
  },
  number(value: Value, at: Node): void {
    if (typeof value !== 'number') refuse(at, 'type-mismatch', `expected a number, found ${show(present(value, at))}`);
  },
};

/** What the place of a node asks of it. */
export type Want = {
  demand?: keyof typeof DEMANDS;
  /** An absent value is expected: under `$exists`, or left of `??`. */
  guarded?: boolean;
  /** A single match stays a list, so that it can be told from a field that ought to hold a list and does not. */
  asList?: boolean;
};

/** What `$` stands for: nothing, an item, or the items of a group. */
export type Context = undefined | 'item' | 'group';

export const VALUE: Want = { demand: 'value' };
export const LIST: Want = { demand: 'value', asList: true };

export function finite(value: Value, at: Node): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    refuse(at, 'not-finite', `this gives ${value}, not a finite number`);
}

export function shortRange(range: Value, at: Node): void {
  if (itemsOf(range).length > BOUNDS.loopItems)
    refuse(at, 'bound-passed', `a range may have at most ${BOUNDS.loopItems} items`);
}

type Read = NodeOf<'name' | 'wildcard' | 'descendant'>;

export function checkRead(found: Value, from: Value, at: Read, guarded = false): void {
  if (at.type === 'name' && found !== undefined && !Array.isArray(from)) return;
  refuseImitations(from, at, at.type === 'descendant' ? Number.POSITIVE_INFINITY : 1);
  if (at.type !== 'descendant' && !guarded) readable(from, at);
  if (at.type === 'name' || !Array.isArray(found)) return;
  // A binding has members without a value, which `*` and `**` would count.
  let kept = 0;
  for (const item of found) if (item !== undefined) found[kept++] = item;
  found.length = kept;
}

/** Every item of `from` must have the field or, for `*`, be an object. */
function readable(from: Value, at: Read): void {
  if (Array.isArray(from)) {
    for (const item of from) readable(item, at);
  } else if (!isObject(from)) {
    const absent = at.type === 'name' ? `the field ${at.value} is absent: ` : '';
    refuse(at, 'absent-field', `${absent}${show(from ?? null)} has no fields`);
  } else if (at.type === 'name' && (!Object.hasOwn(from, at.value) || from[at.value] === undefined)) {
    const others = Object.keys(from).filter((name) => name !== at.value);
    const suggestion = suggest(at.value, others)?.replace(/^choose from/, 'there is only');
    refuse(at, 'absent-field', `the field ${at.value} is absent`, suggestion);
  }
}

export function equal(left: Json, right: Json, at: Node): boolean {
  if (left === null || right === null || typeOf(left) === typeOf(right)) return jsonEquals(left, right);
  const oneList = Array.isArray(left) !== Array.isArray(right);
  const suggestion = oneList ? 'use $list(…) to make one match a list, or in to look for an item' : undefined;
  return refuse(at, 'type-mismatch', `${show(left)} cannot be compared with ${show(right)}`, suggestion);
}

export function includes(item: Json, list: Json, at: NodeOf<'binary'>): boolean {
  if (!Array.isArray(list))
    refuse(at.rhs, 'type-mismatch', `in needs a list on its right, found ${show(list)}`, 'use $list(…)');
  if (list.some((other) => jsonEquals(item, other))) return true;
  // Several matches on the left would otherwise make `$not(xs.id in ['a'])` hold whatever the ids are.
  if (Array.isArray(item) && list.length > 0 && !list.some(Array.isArray)) {
    const message = `${show(item)} is looked for among items that are not lists`;
    refuse(at, 'type-mismatch', message, 'use $missing(wanted, had)');
  }
  return false;
}

export function positions(selector: Value, at: Node): number[] {
  return itemsOf(present(selector, at)).map((index) =>
    Number.isInteger(index)
      ? Number(index)
      : refuse(at, 'not-boolean', `a filter needs true, false or an index, found ${show(selector ?? null)}`),
  );
}

/** A filter that is the same for every item, as `[$i]` is. JSONata would evaluate it for each, so a loop would be quadratic. */
export function select(list: Value, selector: Json, at: Node, guarded = false): Value {
  if (list === undefined || selector === false) return undefined;
  if (selector === true) return matches(itemsOf(list));
  const wanted = positions(selector, at);
  if (!Array.isArray(list) && guarded) return undefined;
  if (!Array.isArray(list))
    refuse(at, 'type-mismatch', `only a list has an index, found ${show(list)}`, 'use $list(…)');
  if (!Array.isArray(selector)) return refuseImitations(list.at(Number(selector)), at, 0);
  const chosen = new Set(wanted);
  return matches(list.filter((_, index) => chosen.has(index) || chosen.has(index - list.length)));
}
