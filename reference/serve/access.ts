import type { IncomingMessage } from 'node:http';
import type { Caller, ReferenceEndpoint } from '../runtime/types.js';
import { Refusal } from './refusal.js';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Keeps out web pages, also those whose name was pointed at this machine (CORE-180). */
export function requireLoopback({ headers, socket }: IncomingMessage): void {
  if (!LOOPBACK_NAMES.includes((headers.host ?? '').toLowerCase().replace(/:\d*$/, ''))) {
    throw new Refusal(403, 'MHS.AUTH.FORBIDDEN', 'the Host header must name this machine');
  }
  const origins = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${socket.localPort}`).origin);
  if (headers.origin !== undefined && !origins.includes(headers.origin.toLowerCase())) {
    throw new Refusal(403, 'MHS.AUTH.FORBIDDEN', "the Origin header must be the endpoint's own");
  }
}

/** The principal of the bearer token, on an endpoint that has tokens (CORE-181). */
export function callerOf({ headers }: IncomingMessage, endpoint: ReferenceEndpoint): Caller | undefined {
  if (!endpoint.requiresToken) return undefined;
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  const caller = token === undefined ? undefined : endpoint.authenticate(token);
  if (caller) return caller;
  throw new Refusal(401, 'MHS.AUTH.UNAUTHENTICATED', 'a valid bearer token is needed', {
    'WWW-Authenticate': 'Bearer',
  });
}
