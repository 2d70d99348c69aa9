import type { Readable, Writable } from 'node:stream';
import { BOUNDS } from '../../../schemas/bounds.js';
import { isObject, type Json } from '../../../schemas/json.js';
import {
  type EventStream,
  type Frame,
  type ListenRequest,
  type Notification,
  type Reply,
  type Transport,
  TransportFault,
} from '../transport.js';
import { AwaitedReplies } from './awaited-replies.js';
import { LineSplitter } from './bytes.js';
import { decode, isResponse, parseJson, requireAnswer, tooLarge } from './decode.js';
import { excerpt, StrayLines } from './quoting.js';
import { Taps } from './taps.js';
import { closedFault, waitForReply } from './wait.js';

const NEVER_WROTE = '; it has written nothing to stdout: it is still loading, or it must flush after each line';

/** JSON-RPC with one message a line (TPT-004). `input` is what the endpoint writes, `output` what it reads. */
export class LineTransport implements Transport {
  readonly kind = 'stdio';
  readonly #output: Writable;
  readonly #awaited = new AwaitedReplies();
  readonly #taps = new Taps();
  readonly #strays = new StrayLines();
  readonly #lines = new LineSplitter(
    (line) => this.#receive(line),
    () => this.#awaited.rejectAll(tooLarge()),
  );
  #hasWritten = false;
  #lastStray: Buffer | undefined;
  #gone: TransportFault | undefined;

  constructor(input: Readable, output: Writable) {
    this.#output = output;
    input.on('data', (chunk: Buffer | string) => {
      this.#hasWritten = true;
      if (!this.#gone) this.#lines.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
    });
    for (const event of ['end', 'close']) input.on(event, () => this.streamEnded('the endpoint closed its output'));
    input.on('error', (error) => this.streamEnded(`the endpoint's output failed (${error.message})`));
    output.on('error', (error) => this.streamEnded(`the endpoint no longer reads its input (${error.message})`));
  }

  exchange(frame: Frame): Promise<Reply> {
    if (this.#gone) return Promise.reject(this.#gone);
    const earlierStray = this.#lastStray;
    const wait = waitForReply(frame, () => this.silence(earlierStray));
    this.#awaited.add({ frame, wait });
    this.#output.write(`${frame.body}\n`);
    return wait.promise;
  }

  async listen(_request: ListenRequest, onNotification: (notification: Notification) => void): Promise<EventStream> {
    if (this.#gone) throw this.#gone;
    return this.#taps.open(onNotification);
  }

  strayLines(): string[] {
    return this.#strays.list();
  }

  async close(): Promise<void> {
    this.#end(closedFault());
    this.#output.end();
  }

  /** What is known of why no reply has come, as the end of a sentence. */
  protected silence(earlierStray?: Buffer): string {
    return this.#hasWritten ? this.#heardSince(earlierStray) : NEVER_WROTE;
  }

  protected streamEnded(cause: string): void {
    this.markGone(cause);
  }

  protected markGone(cause: string): void {
    this.#end(new TransportFault('gone', cause + this.#heardSince(undefined)));
  }

  #end(fault: TransportFault): void {
    this.#gone ??= fault;
    this.#awaited.rejectAll(this.#gone);
    this.#taps.closeAll();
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
    this.#strays.add(line);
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
      if (this.#strays.admits(json, line)) this.#taps.deliver(json);
      else this.#lastStray = line;
      return true;
    }
    const waiter = looksLikeReply(json) ? this.#awaited.claim(json) : undefined;
    if (typeof waiter === 'object') waiter.wait.settle(() => requireAnswer(waiter.frame, reply));
    return waiter !== undefined;
  }

  /** A lenient reading tells whose reply the unusable line was; of one too long for that, it may be anyone's. */
  #refuse(line: Buffer, fault: TransportFault): boolean {
    if (line.length > BOUNDS.replyValues) {
      this.#awaited.rejectAll(fault);
      return false;
    }
    const json = parseJson(line.toString());
    const waiter = looksLikeReply(json) ? this.#awaited.claim(json) : undefined;
    if (typeof waiter === 'object') waiter.wait.reject(fault);
    return waiter !== undefined;
  }
}

/** Wide enough for a malformed response or batch, narrow enough to leave out structured logs. */
function looksLikeReply(json: Json | undefined): json is Json {
  if (Array.isArray(json)) return json.every(isObject);
  return isResponse(json) || (isObject(json) && 'jsonrpc' in json && !('method' in json));
}
