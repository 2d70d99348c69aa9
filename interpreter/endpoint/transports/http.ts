import type { ClientRequest, IncomingMessage } from 'node:http';
import { BOUNDS } from '../../../schemas/bounds.js';
import { messageOf, UsageError } from '../../../schemas/input-file.js';
import { PACKAGE_VERSION } from '../../../schemas/package-file.js';
import { closedFault, TransportFault } from '../errors.js';
import { isBusy } from '../pace.js';
import type { EventStream, Frame, HttpOverrides, Listener, ListenRequest, Reply, Transport } from '../transport.js';
import { MessageBytes } from './bytes.js';
import { Wait } from './connection.js';
import { decode, decodeEvent, excerpt, requireAnswer, StrayLines, tooLarge } from './decode.js';
import { type HttpAddress, parseAddress, RPC_PATH } from './http-address.js';
import { contentOf } from './http-body.js';
import { type Certificates, HttpConnections } from './http-connections.js';
import { eventReader } from './sse.js';

type HttpOptions = Certificates & { token?: string; agentToken?: string };

type Outgoing = Required<HttpOverrides> & { body?: Buffer; repeatable?: boolean; asAgent?: boolean };

const COMMON_HEADERS = { 'accept-encoding': 'identity', 'user-agent': `mhs-run/${PACKAGE_VERSION}` };

/** How a connection shows that the server had closed it. */
const CLOSED = /^(ECONNRESET|EPIPE)$/;

/** Failures of one exchange. The next may work, and if the endpoint has died, it is the next that finds out. */
const BROKEN_EXCHANGE = /^(ECONNRESET|EPIPE|HPE_)/;

/** OpenSSL puts its reason among addresses and the names of its own source files. */
const OPENSSL_REASON = /:SSL routines:\w*:([^:]+)/;

const TLS_HINTS: [RegExp, string][] = [
  [/unable to (verify|get)|self.signed/, 'name the authority of its certificate with --ca'],
  [
    /alert (certificate required|bad certificate|unknown ca)/,
    'give a client certificate that it accepts with --cert and --key',
  ],
  [/wrong version number|packet length too long/, 'it may be serving plain HTTP'],
];

/** JSON-RPC over `POST` and events over SSE (TPT-010). It follows no redirect and sends no command twice. */
export class HttpTransport implements Transport {
  readonly kind = 'http';
  readonly address: HttpAddress;
  readonly #token: string | undefined;
  readonly #agentToken: string | undefined;
  readonly #connections: HttpConnections;
  readonly #strays = new StrayLines();
  #closed = false;

