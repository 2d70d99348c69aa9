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

  add(line: Buffer | string): void {
    if (this.#lines.length < STRAY_LINES) this.#lines.push(excerpt(line));
  }

  list(): string[] {
    return [...this.#lines];
  }
}
