import { BOUNDS, inMebibytes } from '../../../schemas/bounds.js';
import { whyInexact } from '../../../schemas/i-json.js';
import { isObject, type Json } from '../../../schemas/json.js';
import type { Callable } from '../types.js';
import { identity, itemsOf, membersOf, show, textArgument, type Value } from '../values.js';

/**
 * The functions that JSONata documents. `$` marks the argument that the context may supply. The name of an argument
 * says how strict.ts evaluates it: a `list`, a `boolean`, a `function`, a `test`.
 */
const SIGNATURES = `sum list, max list, min list, average list, count list, append list list, reverse list, distinct list,
  zip list list…?, sort list test?, map list function, filter list test, single list test?, reduce list function initial?,
  keys $object, lookup $object name, merge list, spread $object, each $object function, sift $object test,
  exists value, not $boolean, boolean $value, string $value pretty?, number $value, type value, error message?,
  join list separator?, substring $text start length?, substringBefore $text separator, substringAfter $text separator,
  lowercase $text, uppercase $text, length $text, trim $text, pad $text width filler?, match $text pattern limit?,
  contains $text pattern, replace $text pattern replacement limit?, split $text pattern limit?,
  formatNumber $number picture options?, formatBase $number radix?, formatInteger $number picture, parseInteger $text picture,
  floor $number, ceil $number, round $number places?, abs $number, sqrt $number, power $base exponent,
  base64encode $text, base64decode $text, encodeUrl $text, encodeUrlComponent $text, decodeUrl $text, decodeUrlComponent $text,
  fromMillis $number picture? zone?, toMillis $time picture?`;

const DECIMAL = /^-?\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?$/;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T((?:[01]\d|2[0-3]):\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

/** Microseconds stay, as a fraction. */
function toMillis(value: Value): number {
  const [, date, time, fraction = '', zone] = RFC_3339.exec(textArgument(value).toUpperCase()) ?? [];
  const millis = Date.parse(`${date}T${time}${zone}`);
  // Date.parse takes 30 February for a day in March.
  if (!date || Number.isNaN(millis) || !new Date(date).toISOString().startsWith(date)) {
    throw new Error(`${show(value ?? null)} is not an RFC 3339 time with a zone`);
  }
  return millis + Number(`0${fraction}e3`);
}

type Around = NonNullable<Callable['around']>;

function unless(isWrong: (...values: Value[]) => boolean, complaint: string): Around {
  return (values, own) => {
    if (isWrong(...values)) throw new Error(`${show(values[0] ?? null)} ${complaint}`);
    return own(...values);
  };
}

const TOO_LONG = `would be longer than the limit of ${inMebibytes(BOUNDS.replyBytes)}`;
const joinsTooLong = (list: Value, separator: Value = ''): boolean =>
  itemsOf(list).reduce<number>((sum, text) => sum + `${text}${separator}`.length, 0) > BOUNDS.replyBytes;
const splitsTooOften = (text: Value, separator: Value): boolean =>
  typeof separator === 'string' && String(text).split(separator, BOUNDS.replyValues).length === BOUNDS.replyValues;
const lacks = (value: Value, name: string): boolean =>
  Array.isArray(value) ? value.some((item) => lacks(item, name)) : !isObject(value) || value[name] === undefined;

/** Refuses what is no object, and leaves out the members that a binding has no value for. */
const onMembers: Around = ([value = null, ...rest], own) => {
  const compact = (object: Json): Json => Object.fromEntries(membersOf(object));
  return own(Array.isArray(value) ? value.map(compact) : compact(value), ...rest);
};

/** A revision past 2^53 comes as text, and two of them must not be rounded into one. */
const exactNumber: Around = ([value = null], own) => {
  if (typeof value === 'number') return value;
  const why = DECIMAL.test(String(value)) ? whyInexact(String(value)) : 'is not a decimal number';
  if (why) throw new Error(`${show(value)} ${why}`);
  return own(value);
};

/** Where JSONata's own would hide a wrong type, lose a list, or take more than linear time or all memory. */
const PARTICULARS: Record<string, Partial<Callable>> = {
  count: { takesLists: true },
  map: { gives: 'mapped', items: [true, false, true] },
  filter: { gives: 'argument', items: [true, false, true] },
  single: { gives: 'argument', items: [true, false, true] },
  reduce: { items: [false, true] },
  sort: { gives: 'argument', items: [true, true] },
  reverse: { gives: 'argument' },
  append: { gives: 'arguments' },
  merge: { gives: 'altered' },
  distinct: {
    gives: 'argument',
    around: ([list]) => [...new Map(itemsOf(list).map((item) => [identity(item), item])).values()],
  },
  keys: {
    around: ([value]) => [...new Set(itemsOf(value).flatMap((item) => [...membersOf(item)].map(([name]) => name)))],
  },
  lookup: { around: ([value, name], own) => (lacks(value, String(name)) ? undefined : own(value, name)) },
  spread: { around: onMembers },
  each: { gives: 'mapped', around: onMembers },
  sift: { around: onMembers },
  not: { around: unless((value) => typeof value !== 'boolean', 'is neither true nor false') },
  boolean: { around: unless(Array.isArray, 'is neither true nor false; use $all, $any or $count') },
  number: { around: exactNumber },
  toMillis: { around: ([time, picture], own) => (picture === undefined ? toMillis(time) : own(time, picture)) },
  pad: { around: unless((_, width) => Math.abs(Number(width)) > BOUNDS.replyBytes, TOO_LONG) },
  join: { around: unless(joinsTooLong, TOO_LONG) },
  split: { around: unless(splitsTooOften, `has more than the limit of ${BOUNDS.replyValues} parts`) },
};

export const STANDARD_FUNCTIONS: Callable[] = SIGNATURES.split(',').map((signature) => {
  const [name = '', ...takes] = signature.replace('$', '').trim().split(' ');
  return { name, takes, takesContext: signature.includes('$'), ...PARTICULARS[name] };
});
