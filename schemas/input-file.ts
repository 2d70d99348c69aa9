import { closeSync, openSync, readSync } from 'node:fs';
import { BOUNDS, inMebibytes } from './bounds.js';
import { type Json, nestsDeeperThan } from './json.js';

const CHUNK_BYTES = 64 * 1024;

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
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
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

/** The file as UTF-8, without its byte order mark. */
export function readTextFile(path: string, maxBytes: number = BOUNDS.dataFileBytes): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readAtMost(path, maxBytes));
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${messageOf(error)}`);
  }
}

export function readJsonFile(path: string): Json {
  const text = readTextFile(path);
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const lineOf = (_: string, offset: string): string => `on line ${text.slice(0, Number(offset)).split('\n').length}`;
    throw new UsageError(`${path} is not JSON: ${messageOf(error).replace(/at position (\d+).*/, lineOf)}`);
  }
  if (nestsDeeperThan(value, BOUNDS.nesting)) {
    throw new UsageError(`${path} nests deeper than the limit of ${BOUNDS.nesting} levels`);
  }
  return value;
}
