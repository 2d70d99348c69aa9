import { compareText, type Json } from '../../../schemas/json.js';
import { identity, itemsOf, Matches, membersOf, plain, present, show, type Value } from '../values.js';
import { type Callable, type Callback, textArgument } from './callable.js';

const EACH_ITEM = { listArguments: [0], callback: { position: 1, items: [true, false, true] } };
const EACH_MEMBER = { callback: { position: 1, items: [] } };

async function collect(calls: Json[][], callback: Callback): Promise<Matches> {
  const results: Json[] = [];
  for (const values of calls) {
    const result = plain(await callback.call(values));
    if (result !== undefined) results.push(result);
  }
  return new Matches(results);
}

async function filter(list: Json[], callback?: Callback): Promise<Matches> {
  const kept: Json[] = [];
  for (const [index, item] of list.entries())
    if (!callback || (await callback.holds([item, index, list]))) kept.push(item);
  return new Matches(kept);
}

async function single(list: Json[], callback?: Callback): Promise<Value> {
  const { items } = await filter(list, callback);
  if (items.length !== 1) throw new Error(`expected one match, found ${items.length}`);
  return items[0];
}

async function reduce(list: Json[], callback: Callback, initial?: Json): Promise<Value> {
  let total = initial;
  for (const [index, item] of list.entries()) {
    total = total === undefined ? item : present(await callback.call([total, item, index, list]), callback.span);
  }
  return total;
}

async function sift(object: Json, callback: Callback): Promise<Value> {
  const kept: [string, Json][] = [];
  for (const [name, value] of membersOf(object))
    if (await callback.holds([value, name, object])) kept.push([name, value]);
  return kept.length > 0 ? Object.fromEntries(kept) : new Matches([]);
}

/** A merge sort, because the callback, which says whether two items must swap, is asynchronous. */
async function sortBy(list: Json[], swaps: Callback): Promise<Json[]> {
  if (list.length < 2) return list;
  const left = await sortBy(list.slice(0, list.length >> 1), swaps);
  const right = await sortBy(list.slice(list.length >> 1), swaps);
  const merged: Json[] = [];
  while (left.length > 0 && right.length > 0) {
    merged.push(((await swaps.holds([left.at(-1), right.at(-1)])) ? left.pop() : right.pop()) ?? null);
  }
  return [...left, ...right, ...merged.reverse()];
}

function sort(list: Json[], swaps?: Callback): Json[] | Promise<Json[]> {
  if (swaps) return sortBy(list, swaps);
  if (list.every((item) => typeof item === 'number')) return list.toSorted((left, right) => left - right);
  if (list.every((item) => typeof item === 'string')) return list.toSorted(compareText);
  throw new Error(`${show(list)} is neither all numbers nor all text`);
}

function allMembers(objects: Json[]): [string, Json][] {
  return objects.flatMap((object) => [...membersOf(object)]);
}

function lookup(object: Json, name: Json): Value {
  if (Array.isArray(object)) {
    const found = object.map((item) => lookup(item, name));
    return found.includes(undefined) ? undefined : new Matches(found.flatMap(itemsOf));
  }
  const key = textArgument(name);
  return typeof object === 'object' && object !== null && Object.hasOwn(object, key) ? object[key] : undefined;
}

function zip(...lists: Json[][]): Json[] {
  const length = Math.min(...lists.map((list) => list.length));
  return Array.from({ length }, (_, index) => lists.map((list) => list[index] ?? null));
}

/** JSONata's functions of lists and objects: ours take only booleans from a test, and none is quadratic. */
export const COLLECTION_FUNCTIONS: Callable[] = [
  { name: 'count', takes: ['list'], takesLists: true, run: (list: Json[]) => list.length },
  {
    name: 'map',
    takes: ['list', 'function'],
    gives: 'mapped',
    ...EACH_ITEM,
    run: (list: Json[], callback: Callback) =>
      collect(
        list.map((item, index) => [item, index, list]),
        callback,
      ),
  },
  { name: 'filter', takes: ['list', 'function'], gives: 'argument', ...EACH_ITEM, run: filter },
  { name: 'single', takes: ['list', 'function?'], gives: 'argument', ...EACH_ITEM, run: single },
  {
    name: 'reduce',
    takes: ['list', 'function', 'initial?'],
    listArguments: [0],
    callback: { position: 1, items: [false, true] },
    run: reduce,
  },
  {
    name: 'sort',
    takes: ['list', 'function?'],
    gives: 'argument',
    listArguments: [0],
    callback: { position: 1, items: [true, true] },
    run: sort,
  },
  { name: 'reverse', takes: ['list'], gives: 'argument', listArguments: [0], run: (list: Json[]) => list.toReversed() },
  {
    name: 'distinct',
    takes: ['list'],
    gives: 'argument',
    listArguments: [0],
    run: (list: Json[]) => [...new Map(list.map((item) => [identity(item), item])).values()],
  },
  {
    name: 'append',
    takes: ['list', 'more'],
    gives: 'arguments',
    listArguments: [0, 1],
    run: (list: Json[], more: Json[]) => [...list, ...more],
  },
  { name: 'zip', takes: ['list', 'second', 'third?', 'fourth?'], listArguments: [0, 1, 2, 3], run: zip },
  {
    name: 'keys',
    takes: ['object'],
    listArguments: [0],
    run: (objects: Json[]) => [...new Set(allMembers(objects).map(([name]) => name))],
  },
  { name: 'lookup', takes: ['object', 'name'], run: lookup },
  {
    name: 'merge',
    takes: ['objects'],
    listArguments: [0],
    run: (objects: Json[]) => Object.fromEntries(allMembers(objects)),
  },
  {
    name: 'spread',
    takes: ['object'],
    listArguments: [0],
    run: (objects: Json[]) => new Matches(allMembers(objects).map(([name, value]) => ({ [name]: value }))),
  },
  {
    name: 'each',
    takes: ['object', 'function'],
    gives: 'mapped',
    ...EACH_MEMBER,
    run: (object: Json, callback: Callback) =>
      collect(
        [...membersOf(object)].map(([name, value]) => [value, name, object]),
        callback,
      ),
  },
  { name: 'sift', takes: ['object', 'function'], ...EACH_MEMBER, run: sift },
];
