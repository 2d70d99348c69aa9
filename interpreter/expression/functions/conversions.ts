import { isObject, type Json } from '../../../schemas/json.js';
import { exactText, membersOf, show, typeOf } from '../values.js';
import { type Callable, textArgument } from './callable.js';

const DECIMAL = /^-?\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?$/;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T((?:[01]\d|2[0-3]):\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

function toBoolean(value: Json): boolean {
  if (Array.isArray(value)) throw new Error(`${show(value)} is neither true nor false; use $all, $any or $count`);
  return isObject(value) ? !membersOf(value).next().done : Boolean(value);
}

function not(value: Json): boolean {
  if (typeof value !== 'boolean') throw new Error(`expected true or false, found ${show(value)}`);
  return !value;
}

function toNumber(value: Json): number {
  if (typeof value === 'number' || (typeof value === 'string' && DECIMAL.test(value))) return Number(value);
  throw new Error(`${show(value)} is not a decimal number`);
}

/** Microseconds stay, as a fraction. */
function toMillis(value: Json): number {
  const [, date, time, fraction = '', zone] = RFC_3339.exec(textArgument(value).toUpperCase()) ?? [];
  const millis = Date.parse(`${date}T${time}${zone}`);
  // Date.parse takes 30 February for a day in March.
  if (!date || Number.isNaN(millis) || !new Date(date).toISOString().startsWith(date)) {
    throw new Error(`${show(value)} is not an RFC 3339 time with a zone`);
  }
  return millis + Number(`0${fraction}e3`);
}

/** JSONata's conversions, without their silent coercions. */
export const CONVERSION_FUNCTIONS: Callable[] = [
  { name: 'exists', takes: ['value'], run: (value) => value !== undefined },
  { name: 'not', takes: ['boolean'], run: not },
  { name: 'boolean', takes: ['value'], run: toBoolean },
  { name: 'string', takes: ['value'], run: exactText },
  { name: 'number', takes: ['value'], run: toNumber },
  { name: 'toMillis', takes: ['time'], run: toMillis },
  { name: 'type', takes: ['value'], run: (value: Json) => (Array.isArray(value) ? 'array' : typeOf(value)) },
];