  constructor(url: string, { token, agentToken, ...certificates }: HttpOptions = {}) {
    const hasCertificates = Object.values(certificates).some((pem) => pem !== undefined);
    this.address = parseAddress(url, hasCertificates);
    this.#token = token?.trim() || undefined;
    this.#agentToken = agentToken?.trim() || this.#token;
    if ([this.#token, this.#agentToken].some((one = '') => /[^ -~]/.test(one))) {
      throw new UsageError('the token cannot be sent in a header: it must be printable ASCII, on one line');
    }
    this.#connections = new HttpConnections(this.address, certificates);
  }

  exchange(frame: Frame): Promise<Reply> {
    const received = new MessageBytes();
    // `giveUp` is not heeded: HTTP answers a notification too, and leaving early could hide a body that is a fault.
    const wait = new Wait<Reply>(frame.timeoutMs, () =>
      received.peek().length > 0 ? `; it began and did not end: ${excerpt(received.peek())}` : '',
    );
    const body = Buffer.from(frame.body);
    const { reuse } = this.#connections;
    // A test of HTTP itself gets the request that it wrote.
    const closes = !reuse.wanted && !frame.http;
    const headers = {
      accept: 'application/json',
      'content-type': 'application/json',
      'content-length': String(body.length),
      ...(closes && { connection: 'close' }),
    };
    const { repeatable, asAgent } = frame;
    const outgoing = { method: 'POST', path: RPC_PATH, headers, body, repeatable, asAgent };
    this.#send(outgoing, frame.http, wait, (response, request) => {
      const { socket, statusCode: status = 0 } = response;
      const headAt = performance.now();
      if (Number(response.headers['content-length']) > BOUNDS.replyBytes) wait.reject(tooLarge());
      let bytes = 0;
      response.on('data', (chunk: Buffer) => (bytes += chunk.length));
      response.on('end', () => {
        if (request.reusedSocket) reuse.observe(bytes, performance.now() - headAt);
        // After a refusal the endpoint closes the connection (TPT-011), and need not say so.
        if (status >= 300 || frame.http || !reuse.wanted) socket.destroy();
      });
      const content = contentOf(response, (fault) => wait.reject(fault));
      content.on('data', (chunk: Buffer) => received.add(chunk) || wait.reject(tooLarge()));
      content.on('end', () => wait.settle(() => replyOf(frame, received.take(), status, headersOf(response))));
      wait.onEnd(() => content.readableEnded || (content.destroy() && request.destroy()));
    });
    return wait.promise;
  }

  /** Resolves when the headers have come. `retry_ms` is filled in later, when the stream gives it. */
  listen(listen: ListenRequest, onNotification: Listener): Promise<EventStream> {
    const wait = new Wait<EventStream>(listen.timeoutMs);
    const path = `/mhs/v1/events?${new URLSearchParams({ session_id: listen.sessionId })}`;
    const outgoing = { method: 'GET', path, headers: { accept: 'text/event-stream' }, repeatable: true };
    this.#send(outgoing, listen.http, wait, (response, request) => {
      let open = response.statusCode === 200;
      const unreadable = (fault: Error): void => {
        this.#strays.add(fault.message);
        wait.reject(fault);
        request.destroy();
      };
      const content = open ? contentOf(response, unreadable) : response;
      const close = (): void => {
        open = false;
        content.destroy();
        request.destroy();
      };
      const stream: EventStream = { status: response.statusCode, headers: headersOf(response), close };
      const read = eventReader({
        onNotification: (notification) => open && onNotification(notification),
        onRetry: (milliseconds) => Object.assign(stream, { retry_ms: milliseconds }),
        strays: this.#strays,
      });
      if (open) content.on('data', read);
      else close();
      wait.resolve(stream);
    });
    return wait.promise;
  }

  strayLines(): string[] {
    return this.#strays.list();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#connections.close();
  }

  /** Whatever goes wrong rejects `wait`. A request that has no response by the end of `wait` is dropped. */
  #send<T>(
    usual: Outgoing,
    overrides: HttpOverrides | undefined,
    wait: Wait<T>,
    onResponse: (response: IncomingMessage, request: ClientRequest) => void,
  ): void {
    if (this.#closed) return void wait.reject(closedFault());
    const headers: Outgoing['headers'] = { ...COMMON_HEADERS, ...usual.headers };
    const token = usual.asAgent ? this.#agentToken : this.#token;
    if (token) headers.authorization = `Bearer ${token}`;
    for (const [name, value] of Object.entries(overrides?.headers ?? {})) headers[name.toLowerCase()] = value;
    const fail = (error: Error): void => wait.reject(this.#faultOf(error));
    try {
      const { method = usual.method, path = usual.path } = overrides ?? {};
      const request = this.#connections.request(method, path, headers);
      let awaited = true;
      wait.onEnd(() => {
        if (awaited) request.destroy();
        awaited = false;
      });
      request.on('response', (response) => {
        awaited = false;
        onResponse(response.on('error', fail), request);
      });
      request.on('error', (error: NodeJS.ErrnoException) => {
        // A server may close a kept connection at any time, unannounced (RFC 9112 §9.5).
        const wasStale = awaited && request.reusedSocket && CLOSED.test(error.code ?? '');
        if (wasStale) this.#connections.reuse.wanted = false;
        if (wasStale && usual.repeatable) this.#send({ ...usual, repeatable: false }, overrides, wait, onResponse);
        else fail(error);
      });
      request.end(usual.body);
    } catch (error) {
      wait.reject(new TransportFault('garbled', `the request cannot be sent: ${excerpt(messageOf(error))}`));
    }
  }

  #faultOf(error: NodeJS.ErrnoException): TransportFault {
    if (this.#closed) return closedFault();
    // With several addresses tried, the error has a code and no message.
    const said = error.message || String(error.code);
    const hint = TLS_HINTS.find(([sign]) => sign.test(said))?.[1];
    const cause = excerpt(OPENSSL_REASON.exec(said)?.[1] ?? said) + (hint ? `; ${hint}` : '');
    return BROKEN_EXCHANGE.test(error.code ?? '')
      ? new TransportFault('garbled', `${this.address.origin} gave no complete HTTP reply: ${cause}`)
      : new TransportFault('gone', `cannot reach ${this.address.origin}: ${cause}`);
  }
}

/** One that only says "later" is the client's to wait out, whatever a proxy wrote in it. */
function replyOf(frame: Frame, content: Buffer, status: number, headers: Record<string, string>): Reply {
  if (status === 429 || (frame.repeatable && isBusy({ status, headers }))) {
    return { text: content.toString(), json: decodeEvent(content), status, headers };
  }
  return requireAnswer(frame, { ...decode(content), status, headers });
}

/** Node gives a list for this one header alone. */
function headersOf({ headers }: IncomingMessage): Record<string, string> {
  const cookies = headers['set-cookie'];
  return (cookies ? { ...headers, 'set-cookie': String(cookies) } : headers) as Record<string, string>;
}
