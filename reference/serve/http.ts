import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { jsonText } from '../../schemas/i-json.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import type { Awaitable, JsonObject } from '../../schemas/json.js';
import type { ReferenceEndpoint } from '../runtime/types.js';
import { callerOf, requireLoopback } from './access.js';
import { EventRoute } from './event-route.js';
import { crowded, Refusal, refuse, writeJson } from './refusal.js';
import { answerRpc } from './rpc-route.js';
import { schemaAt } from './schema-route.js';

export type HttpServer = {
  url: string;
  /** Stops listening, and closes the endpoint too. */
  close(): Promise<void>;
};

type Served = { endpoint: ReferenceEndpoint; events: EventRoute; url: string; isCrowded(): boolean };

const ADDRESS = '127.0.0.1';
const MAX_CONNECTIONS = 256;
const SOCKET_TIMEOUT_MS = 30_000;
const SCHEMA_PATH = '/mhs/v1/schema/';

function requireMethod(request: IncomingMessage, method: string): void {
  if (request.method === method) return;
  throw new Refusal(405, 'MHS.PROTOCOL.INVALID_REQUEST', `this path takes only ${method}`, { Allow: method });
}

function sendDocument(response: ServerResponse, document: JsonObject): void {
  writeJson(response, 200, jsonText(document));
  response.end();
}

async function route(
  { endpoint, events, url, isCrowded }: Served,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  requireLoopback(request);
  const [, path = '', query] = /^([^?]*)(.*)$/s.exec(request.url ?? '') ?? [];
  if (path === '/.well-known/mhs.json') {
    requireMethod(request, 'GET');
    return sendDocument(response, endpoint.descriptor(url));
  }
  const caller = callerOf(request, endpoint);
  if (path === '/mhs/v1/rpc') {
    requireMethod(request, 'POST');
    return answerRpc(endpoint, caller, request, response, isCrowded());
  }
  if (isCrowded()) throw crowded();
  if (path === '/mhs/v1/events') {
    requireMethod(request, 'GET');
    return events.answer(new URLSearchParams(query), caller, request, response);
  }
  if (!path.startsWith(SCHEMA_PATH)) throw new Refusal(404, 'MHS.PROTOCOL.INVALID_REQUEST', 'there is no such path');
  requireMethod(request, 'GET');
  sendDocument(response, await schemaAt(endpoint, caller, path.slice(SCHEMA_PATH.length)));
}

/** Serves an endpoint on the loopback address. Port 0 picks a free port; a function is given the URL that results. */
export async function serveHttp(
  source: ReferenceEndpoint | ((url: string) => Awaitable<ReferenceEndpoint>),
  { port }: { port: number },
): Promise<HttpServer> {
  const server = createServer({ requireHostHeader: false, keepAliveTimeout: SOCKET_TIMEOUT_MS });
  server.timeout = SOCKET_TIMEOUT_MS;
  try {
    await once(server.listen(port, ADDRESS), 'listening');
  } catch (error) {
    throw new UsageError(`cannot listen on port ${port}: ${messageOf(error)}`);
  }
  const url = `http://${ADDRESS}:${(server.address() as AddressInfo).port}`;
  let connections = 0;
  server.on('connection', (socket) => {
    connections += 1;
    socket.once('close', () => {
      connections -= 1;
    });
  });
  const ready = (async (): Promise<Served> => {
    const endpoint = typeof source === 'function' ? await source(url) : source;
    return { endpoint, events: new EventRoute(endpoint), url, isCrowded: () => connections > MAX_CONNECTIONS };
  })();
  server.on('request', (request, response) => {
    ready
      .then((served) => route(served, request, response))
      .catch((error: unknown) => {
        if (response.headersSent || request.socket.destroyed) response.destroy();
        else if (error instanceof Refusal) refuse(request, response, error);
        else refuse(request, response, new Refusal(500, 'MHS.INTERNAL.ERROR', 'the server failed'));
      });
  });

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    await ready.then(
      ({ endpoint }) => endpoint.close(),
      () => {},
    );
    // Lets the receipts of the operations that were just cancelled go out.
    await nextTurn();
    server.closeAllConnections();
    await closed;
  }

  try {
    await ready;
  } catch (error) {
    await close();
    throw error;
  }
  return { url, close };
}
