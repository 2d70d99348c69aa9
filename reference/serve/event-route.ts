import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { MhsError } from '../runtime/errors.js';
import type { Caller, EventStream, ReferenceEndpoint, StreamRequest } from '../runtime/types.js';
import { Refusal } from './refusal.js';

const STREAMS_PER_PRINCIPAL = 4;
const RETRY_S = 3;
const KEEPALIVE_MS = 15_000;

function streamOf(endpoint: ReferenceEndpoint, request: StreamRequest): EventStream {
  try {
    return endpoint.events(request);
  } catch (error) {
    if (!(error instanceof MhsError)) throw error;
    const isOfSubscription = error.mhsCode === 'MHS.PROTOCOL.INVALID_PARAMS';
    throw new Refusal(isOfSubscription ? 404 : 403, error.mhsCode, error.message);
  }
}

/** Takes the next event only once the client has room for it, so a slow reader fills no buffer here (TPT-019). */
async function deliver(stream: EventStream, response: ServerResponse): Promise<void> {
  const gone = new AbortController();
  const keepalive = setInterval(() => response.writableNeedDrain || response.write(': keepalive\n\n'), KEEPALIVE_MS);
  response.once('close', () => {
    gone.abort();
    stream.close();
  });
  try {
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    });
    response.write(`retry: ${RETRY_S * 1000}\n\n`);
    for (let event = await stream.next(); event; event = await stream.next()) {
      const hasRoom = response.write(`id: ${event.id}\nevent: mhs.event\ndata: ${event.frame}\n\n`);
      if (!hasRoom) await once(response, 'drain', { signal: gone.signal });
    }
    response.end();
  } finally {
    clearInterval(keepalive);
  }
}

/** The Server-Sent Events of one endpoint (CORE-184). */
export class EventRoute {
  /** Open streams by principal. Callers without a token cannot be told apart, and count as one. */
  private readonly open = new Map<string | undefined, number>();

  constructor(private readonly endpoint: ReferenceEndpoint) {}

  async answer(
    query: URLSearchParams,
    caller: Caller | undefined,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const sessionId = query.get('session_id');
    if (!sessionId) throw new Refusal(400, 'MHS.PROTOCOL.INVALID_PARAMS', 'name the session with ?session_id=');
    const held = this.open.get(caller?.id) ?? 0;
    if (held >= STREAMS_PER_PRINCIPAL) {
      const message = `a principal may hold ${STREAMS_PER_PRINCIPAL} event streams`;
      throw new Refusal(429, 'MHS.LIMIT.CONNECTION_LIMIT', message, { 'Retry-After': RETRY_S });
    }
    const stream = streamOf(this.endpoint, {
      sessionId,
      caller,
      subscriptionId: query.get('subscription_id') ?? undefined,
      lastEventId: request.headers['last-event-id']?.toString(),
    });
    this.open.set(caller?.id, held + 1);
    try {
      await deliver(stream, response);
    } finally {
      this.open.set(caller?.id, (this.open.get(caller?.id) ?? 1) - 1);
    }
  }
}
