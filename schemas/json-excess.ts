import { BOUNDS } from './bounds.js';

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE, END_BRACKET, END_BRACE] = Buffer.from('"\\,[{]}');

export const TOO_DEEP = `nests deeper than the limit of ${BOUNDS.nesting} levels`;

/** The bound that a JSON text passes, found without parsing it: parsed, it may not fit in memory. */
export function excessOf(text: string): string | undefined {
  let [values, depth] = [0, 0];
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) inString = !inString;
    else if (inString) index += Number(code === BACKSLASH);
    else if (code === END_BRACKET || code === END_BRACE) depth--;
    else if (code === COMMA || code === BRACKET || code === BRACE) {
      if (code !== COMMA && ++depth > BOUNDS.nesting) return TOO_DEEP;
      if (++values > BOUNDS.replyValues) return `holds more than the limit of ${BOUNDS.replyValues} values`;
    }
  }
  return undefined;
}
