import { randomBytes } from 'node:crypto';
import { monotonicFactory } from 'ulid';
import { pooledRandom } from '../../schemas/ulid.js';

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
