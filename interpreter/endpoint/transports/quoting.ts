import { isObject, type Json } from '../../../schemas/json.js';

const EXCERPT_LENGTH = 200;
const STRAY_LINES = 20;

export function redact(text: string, token: string | undefined): string {
  return token ? text.replaceAll(token, '[token]') : text;
}

export function redactJson(value: Json, token: string): Json {
  if (typeof value === 'string') return redact(value, token);
  if (Array.isArray(value)) return value.map((item) => redactJson(item, token));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [redact(name, token), redactJson(member ?? null, token)]),
  );
}

/** The start of an endpoint's text, on one line, with nothing invisible and nothing that a terminal obeys. */
export function excerpt(source: Buffer | string, token?: string): string {
  // Redacted before the cut, which could else leave the first half of a token.
  const reach = 4 * EXCERPT_LENGTH + EXCERPT_LENGTH * (token?.length ?? 0);
  const head = typeof source === 'string' ? source.slice(0, reach) : source.toString('utf8', 0, reach);
  const text = redact(head, token).replace(/^[ \t\r\n]+|[\r\n]+$/g, '');
  const shown = text
    .slice(0, EXCERPT_LENGTH)
    .replace(/[\t\r\n]+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return text.length > EXCERPT_LENGTH || source.length > reach ? `${shown}…` : shown;
}

/** The first few lines that were no part of the protocol. */
export class StrayLines {
  readonly #lines: string[] = [];

  constructor(private readonly token?: string) {}

  add(line: Buffer | string): void {
    if (this.#lines.length < STRAY_LINES) this.#lines.push(excerpt(line, this.token));
  }

  list(): string[] {
    return [...this.#lines];
  }
}
