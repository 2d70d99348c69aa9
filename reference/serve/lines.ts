const NEWLINE = 0x0a;

export const OVERLONG = Symbol('overlong line');

/** The lines of a byte stream. An overlong one is not kept: it is reported where it ends, and the next is whole. */
export async function* linesOf(
  input: AsyncIterable<Buffer | string>,
  maxBytes: number,
): AsyncGenerator<Buffer | typeof OVERLONG> {
  let parts: Buffer[] = [];
  let length = 0;
  function add(part: Buffer): void {
    length += part.length;
    if (length <= maxBytes) parts.push(part);
  }
  function take(): Buffer | typeof OVERLONG {
    const line = length > maxBytes ? OVERLONG : Buffer.concat(parts);
    parts = [];
    length = 0;
    return line;
  }
  for await (const chunk of input) {
    let rest = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      add(rest.subarray(0, end));
      rest = rest.subarray(end + 1);
      yield take();
    }
    add(rest);
  }
  if (length > 0) yield take();
}
