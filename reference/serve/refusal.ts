import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { errorFrame } from './frames.js';

/** How long a refused client may go on sending. Closing on unread bytes could cost it the answer. */
const LINGER_MS = 500;

/** A request that the transport turns away before any method runs. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly mhsCode: string,
    message: string,
    readonly headers: OutgoingHttpHeaders = {},
  ) {
    super(message);
  }
}

export function crowded(): Refusal {
  return new Refusal(429, 'MHS.LIMIT.CONNECTION_LIMIT', 'too many connections are open', { 'Retry-After': 1 });
}

export function writeJson(
  response: ServerResponse,
  status: number,
  text: string,
  more: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, {
    'Content-Type': 'application/json',
    'Content-Length': Buffer.byteLength(text),
    'Cache-Control': 'no-store',
    ...more,
  });
  response.write(text);
}

/** Closes the connection, so that an unread body is never taken for the next request (TPT-011). */
export function refuse(request: IncomingMessage, response: ServerResponse, refusal: Refusal): void {
  const { status, mhsCode, message, headers } = refusal;
  writeJson(response, status, errorFrame(mhsCode, message), { ...headers, Connection: 'close' });
  if (request.complete) {
    response.end();
    return;
  }
  const linger = setTimeout(() => response.end(), LINGER_MS);
  response.once('close', () => clearTimeout(linger));
  request.once('end', () => response.end()).resume();
}
