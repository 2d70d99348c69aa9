import type { ValuePath } from './value-path.js';

// `JSON.parse` keeps the last of two members of one name, and rounds any number, without a word. RFC 7493 (I-JSON)
// allows neither, and only the text shows them.

const [QUOTE, BACKSLASH, COMMA, MINUS, ZERO, NINE, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\,-09[]{}');
const NUMBER = /[-+.\deE]+/y;
const INTEGER = /^-?\d+$/;
/** No number with fewer characters is past 2^53 - 1, unless it has an exponent. */
const LONG = 16;
const LONGEST_SHOWN = 60;

/** `path` is where the visitor stands; it changes as the walk goes on. A visitor that gives a text ends the walk. */
type Visitor = {
  number(literal: string, offset: number, path: ValuePath): string | undefined;
  repeated?(name: string): string;
};

type Flaw = { flaw: string; offset: number };

export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text.charCodeAt(end - slashes - 1) === BACKSLASH) slashes++;
    if (slashes % 2 === 0) return end + 1;
  }
  return text.length;
}

/** One pass over a text that `JSON.parse` has taken. */
function walk(text: string, visitor: Visitor): Flaw | undefined {
  const path: (string | number)[] = [];
  const names: Set<string>[] = [];
  let expectsName = false;
  for (let offset = 0, next = 1; offset < text.length; offset = next++) {
    const code = text.charCodeAt(offset);
    let flaw: string | undefined;
    if (code === QUOTE) {
      next = endOfString(text, offset);
      if (!expectsName) continue;
      expectsName = false;
      const spelt = text.slice(offset + 1, next - 1);
      const name: string = spelt.includes('\\') ? JSON.parse(`"${spelt}"`) : spelt;
      if (names.at(-1)?.has(name)) flaw = visitor.repeated?.(name);
      names.at(-1)?.add(name);
      path[path.length - 1] = name;
    } else if (code === COMMA) {
      const step = path.at(-1);
      if (typeof step === 'number') path[path.length - 1] = step + 1;
      else expectsName = true;
    } else if (code === OPEN_LIST) path.push(0);
    else if (code === OPEN_OBJECT) {
      path.push('');
      names.push(new Set());
      expectsName = true;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      path.pop();
      if (code === CLOSE_OBJECT) names.pop();
      expectsName = false;
    } else if (code === MINUS || (code >= Number(ZERO) && code <= Number(NINE))) {
      NUMBER.lastIndex = offset;
      NUMBER.test(text);
      next = NUMBER.lastIndex;
      flaw = visitor.number(text.slice(offset, next), offset, path);
    }
    if (flaw !== undefined) return { flaw, offset };
  }
  return undefined;
}

function shown(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** Spelt as an integer, and past 2^53 - 1. The standard refuses this spelling, and takes the same value as a float. */
function isLongInteger(literal: string): boolean {
  return literal.length >= LONG && INTEGER.test(literal) && !Number.isSafeInteger(Number(literal));
}

/**
 * Why a double cannot stand for this decimal number, if it cannot. A fraction or an exponent means the nearest double
 * (RFC 8785). An integer means itself: it must be a double, or be spelt as RFC 8785 and JavaScript spell one.
 */
export function whyInexact(literal: string): string | undefined {
  const value = Number(literal);
  if (!Number.isFinite(value)) return 'is not finite as a double';
  if (value === 0) return /^[^eE]*[1-9]/.test(literal) ? 'would be rounded to 0' : undefined;
  if (!isLongInteger(literal) || String(value) === literal || BigInt(value) === BigInt(literal)) return undefined;
  return `would be rounded to ${BigInt(value)}`;
}

/** The first thing that `JSON.parse` has lost of a text that it took, worded to follow the document's name. */
export function lossInParsing(text: string): Flaw | undefined {
  return walk(text, {
    repeated: (name) => `has the member ${JSON.stringify(shown(name))} twice in one object`,
    number: (literal) => {
      const why = whyInexact(literal);
      return why && `holds the number ${shown(literal)}, which ${shown(why)}`;
    },
  });
}

/** Calls `visit` with each integer past 2^53 - 1 that a JSON text spells out in full. */
export function forEachLongInteger(
  text: string,
  visit: (literal: string, offset: number, path: ValuePath) => void,
): void {
  if (!/[^\w."]\d{16}|^\d{16}/.test(text)) return;
  walk(text, {
    number: (literal, offset, path) => {
      if (isLongInteger(literal)) visit(literal, offset, path);
      return undefined;
    },
  });
}

/** As `JSON.stringify`, but 1e16 keeps its exponent: in full it is an integer that has no digest in the standard. */
export function jsonText(value: unknown, indent?: number): string {
  const text = JSON.stringify(value, null, indent);
  let respelt = '';
  let copied = 0;
  forEachLongInteger(text, (literal, offset) => {
    respelt += text.slice(copied, offset) + Number(literal).toExponential();
    copied = offset + literal.length;
  });
  return respelt + text.slice(copied);
}
