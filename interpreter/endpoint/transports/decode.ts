import { isUtf8 } from 'node:buffer';
import { BOUNDS, inMebibytes } from '../../../schemas/bounds.js';
import { lossInParsing } from '../../../schemas/i-json.js';
import { asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { excessOf } from '../../../schemas/json-excess.js';
import { notificationFlaw } from '../answer.js';
import { attempt, TransportFault } from '../errors.js';
import type { Frame, Reply } from '../transport.js';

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
  return attempt(() => decode(source).json);
}

export function parseJson(text: string): Json | undefined {
  return attempt(() => JSON.parse(text));
}

/** Whether it is meant as a response. The client judges whether it is a sound one. */
export function isResponse(message: Json | undefined): message is JsonObject {
  return isObject(message) && 'id' in message && ('result' in message || 'error' in message);
}

/** For transports that pair each reply with its frame: a request must be answered by a response to it. */
export function requireAnswer(frame: Frame, reply: Reply): Reply {
  const { json, status, text, headers } = reply;
  if (frame.id === undefined || (isResponse(json) && json.id === frame.id)) return reply;
  // How an endpoint refuses a request whose id it never got to read.
  if (isResponse(json) && json.id === null && 'error' in json) return reply;
  const http = status === undefined ? '' : `(HTTP ${status}) `;
  if (status !== undefined && status >= 300 && status < 400) {
    throw garbled(`${http}is a redirect to ${excerpt(headers?.location ?? 'nowhere')}, which is not followed`);
  }
  if (status === 401 || status === 403) {
    throw garbled(`${http}refuses access; give a token in MHS_TOKEN or with --token-file: ${excerpt(text)}`);
  }
  if (text === '') throw garbled(`${http}is empty`);
  const wrongId =
    isResponse(json) && `has the id ${excerpt(JSON.stringify(json.id))} instead of ${JSON.stringify(frame.id)}`;
  if (wrongId) throw garbled(`${http}${wrongId}: ${excerpt(text)}`);
  throw garbled(`${http}is not ${json === undefined ? 'JSON' : 'a JSON-RPC response'}: ${excerpt(text)}`);
}

function garbled(flaw: string): TransportFault {
  return new TransportFault('garbled', `the reply ${flaw}`);
}

/** Read from the text: a walk over a million parsed objects takes as much memory again as they do. */
function holdsLoneSurrogate(text: string): boolean {
  if (text.includes('\\u')) for (const [, half] of text.matchAll(ESCAPES)) if (half) return true;
  return LONE_SURROGATE.test(text);
}

const EXCERPT_LENGTH = 200;
const STRAY_LINES = 20;

/** The start of an endpoint's text, on one line, with nothing invisible and nothing that a terminal obeys. */
export function excerpt(source: Buffer | string): string {
  const reach = 4 * EXCERPT_LENGTH;
  // Copied, as a slice would keep the whole source in memory.
  const head = typeof source === 'string' ? structuredClone(source.slice(0, reach)) : source.toString('utf8', 0, reach);
  const text = head.replace(/^[ \t\r\n]+|[\r\n]+$/g, '');
  const shown = text
    .slice(0, EXCERPT_LENGTH)
    .replace(/[\t\r\n]+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return text.length > EXCERPT_LENGTH || source.length > reach ? `${shown}…` : shown;
}

/** The first few lines that were no part of the protocol. */
export class StrayLines {
  readonly #lines: string[] = [];
  /** Kept apart, so that no number of logs hides them. */
  readonly #faultyEvents: string[] = [];

  add(line: Buffer | string): void {
    if (this.#lines.length < STRAY_LINES) this.#lines.push(excerpt(line));
  }

  /** True for a notification. Whatever else comes unasked is kept as a stray. */
  admits(message: Json | undefined, source: Buffer | string): message is Json {
    const flaw = notificationFlaw(message);
    if (!flaw) return true;
    if (asObject(message).method !== 'mhs.event') this.add(source);
    else if (this.#faultyEvents.length < STRAY_LINES)
      this.#faultyEvents.push(`an "mhs.event" that ${flaw}: ${excerpt(source)}`);
    return false;
  }

  list(): string[] {
    return [...this.#lines, ...this.#faultyEvents];
  }
}
