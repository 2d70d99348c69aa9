import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { invalidParams } from './errors.js';
import { isCapabilityId, isDigest, isUlid } from './ids.js';

type Kind<T> = { name: string; accepts(value: unknown): value is T };

const isText = (value: unknown): value is string => typeof value === 'string';

export const TEXT: Kind<string> = { name: 'a string', accepts: isText };
export const ULID: Kind<string> = { name: 'a ULID', accepts: isUlid };
export const DIGEST: Kind<string> = { name: 'a sha256: digest', accepts: isDigest };
export const CAPABILITY_ID: Kind<string> = { name: 'a capability id', accepts: isCapabilityId };
export const OBJECT: Kind<JsonObject> = { name: 'an object', accepts: isObject };
export const LIST: Kind<Json[]> = { name: 'a list', accepts: Array.isArray };
export const BOOLEAN: Kind<boolean> = { name: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const INTEGER: Kind<number> = {
  name: 'an integer',
  accepts: (value): value is number => Number.isSafeInteger(value),
};
export const POSITIVE: Kind<number> = {
  name: 'a number above 0',
  accepts: (value): value is number => typeof value === 'number' && value > 0,
};
export const TEXTS: Kind<string[]> = {
  name: 'a list of strings',
  accepts: (value): value is string[] => Array.isArray(value) && value.every(isText),
};

export function oneOf(...choices: readonly string[]): Kind<string> {
  return {
    name: `one of ${choices.join(', ')}`,
    accepts: (value): value is string => isText(value) && choices.includes(value),
  };
}

export function required<T>(params: JsonObject, name: string, kind: Kind<T>): T {
  const value = params[name];
  if (kind.accepts(value)) return value;
  throw invalidParams(`${name} must be ${kind.name}`, { param: name });
}

/** Null counts as absent. */
export function optional<T>(params: JsonObject, name: string, kind: Kind<T>): T | undefined {
  return params[name] === undefined || params[name] === null ? undefined : required(params, name, kind);
}
