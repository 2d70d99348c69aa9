import { BOUNDS, inMebibytes } from '../../../schemas/bounds.js';
import { jsonText, lossInParsing } from '../../../schemas/i-json.js';
import { isObject, type Json, nestsDeeperThan } from '../../../schemas/json.js';
import { freshUlid } from '../../../schemas/ulid.js';
import { formatPath, parsePath, type ValuePath, valueAt, withValueAt } from '../../../schemas/value-path.js';
import type { FunctionDefinition, Shape } from '../types.js';
import { identity, itemsOf, membersOf, show, textArgument } from '../values.js';
import { BoundedRegex } from './bounded-regex.js';

const LEAF: Shape = {
  name: 'a leaf',
  members: {
    path: { description: 'Where the scalar is, in the form that `$at` and `$set` take.' },
    value: { description: 'The scalar.' },
  },
};

function pathArgument(value: Json | undefined): ValuePath {
  const text = textArgument(value);
  const path = text === '' ? [] : parsePath(text);
  if (!path) throw new Error(`${show(text)} is not a path such as a.b[0].c`);
  return path;
}

function set(value: Json | undefined, pathText: Json | undefined, replacement: Json | undefined): Json | undefined {
  const path = pathArgument(pathText);
  path.forEach((segment, depth) => {
    // An index past the end would otherwise land elsewhere than the path says.
    const parent = valueAt(value, path.slice(0, depth));
    if (typeof segment === 'number' && segment > (Array.isArray(parent) ? parent.length : 0)) {
      throw new Error(`${formatPath(path.slice(0, depth + 1))} is past the end of its list`);
    }
  });
  return withValueAt(value, path, replacement);
}

function booleans(list: Json | undefined): boolean[] {
  return itemsOf(list).map((item) => {
    if (typeof item !== 'boolean') throw new Error(`expected true or false, found ${show(item)}`);
    return item;
  });
}

function parseJson(text: Json | undefined): Json {
  const value: Json = JSON.parse(textArgument(text));
  const lost = lossInParsing(textArgument(text));
  if (lost) throw new Error(`the text ${lost.flaw}`);
  if (nestsDeeperThan(value, BOUNDS.nesting)) throw new Error(`values may nest at most ${BOUNDS.nesting} deep`);
  return value;
}

function repeat(value: Json | undefined, times: Json | undefined): string {
  const text = textArgument(value);
  if (typeof times !== 'number' || !Number.isInteger(times) || times < 0) {
    throw new Error(`expected a whole number of times, found ${show(times ?? null)}`);
  }
  if (text.length * times > BOUNDS.replyBytes)
    throw new Error(`text may be at most ${inMebibytes(BOUNDS.replyBytes)} long`);
  return text.repeat(times);
}

function missing(wanted: Json | undefined, had: Json | undefined): Json[] {
  const known = new Set(itemsOf(had).map(identity));
  return itemsOf(wanted).filter((item) => !known.has(identity(item)));
}

function duplicates(list: Json | undefined): Json[] {
  const counts = new Map<string, number>();
  return itemsOf(list).filter((item) => {
    const key = identity(item);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 2;
  });
}

function leaves(value: Json, path: ValuePath): Json[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leaves(item, [...path, index]));
  if (isObject(value)) return [...membersOf(value)].flatMap(([name, member]) => leaves(member, [...path, name]));
  return [{ path: formatPath(path), value }];
}

export const GENERAL_FUNCTIONS: FunctionDefinition[] = [
  {
    name: 'list',
    takes: ['items'],
    description: 'Makes a list of none, one or many items.',
    gives: 'argument',
    takesLists: true,
    run: itemsOf,
  },
  {
    name: 'set',
    takes: ['value', 'path', 'new'],
    description: 'A copy of the value with `new` at a path such as `a.b[0]`, and nothing else changed.',
    gives: 'altered',
    run: set,
  },
  {
    name: 'unset',
    takes: ['value', 'path'],
    description: 'A copy of the value without the member or item at the path.',
    gives: 'altered',
    run: (value, path) => withValueAt(value, pathArgument(path), undefined),
  },
  {
    name: 'at',
    takes: ['value', 'path'],
    description: 'What the value holds at the path, which is absent, like a field, when there is nothing.',
    run: (value, path) => valueAt(value, pathArgument(path)),
  },
  {
    name: 'all',
    takes: ['booleans'],
    description: 'Whether every one of the booleans is true, which holds when there are none.',
    takesLists: true,
    run: (list) => !booleans(list).includes(false),
  },
  {
    name: 'any',
    takes: ['booleans'],
    description: 'Whether at least one of the booleans is true.',
    takesLists: true,
    run: (list) => booleans(list).includes(true),
  },
  {
    name: 'none',
    takes: ['booleans'],
    description: 'Whether not one of the booleans is true.',
    takesLists: true,
    run: (list) => !booleans(list).includes(true),
  },
  {
    name: 'startsWith',
    takes: ['text', 'prefix'],
    description: 'Whether the text starts with the prefix.',
    run: (text, prefix) => textArgument(text).startsWith(textArgument(prefix)),
  },
  {
    name: 'endsWith',
    takes: ['text', 'suffix'],
    description: 'Whether the text ends with the suffix.',
    run: (text, suffix) => textArgument(text).endsWith(textArgument(suffix)),
  },
  {
    name: 'matches',
    takes: ['text', 'pattern'],
    description: 'Whether a regular expression, given as text, matches anywhere in the text.',
    run: (text, pattern) => new BoundedRegex(new RegExp(textArgument(pattern))).exec(textArgument(text)) !== null,
  },
  {
    name: 'isInteger',
    takes: ['value'],
    description: 'Whether the value is a number without a fraction.',
    run: (value) => Number.isInteger(value),
  },
  {
    name: 'json',
    takes: ['value'],
    description: 'The value as JSON text, with its numbers exact.',
    run: (value) => jsonText(value),
  },
  { name: 'parseJson', takes: ['text'], description: 'The value that JSON text stands for.', run: parseJson },
  { name: 'repeat', takes: ['text', 'times'], description: 'The text repeated that many times.', run: repeat },
  {
    name: 'missing',
    takes: ['wanted', 'had'],
    description: 'The items of the first list that the second lacks.',
    gives: 'argument',
    takesLists: true,
    run: missing,
  },
  {
    name: 'duplicates',
    takes: ['list'],
    description: 'The items that occur more than once, each listed once.',
    gives: 'argument',
    takesLists: true,
    run: duplicates,
  },
  {
    name: 'leaves',
    takes: ['value'],
    description: 'Every scalar in the value, as a list of `{path, value}`.',
    gives: LEAF,
    run: (value) => leaves(value ?? null, []),
  },
  { name: 'ulid', takes: [], description: 'A fresh ULID.', run: () => freshUlid() },
  { name: 'clock', takes: [], description: 'The time now, in RFC 3339.', run: () => new Date().toISOString() },
];
