import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Node } from './tree.js';
import { refuse } from './types.js';

/** Undefined is no value: nothing matched, or something is absent where that is allowed. */
export type Value = Json | undefined;

/** What a filter or a mapping found: JSONata's sequence. It unwraps a single match, unless that is kept. */
type Matches = Json[] & { sequence: true; keepSingleton?: boolean };

export function isMatches(value: unknown): value is Matches {
  return Array.isArray(value) && (value as Matches).sequence === true;
}

export function matches(items: Json[]): Matches {
  return Object.assign([...items], { sequence: true as const });
}

export function keep(value: Value): void {
  if (isMatches(value)) value.keepSingleton = true;
}

export function unwrapped(value: Value): Value {
  return isMatches(value) && value.length < 2 ? value[0] : value;
}

export function itemsOf(value: Value): Json[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function isFunction(value: unknown): boolean {
  return (
    typeof value === 'function' ||
    (isObject(value) && (value._jsonata_lambda === true || value._jsonata_function === true))
  );
}

/** JSONata would take data with its marks for a function, and hide its members. Lists are searched, and objects to `depth`. */
export function refuseImitations(value: Value, at: Node, depth = 1): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (isFunction(value)) {
    const { implementation, environment } = value as { implementation?: unknown; environment?: JsonObject };
    if (typeof (implementation ?? environment?.lookup) === 'function') return value;
    const message = 'this data has a member _jsonata_lambda or _jsonata_function, which JSONata reserves';
    refuse(at, 'reserved-member', message);
  }
  if (Array.isArray(value) && depth > 0) for (const item of value) refuseImitations(item, at, depth);
  else if (depth > 1) for (const member of Object.values(value)) refuseImitations(member, at, depth - 1);
  return value;
}

const plainLists = new WeakSet<Json[]>();

/** Copies what JSONata made: lists with its flags, objects without a prototype. Data is shared, and its getters are not read. */
export function plain(value: Value, at: Node): Value {
  if (typeof value !== 'object' && typeof value !== 'function') return value;
  if (isFunction(value) && refuseImitations(value, at, 0))
    refuse(at, 'function-as-value', 'a function is used as a value');
  if (Array.isArray(value)) {
    if (plainLists.has(value)) return value;
    const items = value.map((item) => plain(item, at) ?? null);
    const list =
      isMatches(value) || 'cons' in value || items.some((item, index) => item !== value[index]) ? items : value;
    if (list.length > 100) plainLists.add(list);
    return list;
  }
  if (value === null || Object.getPrototypeOf(value) !== null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plain(member, at)]));
}

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'list' : typeof value;
}

const SHOWN_CHARACTERS = 100;

/** A value and its type for a message. Only as much of it is read as is shown. */
export function show(value: Json): string {
  if (value === null) return 'null';
  if (isFunction(value)) return 'a function';
  let text = '';
  for (const piece of pieces(value)) {
    text += piece;
    if (text.length <= SHOWN_CHARACTERS) continue;
    const size = Array.isArray(value) ? ` of ${value.length}` : '';
    return `${text.slice(0, SHOWN_CHARACTERS)}… (${typeOf(value)}${size})`;
  }
  return `${text} (${typeOf(value)})`;
}

function* pieces(value: Json): Generator<string> {
  if (typeof value !== 'object' || value === null) {
    yield JSON.stringify(typeof value === 'string' ? value.slice(0, SHOWN_CHARACTERS) : value);
    return;
  }
  let separator = '';
  yield isObject(value) ? '{' : '[';
  for (const [name, child] of isObject(value) ? membersOf(value) : value.entries()) {
    yield typeof name === 'number' ? separator : `${separator}${JSON.stringify(name)}:`;
    yield* pieces(child);
    separator = ',';
  }
  yield isObject(value) ? '}' : ']';
}

/** The members that have a value, each read only when it is reached. */
export function* membersOf(value: Json): Generator<[string, Json]> {
  if (!isObject(value)) throw new Error(`expected an object, found ${show(value)}`);
  for (const name of Object.keys(value)) {
    const member = value[name];
    if (member !== undefined) yield [name, member];
  }
}

/** The same text for equal values, whatever the order of their members. */
export function identity(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(identity)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${[...membersOf(value)].map(([name, member]) => `${JSON.stringify(name)}:${identity(member)}`).sort()}}`;
}

export function textArgument(value: Value): string {
  if (typeof value !== 'string') throw new Error(`expected text, found ${show(value ?? null)}`);
  return value;
}
