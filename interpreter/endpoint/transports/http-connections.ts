import { Agent, type ClientRequest, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { messageOf, UsageError } from '../../../schemas/input-file.js';
import type { HttpAddress } from './http-address.js';

/** PEM text. */
export type Certificates = { ca?: string; cert?: string; key?: string };

/** Shorter than any common server keeps an idle connection: a command that meets a closing one cannot be resent. */
const IDLE_MS = 500;
/** HTTP sets no limit, and a gateway's cookies and policies can pass Node's 16 KiB. */
const HEAD_BYTES = 256 * 1024;

/** Kept-alive connections to one origin. No request made here can go to another. */
export class HttpConnections {
  readonly reuse = new Reuse();
  readonly #address: HttpAddress;
  readonly #agent: Agent;
  readonly #idleSince = new WeakMap<Socket, number>();

  constructor(address: HttpAddress, certificates: Certificates) {
    this.#address = address;
    this.#agent = address.secure ? secureAgent(address, certificates) : new Agent({ keepAlive: true });
    this.#agent.on('free', (socket: Socket) => this.#idleSince.set(socket, performance.now()));
  }

  /** A null header is left out, even one that Node would add. */
  request(method: string, path: string, headers: Record<string, string | null>): ClientRequest {
    if (!path.startsWith('/')) throw new Error('its path must start with /');
    this.#dropIdle();
    const { secure, host, port, prefix } = this.#address;
    const entries = Object.entries(headers);
    const outgoing = request({
      agent: this.#agent,
      protocol: secure ? 'https:' : 'http:',
      host,
      port,
      method,
      maxHeaderSize: HEAD_BYTES,
      path: prefix + path,
      headers: Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null)),
    });
    for (const [name, value] of entries) if (value === null) outgoing.removeHeader(name);
    return outgoing;
  }

  /** By the clock and not by a timer, which would be late after we were busy. */
  #dropIdle(): void {
    const limit = this.reuse.wanted ? performance.now() - IDLE_MS : Number.POSITIVE_INFINITY;
    for (const sockets of Object.values(this.#agent.freeSockets)) {
      for (const socket of sockets ?? []) if ((this.#idleSince.get(socket) ?? 0) < limit) socket.destroy();
    }
  }

  close(): void {
    this.#agent.destroy();
  }
}

function secureAgent({ host }: HttpAddress, { ca, cert, key }: Certificates): Agent {
  if (ca !== undefined && !ca.includes('CERTIFICATE-----')) throw new UsageError('the CA holds no PEM certificate');
  if (key !== undefined && cert === undefined) throw new UsageError('a client key needs its certificate');
  const https = process.getBuiltinModule('node:https');
  const tls = process.getBuiltinModule('node:tls');
  try {
    return new https.Agent({
      keepAlive: true,
      rejectUnauthorized: true,
      // Else Node would check the certificate against a Host header that a test has changed.
      servername: isIP(host) ? '' : host,
      secureContext: tls.createSecureContext({ ca, cert, key: key ?? cert }),
    });
  } catch (error) {
    throw new UsageError(`the client certificate and key are not a usable PEM pair: ${messageOf(error)}`);
  }
}

/** A delayed acknowledgement takes 40 ms or more. */
const STALL_MS = 20;
const ENOUGH_STALLS = 2;
/** A longer body may simply take that long to pass. */
const SHORT_BODY_BYTES = 64 * 1024;

/**
 * Whether connections to a server are worth keeping. One that writes head and body apart, with Nagle's algorithm on,
 * holds the body until we acknowledge the head, which our kernel puts off on a connection in use. Node cannot hurry
 * that, but a server that is told to close sends all at once, over TLS too. The choice is made once, and never undone.
 */
export class Reuse {
  #replies = 0;
  #stalls = 0;
  wanted = true;

  /** For a reply on a connection that was used before: the time from its head to its end. */
  observe(bodyBytes: number, bodyMs: number): void {
    if (bodyBytes === 0 || bodyBytes > SHORT_BODY_BYTES) return;
    this.#replies++;
    if (bodyMs >= STALL_MS) this.#stalls++;
    // A busy machine stalls a reply now and then, and a connection that has rested escapes a stall now and then.
    if (this.#stalls >= ENOUGH_STALLS && 2 * this.#stalls > this.#replies) this.wanted = false;
  }
}
