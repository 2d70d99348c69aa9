import { createHash, timingSafeEqual } from 'node:crypto';
import { asObject, type JsonObject } from '../../schemas/json.js';
import { invalidParams } from './errors.js';
import type { SessionPrincipal } from './model.js';
import { OBJECT, oneOf, optional, required, TEXT } from './params.js';
import type { Caller } from './types.js';

export const PRINCIPAL_KINDS = ['human', 'agent', 'service', 'operator'];
export const LONGEST_NAME = 200;
const KIND = oneOf(...PRINCIPAL_KINDS);
const ENDPOINT_OWN_META = ['authenticated', 'role', 'claimed_principal'];

/** Compares against every token in constant time (CORE-150). */
export function authenticator(tokens: Record<string, Caller>): (token: string) => Caller | undefined {
  const fingerprint = (token: string): Buffer => createHash('sha256').update(token).digest();
  const known = Object.entries(tokens).map(([token, caller]) => ({ print: fingerprint(token), caller }));
  return (token) => {
    const offered = fingerprint(token);
    return known.filter(({ print }) => timingSafeEqual(print, offered))[0]?.caller;
  };
}

export function provenPrincipal(caller: Caller, claim?: JsonObject): SessionPrincipal {
  const operator = caller.kind === 'operator';
  const differs = claim !== undefined && (claim.id !== caller.id || claim.kind !== caller.kind);
  return {
    id: caller.id,
    kind: operator ? 'human' : caller.kind,
    'x-meta': {
      authenticated: true,
      role: operator ? 'operator' : undefined,
      claimed_principal: differs ? { id: claim.id, kind: claim.kind } : undefined,
    },
  };
}

function claimedPrincipal(claim: JsonObject): SessionPrincipal {
  const id = required(claim, 'id', TEXT);
  const kind = required(claim, 'kind', KIND);
  const names = { display_name: optional(claim, 'display_name', TEXT), contact: optional(claim, 'contact', TEXT) };
  if (id === '' || [id, ...Object.values(names)].some((name = '') => name.length > LONGEST_NAME)) {
    throw invalidParams(`a principal's id and names take 1 to ${LONGEST_NAME} characters`, { param: 'principal' });
  }
  const meta = Object.entries(asObject(claim['x-meta'])).filter(([name]) => !ENDPOINT_OWN_META.includes(name));
  const unproven = kind === 'human' || kind === 'operator';
  if (unproven) meta.push(['claimed_principal', { id, kind }]);
  return { id, kind: unproven ? 'agent' : kind, ...names, 'x-meta': meta[0] && Object.fromEntries(meta) };
}

/** Without a token, nobody is a human or an operator on their own word (CORE-150). */
export function principalOf(params: JsonObject, caller: Caller | undefined): SessionPrincipal {
  if (caller) return provenPrincipal(caller, optional(params, 'principal', OBJECT));
  return claimedPrincipal(required(params, 'principal', OBJECT));
}

export function ownerKey(principal: JsonObject): string {
  return `${asObject(principal['x-meta']).authenticated === true} ${principal.kind} ${principal.id}`;
}
