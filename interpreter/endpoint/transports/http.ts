import type { ClientRequest, IncomingMessage } from 'node:http';
import { BOUNDS } from '../../../schemas/bounds.js';
import { messageOf, UsageError } from '../../../schemas/input-file.js';
import {
  type EventStream,
  type Frame,
  type HttpOverrides,
  type ListenRequest,
  type Notification,
  type Reply,
  type Transport,
  TransportFault,
} from '../transport.js';
import { MessageBytes } from './bytes.js';
import { decode, requireAnswer, tooLarge } from './decode.js';
import { parseAddress, RPC_PATH } from './http-address.js';
import { type Certificates, HttpConnections } from './http-connections.js';
import { excerpt, StrayLines } from './quoting.js';
import { SseReader } from './sse.js';
import { closedFault, Wait } from './wait.js';

type HttpOptions = Certificates & { token?: string };

type Outgoing = Required<HttpOverrides> & { body?: Buffer };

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

/** JSON-RPC over `POST` and events over SSE (TPT-010). It follows no redirect and sends nothing twice. */
export class HttpTransport implements Transport {
  readonly kind = 'http';
  readonly #origin: string;
  readonly #token: string | undefined;
  readonly #connections: HttpConnections;
  readonly #strays = new StrayLines();
  #closed = false;

  constructor(url: string, { token, ...certificates }: HttpOptions = {}) {
    const address = parseAddress(
      url,
      Object.values(certificates).some((pem) => pem !== undefined),
    );
    this.#token = token?.trim() || undefined;
    if (/[^ -~]/.test(this.#token ?? '')) {
      throw new UsageError('the token cannot be sent in a header: it must be printable ASCII, on one line');
    }
    this.#origin = address.origin;
    this.#connections = new HttpConnections(address, certificates);
  }

  exchange(frame: Frame): Promise<Reply> {
    const received = new MessageBytes();
    // `giveUp` is not heeded: HTTP answers a notification too, and leaving early could hide a body that is a fault.
    const wait = new Wait<Reply>(frame.timeoutMs, () =>
      received.peek().length > 0 ? `; it began and did not end: ${excerpt(received.peek())}` : '',
    );
    const body = Buffer.from(frame.body);
    const headers = {
      accept: 'application/json',
      'content-type': 'application/json',
      'content-length': String(body.length),
    };
    let reusable = false;
    const request = this.#send({ method: 'POST', path: RPC_PATH, headers, body }, frame.http, wait, (response) => {
      const { socket, statusCode: status = 0 } = response;
      if (Number(response.headers['content-length']) > BOUNDS.replyBytes) wait.reject(tooLarge());
      response.on('data', (chunk: Buffer) => received.add(chunk) || wait.reject(tooLarge()));
      response.on('end', () => {
        // After a refusal the endpoint closes the connection (TPT-011), and need not say so.
        reusable = status < 300 && !frame.http;
        if (!reusable) socket.destroy();
        wait.settle(() => requireAnswer(frame, { ...decode(received.take()), status, headers: headersOf(response) }));
      });
    });
    wait.onEnd(() => reusable || request?.destroy());
    return wait.promise;
  }

  /** Resolves when the headers have come. `retry_ms` is filled in later, when the stream gives it. */
  listen(listen: ListenRequest, onNotification: (notification: Notification) => void): Promise<EventStream> {
    const wait = new Wait<EventStream>(listen.timeoutMs);
    const path = `/mhs/v1/events?${new URLSearchParams({ session_id: listen.sessionId })}`;
    let open = false;
    const close = (): void => {
      open = false;
      request?.destroy();
    };
    const outgoing = { method: 'GET', path, headers: { accept: 'text/event-stream' } };
    const request = this.#send(outgoing, listen.http, wait, (response) => {
      const stream: EventStream = { status: response.statusCode, headers: headersOf(response), close };
      const reader = new SseReader({
        onNotification: (notification) => open && onNotification(notification),
        onRetry: (milliseconds) => Object.assign(stream, { retry_ms: milliseconds }),
        onStray: (text) => this.#strays.add(text),
      });
      open = response.statusCode === 200;
      if (open) response.on('data', (chunk: Buffer) => reader.push(chunk));
      wait.resolve(stream);
    });
    wait.onEnd(() => open || close());
    return wait.promise;
  }

  strayLines(): string[] {
    return this.#strays.list();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#connections.close();
  }

  /** Whatever goes wrong rejects `wait`. */
  #send<T>(
    usual: Outgoing,
    overrides: HttpOverrides | undefined,
    wait: Wait<T>,
    onResponse: (response: IncomingMessage) => void,
  ): ClientRequest | undefined {
    if (this.#closed) {
      wait.reject(closedFault());
      return undefined;
    }
    const headers = this.#token ? { ...usual.headers, authorization: `Bearer ${this.#token}` } : usual.headers;
    for (const [name, value] of Object.entries(overrides?.headers ?? {})) headers[name.toLowerCase()] = value;
    const fail = (error: Error): void => wait.reject(this.#faultOf(error));
    let request: ClientRequest | undefined;
    try {
      request = this.#connections.request(overrides?.method ?? usual.method, overrides?.path ?? usual.path, headers);
      request.on('error', fail).on('response', (response) => onResponse(response.on('error', fail)));
      request.end(usual.body);
    } catch (error) {
      wait.reject(new TransportFault('garbled', `the request cannot be sent: ${excerpt(messageOf(error))}`));
    }
    return request;
  }

  #faultOf(error: NodeJS.ErrnoException): TransportFault {
    if (this.#closed) return closedFault();
    // With several addresses tried, the error has a code and no message.
    const said = error.message || String(error.code);
    const hint = TLS_HINTS.find(([sign]) => sign.test(said))?.[1];
    const cause = excerpt(OPENSSL_REASON.exec(said)?.[1] ?? said) + (hint ? `; ${hint}` : '');
    return BROKEN_EXCHANGE.test(error.code ?? '')
      ? new TransportFault('garbled', `${this.#origin} gave no complete HTTP reply: ${cause}`)
      : new TransportFault('gone', `cannot reach ${this.#origin}: ${cause}`);
  }
}

function headersOf({ headers }: IncomingMessage): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)]));
}
