import { readFileSync, statSync } from 'node:fs';
import { BOUNDS, inMebibytes } from './bounds.js';
import { type Json, nestsDeeperThan } from './json.js';

/** Something that the user gave cannot be used. The command line prints the message and exits 2. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The file as UTF-8, without its byte order mark. */
export function readTextFile(path: string, maxBytes: number = BOUNDS.dataFileBytes): string {
  try {
    if (statSync(path).size > maxBytes) throw new Error(`it is larger than the limit of ${inMebibytes(maxBytes)}`);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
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
    throw new UsageError(`${path} is not JSON: ${messageOf(error)}`);
  }
  if (nestsDeeperThan(value, BOUNDS.nesting)) {
    throw new UsageError(`${path} nests deeper than the limit of ${BOUNDS.nesting} levels`);
  }
  return value;
}
