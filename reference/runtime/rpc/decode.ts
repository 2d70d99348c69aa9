import { ESTOP_CLASS } from '../../../catalogue/classes.js';
import { isObject, type Json } from '../../../schemas/json.js';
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
  if (strict !== undefined && isPlainJson(strict)) return { value: strict, repaired: false };
  const lenient = strict ?? parse(frame.replace(STRING_OR_NON_FINITE, (token) => (token[0] === '"' ? token : 'null')));
  if (lenient === undefined || ![lenient].flat().some(isEstop)) throw parseError();
  return { value: plainJson(lenient), repaired: true };
}
