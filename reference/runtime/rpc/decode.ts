import { ESTOP_CLASS } from '../../../catalogue/classes.js';
import { forEachLongInteger } from '../../../schemas/i-json.js';
import { isObject, type Json } from '../../../schemas/json.js';
import { valueAt } from '../../../schemas/value-path.js';
import { MhsError } from '../errors.js';
import { isPlainJson, plainJson } from '../plain-json.js';

const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/g;

/** A request is an e-stop by what it asks for, however badly its envelope is written (CORE-076). */
export function isEstop(message: Json): boolean {
  if (!isObject(message)) return false;
  if (message.method === 'mhs.safety.estop') return true;
  return message.method === 'mhs.command' && isObject(message.params) && message.params.capability_id === ESTOP_CLASS;
}

export function parseError(): MhsError {
  return new MhsError('MHS.PROTOCOL.PARSE_ERROR', 'the frame is not strict JSON, or it nests too deeply');
}

const WITH_LONG_INTEGER = new WeakSet<object>();

function markLongIntegers(frame: string, value: Json): void {
  forEachLongInteger(frame, (_literal, _offset, path) => {
    let holder: Json | undefined = value;
    for (const step of path) {
      if (typeof holder === 'object' && holder !== null) WITH_LONG_INTEGER.add(holder);
      holder = valueAt(holder, [step]);
    }
  });
}

/** Whether this part of a request spells out an integer past 2^53 - 1 (CORE-092). A float such as `1e16` is lawful. */
export function holdsLongInteger(part: Json): boolean {
  return typeof part === 'object' && part !== null && WITH_LONG_INTEGER.has(part);
}

function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Strict JSON (CORE-183). A frame that is not, but holds an e-stop, is repaired: then only its e-stops may be served. */
export function decode(frame: string): { value: Json; repaired: boolean } {
  const strict = parse(frame);
  if (strict !== undefined && isPlainJson(strict)) {
    markLongIntegers(frame, strict);
    return { value: strict, repaired: false };
  }
  const lenient = strict ?? parse(frame.replace(STRING_OR_NON_FINITE, (token) => (token[0] === '"' ? token : 'null')));
  if (lenient === undefined || ![lenient].flat().some(isEstop)) throw parseError();
  return { value: plainJson(lenient), repaired: true };
}
