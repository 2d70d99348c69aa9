import { randomInt } from 'node:crypto';
import { ulid } from 'ulid';

/** The library's own source asks the system for each character of an id, which costs more than the rest of a read. */
export const pooledRandom = (): number => randomInt(256) / 256;

export const freshUlid = (): string => ulid(undefined, pooledRandom);
