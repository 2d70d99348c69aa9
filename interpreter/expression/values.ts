import { isObject, type Json } from '../../schemas/json.js';
import { refuse, type Span } from './types.js';

/** What a filter or a mapping found. Used as a value, a single match is unwrapped, as in JSONata. */
export class Matches {
  constructor(readonly items: Json[]) {}
}

/** Undefined is no value: nothing matched, or something is absent where that is allowed. */
export type Value = Json | Matches | undefined;

export function matches(items: Json[]): Matches | undefined {
  return items.length > 0 ? new Matches(items) : undefined;
}

export function plain(value: Value): Json | undefined {
  if (!(value instanceof Matches)) return value;
  return value.items.length > 1 ? value.items : value.items[0];
}

export function isMany(value: Value): value is Json[] | Matches {
  return Array.isArray(value) || value instanceof Matches;
}

export function itemsOf(value: Value): Json[] {
  if (value instanceof Matches) return value.items;
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function present(value: Value, span: Span): Json {
  const json = plain(value);
  if (json !== undefined) return json;
  return refuse(
    span,
    'no-value',
    'this has no value: nothing matched',
    'use $list(…), $count(…) or $exists(…) where there may be none',
  );
}

export function truth(value: Value, span: Span): boolean {
  const json = present(value, span);
  return typeof json === 'boolean' ? json : refuse(span, 'not-boolean', `expected true or false, found ${show(json)}`);
}

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'list' : typeof value;
}

const SHOWN_CHARACTERS = 100;

/** A value and its type for a message. Only as much of it is read as is shown. */
export function show(value: Json): string {
  if (value === null) return 'null';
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
  for (const [name, child] of children(value)) {
    yield name === undefined ? separator : `${separator}${JSON.stringify(name)}:`;
    yield* pieces(child);
    separator = ',';
  }
  yield isObject(value) ? '}' : ']';
}

function* children(value: Json): Generator<[string | undefined, Json]> {
  if (isObject(value)) yield* membersOf(value);
  else for (const item of itemsOf(value)) yield [undefined, item];
}

/** The members that have a value, each read only when it is reached. */
export function* membersOf(value: Json): Generator<[string, Json]> {
  if (!isObject(value)) throw new Error(`expected an object, found ${show(value)}`);
  for (const name of Object.keys(value)) {
    const member = value[name];
    if (member !== undefined) yield [name, member];
  }
}

/** Text as it is and anything else as exact JSON; JSONata's own conversion rounds to 15 digits. */
export function exactText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** The same text for equal values, whatever the order of their members. */
export function identity(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(identity)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${[...membersOf(value)].map(([name, member]) => `${JSON.stringify(name)}:${identity(member)}`).sort()}}`;
}
