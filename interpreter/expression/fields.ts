import { isObject, type Json } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import type { Name } from './tree.js';
import { refuse, type Span } from './types.js';
import { isMany, itemsOf, matches, membersOf, show, type Value } from './values.js';

export function readField(from: Value, field: Name, guarded: boolean): Value {
  if (isMany(from)) return matches(itemsOf(from).flatMap((item) => itemsOf(readField(item, field, guarded))));
  const value = isObject(from) && Object.hasOwn(from, field.name) ? from[field.name] : undefined;
  if (value !== undefined || guarded) return value;
  if (!isObject(from))
    refuse(field, 'absent-field', `the field ${field.name} is absent: ${show(from ?? null)} has no fields`);
  const others = Object.keys(from).filter((name) => name !== field.name);
  return refuse(
    field,
    'absent-field',
    `the field ${field.name} is absent`,
    suggest(field.name, others)?.replace(/^choose from/, 'there is only'),
  );
}

/** `*`: the value of every member, with lists flattened. */
export function readMembers(from: Value, span: Span, guarded: boolean): Json[] {
  if (isMany(from)) return itemsOf(from).flatMap((item) => readMembers(item, span, guarded));
  if (isObject(from)) return [...membersOf(from)].flatMap(([, member]) => flattened(member));
  return guarded ? [] : refuse(span, 'absent-field', `${show(from ?? null)} has no fields`);
}

function flattened(value: Json): Json[] {
  return Array.isArray(value) ? value.flatMap(flattened) : [value];
}

/** `**`: the value and everything inside it, lists apart. */
export function readDescendants(from: Value, found: Json[] = []): Json[] {
  if (isMany(from)) {
    for (const item of itemsOf(from)) readDescendants(item, found);
  } else if (from !== undefined) {
    found.push(from);
    if (isObject(from)) for (const [, member] of membersOf(from)) readDescendants(member, found);
  }
  return found;
}
