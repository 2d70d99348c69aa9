import { asObject, type Json } from '../../../schemas/json.js';
import { notificationFlaw } from '../json-rpc.js';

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
