import { BOUNDS, inMebibytes } from '../../../schemas/bounds.js';
import { jsonText, lossInParsing } from '../../../schemas/i-json.js';
import { isObject, type Json, nestsDeeperThan } from '../../../schemas/json.js';
import { freshUlid } from '../../../schemas/ulid.js';
import { formatPath, parsePath, type ValuePath, valueAt, withValueAt } from '../../../schemas/value-path.js';
import { shape } from '../shapes/shape.js';
import type { Callable, Definitions } from '../types.js';
import { identity, itemsOf, membersOf, show, textArgument, type Value } from '../values.js';
import { BoundedRegex } from './bounded-regex.js';

const LEAF = shape('a leaf', {
  path: 'Where the scalar is, in the form that `$at` and `$set` take.',
  value: 'The scalar.',
});

function pathArgument(value: Value): ValuePath {
  const text = textArgument(value);
  const path = text === '' ? [] : parsePath(text);
  if (!path) throw new Error(`${show(text)} is not a path such as a.b[0].c`);
  return path;
}

function set(value: Value, pathText: Value, replacement: Value): Value {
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

/** It takes lists, and gives items of the first. */
function ofItems(description: string, run: Callable['run']): Partial<Callable> {
  return { description, gives: 'argument', takesLists: true, run };
}

function ofTexts(description: string, holds: (text: string, other: string) => boolean): Partial<Callable> {
  return { description, run: (text, other) => holds(textArgument(text), textArgument(other)) };
}

const fits = (text: string, pattern: string): boolean => new BoundedRegex(new RegExp(pattern)).exec(text) !== null;
const every = (all: Json[]): boolean => !all.includes(false);

function ofBooleans(description: string, holds: (all: Json[]) => boolean): Partial<Callable> {
  const run = (list: Value): boolean => {
    const other = itemsOf(list).find((item) => typeof item !== 'boolean');
    if (other !== undefined) throw new Error(`expected true or false, found ${show(other)}`);
    return holds(itemsOf(list));
  };
  return { description, takesLists: true, run };
}

function parseJson(text: Value): Json {
  const value: Json = JSON.parse(textArgument(text));
  const lost = lossInParsing(textArgument(text));
  if (lost) throw new Error(`the text ${lost.flaw}`);
  if (nestsDeeperThan(value, BOUNDS.nesting)) throw new Error(`values may nest at most ${BOUNDS.nesting} deep`);
  return value;
}

function repeat(value: Value, times: Value): string {
  const text = textArgument(value);
  if (typeof times !== 'number' || !Number.isInteger(times) || times < 0) {
    throw new Error(`expected a whole number of times, found ${show(times ?? null)}`);
  }
  if (text.length * times > BOUNDS.replyBytes)
    throw new Error(`text may be at most ${inMebibytes(BOUNDS.replyBytes)} long`);
  return text.repeat(times);
}

function missing(wanted: Value, had: Value): Json[] {
  const known = new Set(itemsOf(had).map(identity));
  return itemsOf(wanted).filter((item) => !known.has(identity(item)));
}

function duplicates(list: Value): Json[] {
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

export const GENERAL_FUNCTIONS: Definitions = {
  'list(items)': ofItems('Makes a list of none, one or many items.', itemsOf),
  'set(value, path, new)': {
    description: 'A copy of the value with `new` at a path such as `a.b[0]`, and nothing else changed.',
    gives: 'altered',
    run: set,
  },
  'unset(value, path)': {
    description: 'A copy of the value without the member or item at the path.',
    gives: 'altered',
    run: (value, path) => withValueAt(value, pathArgument(path), undefined),
  },
  'at(value, path)': {
    description: 'What the value holds at the path, which is absent, like a field, when there is nothing.',
    run: (value, path) => valueAt(value, pathArgument(path)),
  },
  'all(booleans)': ofBooleans('Whether every one of the booleans is true, which holds when there are none.', every),
  'any(booleans)': ofBooleans('Whether at least one of the booleans is true.', (all) => all.includes(true)),
  'none(booleans)': ofBooleans('Whether not one of the booleans is true.', (all) => !all.includes(true)),
  'startsWith(text, prefix)': ofTexts('Whether the text starts with the prefix.', (text, it) => text.startsWith(it)),
  'endsWith(text, suffix)': ofTexts('Whether the text ends with the suffix.', (text, it) => text.endsWith(it)),
  'matches(text, pattern)': ofTexts('Whether a regular expression, given as text, matches anywhere in the text.', fits),
  'isInteger(value)': {
    description: 'Whether the value is a number without a fraction.',
    run: (value) => Number.isInteger(value),
  },
  'json(value)': { description: 'The value as JSON text, with its numbers exact.', run: (value) => jsonText(value) },
  'parseJson(text)': { description: 'The value that JSON text stands for.', run: parseJson },
  'repeat(text, times)': { description: 'The text repeated that many times.', run: repeat },
  'missing(wanted, had)': ofItems('The items of the first list that the second lacks.', missing),
  'duplicates(list)': ofItems('The items that occur more than once, each listed once.', duplicates),
  'leaves(value)': {
    description: 'Every scalar in the value, as a list of `{path, value}`.',
    gives: LEAF,
    run: (value) => leaves(value ?? null, []),
  },
  'ulid()': { description: 'A fresh ULID.', run: () => freshUlid() },
  'clock()': { description: 'The time now, in RFC 3339.', run: () => new Date().toISOString() },
  'value(expression)': {
    description: 'Its argument: how to write, as a value, an expression that does not start with `$`.',
    gives: 'argument',
    run: (value) => value,
  },
};
