import { isUtf8 } from 'node:buffer';
import { BOUNDS, inMebibytes } from '../../../schemas/bounds.js';
import { lossInParsing } from '../../../schemas/i-json.js';
import { isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { excessOf } from '../../../schemas/json-excess.js';
import { type Frame, type Reply, TransportFault } from '../transport.js';
import { excerpt } from './quoting.js';

const LONE_SURROGATE = /\p{Cs}/u;
/** An escaped backslash, an escaped pair, or else (captured) half of one. */
const ESCAPES = /\\(?:\\|ud[89ab]..\\ud[c-f]|(ud[89a-f]))/gi;

export function tooLarge(): TransportFault {
  return garbled(`is larger than the limit of ${inMebibytes(BOUNDS.replyBytes)}`);
}

/** Throws a `garbled` fault for what is not UTF-8, is past a bound, or is JSON that has no canonical form. */
export function decode(source: Buffer | string): Reply {
  if (Buffer.byteLength(source) > BOUNDS.replyBytes) throw tooLarge();
  if (typeof source !== 'string' && !isUtf8(source)) throw garbled(`is not valid UTF-8: ${excerpt(source)}`);
  const text = source.toString();
  const excess = excessOf(text);
  if (excess) throw garbled(excess);
  const json = parseJson(text);
  if (json === undefined) return { text };
  const flaw = holdsLoneSurrogate(text) ? 'holds a lone surrogate' : lossInParsing(text)?.flaw;
  if (flaw) throw garbled(flaw);
  return { text, json };
}

/** Nobody waits for an event, so there is nobody to take a fault: one that is unusable gives nothing. */
export function decodeEvent(source: Buffer | string): Json | undefined {
  try {
    return decode(source).json;
  } catch {
    return undefined;
  }
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether it is meant as a response. The client judges whether it is a sound one. */
export function isResponse(message: Json | undefined): message is JsonObject {
  return isObject(message) && 'id' in message && ('result' in message || 'error' in message);
}

/** How an endpoint refuses a request whose id it never got to read. */
function isAnonymousError(message: Json | undefined): boolean {
  return isResponse(message) && message.id === null && 'error' in message;
}

/** For transports that pair each reply with its frame: a request must be answered by a response to it. */
export function requireAnswer(frame: Frame, reply: Reply): Reply {
  const { json, status, text, headers } = reply;
  if (frame.id === undefined || isAnonymousError(json) || (isResponse(json) && json.id === frame.id)) return reply;
  const http = status === undefined ? '' : `(HTTP ${status}) `;
  if (status !== undefined && status >= 300 && status < 400) {
    throw garbled(`${http}is a redirect to ${excerpt(headers?.location ?? 'nowhere')}, which is not followed`);
  }
  if (status === 401 || status === 403) {
    throw garbled(`${http}refuses access; give a token in MHS_TOKEN or with --token-file: ${excerpt(text)}`);
  }
  if (text === '') throw garbled(`${http}is empty`);
  if (isResponse(json)) throw garbled(`${http}${wrongId(json, frame)}: ${excerpt(text)}`);
  throw garbled(`${http}is not ${json === undefined ? 'JSON' : 'a JSON-RPC response'}: ${excerpt(text)}`);
}

function wrongId(response: JsonObject, frame: Frame): string {
  return `has the id ${excerpt(JSON.stringify(response.id))} instead of ${JSON.stringify(frame.id)}`;
}

function garbled(flaw: string): TransportFault {
  return new TransportFault('garbled', `the reply ${flaw}`);
}

/** Read from the text: a walk over a million parsed objects takes as much memory again as they do. */
function holdsLoneSurrogate(text: string): boolean {
  if (text.includes('\\u')) for (const [, half] of text.matchAll(ESCAPES)) if (half) return true;
  return LONE_SURROGATE.test(text);
}
