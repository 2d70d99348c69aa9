import { randomBytes } from 'node:crypto';
import { monotonicFactory } from 'ulid';

let pool = Buffer.alloc(0);
let drawn = 0;

/** The library's own source asks the system for each character of an id, which costs more than the rest of a read. */
function pooledRandom(): number {
  if (drawn === pool.length) [pool, drawn] = [randomBytes(4096), 0];
  return pool.readUInt8(drawn++) / 256;
}

export const newUlid: () => string = monotonicFactory(pooledRandom);

export function randomHex(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}

function matcher(pattern: RegExp): (value: unknown) => value is string {
  return (value): value is string => typeof value === 'string' && pattern.test(value);
}

export const isUlid = matcher(/^[0-9A-HJKMNP-TV-Z]{26}$/);
export const isDigest = matcher(/^sha256:[0-9a-f]{64}$/);
export const isDeviceId = matcher(/^mhs:\/\/[^\s/]+\/\S+$/);
export const isResourceId = matcher(/^[a-z0-9][a-z0-9_.-]{0,63}$/);
export const isCapabilityId = matcher(/^(cap|x-cap)\.[a-z0-9_.-]+\.v[0-9]+$/);
