import type { Readable, Writable } from 'node:stream';
import { BOUNDS } from '../../../schemas/bounds.js';
import { asObject, isObject, type Json } from '../../../schemas/json.js';
import { closedFault, TransportFault } from '../errors.js';
import type { Frame, Reply, Transport } from '../transport.js';
import { LineSplitter } from './bytes.js';
import { Connection, type Wait } from './connection.js';
import { decode, excerpt, isResponse, parseJson, requireAnswer, tooLarge } from './decode.js';

const NEVER_WROTE = '; it has written nothing to stdout: it is still loading, or it must flush after each line';

/** JSON-RPC with one message a line (TPT-004). `input` is what the endpoint writes, `output` what it reads. */
export class LineTransport extends Connection implements Transport {
  readonly kind = 'stdio';
  readonly #awaited = new AwaitedReplies();
  readonly #lines = new LineSplitter(
    (line) => this.#receive(line),
    () => this.rejectAll(tooLarge()),
  );
  #hasWritten = false;
  #lastStray: Buffer | undefined;

  constructor(
    input: Readable,
    private readonly output: Writable,
  ) {
    super();
    input.on('data', (chunk: Buffer | string) => {
      this.#hasWritten = true;
      if (!this.gone) this.#lines.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
    });
    for (const event of ['end', 'close']) input.on(event, () => this.streamEnded('the endpoint closed its output'));
    input.on('error', (error) => this.streamEnded(`the endpoint's output failed (${error.message})`));
    output.on('error', (error) => this.streamEnded(`the endpoint no longer reads its input (${error.message})`));
  }

  exchange(frame: Frame): Promise<Reply> {
    if (this.gone) return Promise.reject(this.gone);
    const earlierStray = this.#lastStray;
    const wait = this.awaitReply(frame, () => this.silence(earlierStray));
    this.#awaited.add({ frame, wait });
    this.output.write(`${frame.body}\n`);
    return wait.promise;
  }

  async close(): Promise<void> {
    this.end(closedFault());
    this.output.end();
  }

  /** What is known of why no reply has come, as the end of a sentence. */
  protected silence(earlierStray?: Buffer): string {
    return this.#hasWritten ? this.#heardSince(earlierStray) : NEVER_WROTE;
  }

  protected streamEnded(cause: string): void {
    this.markGone(cause);
  }

  protected markGone(cause: string): void {
    this.end(new TransportFault('gone', cause + this.#heardSince(undefined)));
  }

  #heardSince(earlierStray: Buffer | undefined): string {
    const unfinished = this.#lines.unfinished();
    if (unfinished.length > 0) return `; it left a line unfinished: ${excerpt(unfinished)}`;
    if (!this.#lastStray || this.#lastStray === earlierStray) return '';
    return `; it wrote a line that answers no request: ${excerpt(this.#lastStray)}`;
  }

  #receive(line: Buffer): void {
    const start = line.toString('latin1', 0, 256);
    if (line.length === start.length && /^[ \t\r]*$/.test(start)) return;
    // Logs can come by the million, so they are set aside unparsed.
    if (/^[ \t\r]*([[{]|$)/.test(start) && this.#dispatch(line)) return;
    this.strays.add(line);
    this.#lastStray = line;
  }

  /** False for a line that has found no place. */
  #dispatch(line: Buffer): boolean {
    let reply: Reply;
    try {
      reply = decode(line);
    } catch (fault) {
      return this.#refuse(line, fault as TransportFault);
    }
    const { json } = reply;
    if (isObject(json) && 'method' in json && !isResponse(json)) {
      if (!this.hear(json, line)) this.#lastStray = line;
      return true;
    }
    return this.#awaited.claim(json, ({ frame, wait }) => wait.settle(() => requireAnswer(frame, reply)));
  }

  /** A lenient reading tells whose reply the unusable line was; of one too long for that, it may be anyone's. */
  #refuse(line: Buffer, fault: TransportFault): boolean {
    if (line.length > BOUNDS.replyValues) {
      this.rejectAll(fault);
      return false;
    }
    return this.#awaited.claim(parseJson(line.toString()), ({ wait }) => wait.reject(fault));
  }
}

type Waiter = { frame: Frame; wait: Wait<Reply> };

/** Pairs replies with frames on a connection where they may come in any order, or after we stopped waiting. */
class AwaitedReplies {
  readonly #waiters = new Set<Waiter>();
  /** The id of each reply that is still to come, though nobody waits for it any more. */
  readonly #overdue: unknown[] = [];

  add(waiter: Waiter): void {
    this.#waiters.add(waiter);
    waiter.wait.onEnd(() => {
      const { id } = waiter.frame;
      if (this.#waiters.delete(waiter) && id !== undefined) this.#overdue.push(id);
    });
  }

  /** Settles the wait that a reply belongs to. False for a message that has found no place; a late one has. */
  claim(message: Json | undefined, settle: (waiter: Waiter) => void): boolean {
    const waiter = looksLikeReply(message) ? this.#ownerOf(message) : undefined;
    if (typeof waiter === 'object') settle(waiter);
    return waiter !== undefined;
  }

  /** A reply with an unknown id falls to the only request that waits, which may refuse it. */
  #ownerOf(message: Json): Waiter | 'late' | undefined {
    const { id } = asObject(message);
    if (this.#overdue.includes(id)) {
      this.#overdue.splice(this.#overdue.indexOf(id), 1);
      return 'late';
    }
    const waiters = [...this.#waiters];
    const meant = waiters.find(({ frame }) => frame.id === id) ?? waiters.find(({ frame }) => frame.id === undefined);
    if (meant) {
      this.#waiters.delete(meant);
      return meant;
    }
    const only = waiters.length === 1 && isResponse(message) && 'jsonrpc' in message ? waiters[0] : undefined;
    // After a reply with a wrong id, the right one may yet come, and is then late.
    if (only && id === null) this.#waiters.delete(only);
    return only;
  }
}

/** Wide enough for a malformed response or batch, narrow enough to leave out structured logs. */
function looksLikeReply(json: Json | undefined): json is Json {
  if (Array.isArray(json)) return json.every(isObject);
  return isResponse(json) || (isObject(json) && 'jsonrpc' in json && !('method' in json));
}
