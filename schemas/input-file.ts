import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { BOUNDS, inMebibytes } from './bounds.js';
import { lossInParsing } from './i-json.js';
import type { Json } from './json.js';
import { excessOf } from './json-excess.js';

const chunk = Buffer.allocUnsafeSlow(64 * 1024);
const utf8 = new TextDecoder();
const SAVE_AS_UTF8 = 'save it as UTF-8: choose that encoding in your editor, or use Set-Content -Encoding utf8';

/** Something that the user gave cannot be used. The command line prints the message and exits 2. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Counted while reading, since a pipe or a device does not tell its size. */
function readAtMost(path: string, maxBytes: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const parts: Buffer[] = [];
    for (let length = 0; length <= maxBytes; ) {
      const read = readSync(file, chunk);
      if (read === 0) return Buffer.concat(parts);
      parts.push(Buffer.from(chunk.subarray(0, read)));
      length += read;
    }
    throw new Error(`it is larger than the limit of ${inMebibytes(maxBytes)}`);
  } finally {
    closeSync(file);
  }
}

/** By its byte order mark or, without one, by the zero that is half of a first Latin letter. */
function isUtf16(bytes: Buffer): boolean {
  return /^(fffe|feff|00(?!00)..|(?!00)..00)$/.test(bytes.toString('hex', 0, 2));
}

/** The file as UTF-8, without its byte order mark. */
export function readTextFile(path: string, maxBytes: number = BOUNDS.dataFileBytes): string {
  try {
    const bytes = readAtMost(path, maxBytes);
    if (isUtf16(bytes)) throw new Error(`it is saved as UTF-16, as by > in Windows PowerShell; ${SAVE_AS_UTF8}`);
    if (!isUtf8(bytes)) throw new Error(`it is not UTF-8 text; ${SAVE_AS_UTF8}`);
    return utf8.decode(bytes);
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${messageOf(error)}`);
  }
}

export function readJsonFile(path: string): Json {
  const text = readTextFile(path);
  const excess = excessOf(text);
  if (excess) throw new UsageError(`${path} ${excess}`);
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const lineOf = (_: string, offset: string): string => `on line ${text.slice(0, Number(offset)).split('\n').length}`;
    throw new UsageError(`${path} is not JSON: ${messageOf(error).replace(/at position (\d+).*/, lineOf)}`);
  }
  const lost = lossInParsing(text);
  if (lost) throw new UsageError(`${path} ${lost.flaw}, on line ${text.slice(0, lost.offset).split('\n').length}`);
  return value;
}
