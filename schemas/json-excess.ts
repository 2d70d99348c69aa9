import { BOUNDS } from './bounds.js';
import { endOfString } from './i-json.js';

const [QUOTE, COMMA, BRACKET, BRACE, END_BRACKET, END_BRACE] = Buffer.from('",[{]}');

/** The bound that a JSON text passes, found without parsing it: parsed, it may not fit in memory. */
export function excessOf(text: string): string | undefined {
  // The members so far of each object around this one. A list counts from below any bound.
  const open: number[] = [];
  let [values, members] = [0, Number.NEGATIVE_INFINITY];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) index = endOfString(text, index) - 1;
    else if (code === END_BRACKET || code === END_BRACE) members = open.pop() ?? Number.NEGATIVE_INFINITY;
    else if (code === COMMA || code === BRACKET || code === BRACE) {
      if (code !== COMMA) {
        if (open.push(members) > BOUNDS.nesting) return `nests deeper than the limit of ${BOUNDS.nesting} levels`;
        members = code === BRACE ? 0 : Number.NEGATIVE_INFINITY;
      }
      if (++members > BOUNDS.objectMembers) return `holds an object past the limit of ${BOUNDS.objectMembers} members`;
      if (++values > BOUNDS.replyValues) return `holds more than the limit of ${BOUNDS.replyValues} values`;
    }
  }
  return undefined;
}
