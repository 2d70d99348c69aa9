import type { Notification } from '../transport.js';
import { LineSplitter, MessageBytes } from './bytes.js';
import { decodeEvent, tooLarge } from './decode.js';

const NEWLINE = Buffer.from('\n');
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

type SseSink = {
  onNotification(notification: Notification): void;
  onRetry(milliseconds: number): void;
  onStray(text: Buffer | string): void;
};

/** Reads a `text/event-stream` whose data are JSON, as the HTML standard frames it. */
export class SseReader {
  readonly #data = new MessageBytes();
  readonly #lines = new LineSplitter(
    (line) => this.#readLine(line),
    () => this.#spoil(),
  );
  #fields: { id?: string; event?: string } = {};
  #spoilt = false;
  #atStart = true;
  #afterReturn = false;

  constructor(private readonly sink: SseSink) {}

  /** A line may end in CR, LF or both, and a chunk between the two. */
  push(chunk: Buffer): void {
    const bytes = chunk.toString('latin1', Number(this.#afterReturn && chunk[0] === NEWLINE[0]));
    this.#afterReturn = bytes.endsWith('\r');
    this.#lines.push(Buffer.from(bytes.replace(/\r\n?/g, '\n'), 'latin1'));
  }

  #readLine(whole: Buffer): void {
    const line = this.#atStart && BYTE_ORDER_MARK.test(whole.toString('latin1', 0, 3)) ? whole.subarray(3) : whole;
    this.#atStart = false;
    if (line.length === 0) {
      this.#dispatch();
      return;
    }
    const [lead = '', name] = /^(data|id|event|retry)(?:: ?|$)/.exec(line.toString('latin1', 0, 8)) ?? [];
    const value = line.subarray(lead.length);
    if (name === 'data' && !(this.#data.add(value) && this.#data.add(NEWLINE))) this.#spoil();
    if (name === 'id' || name === 'event') this.#fields[name] = value.toString();
    if (name === 'retry' && /^\d{1,15}$/.test(value.toString())) this.sink.onRetry(Number(value.toString()));
  }

  #spoil(): void {
    this.#spoilt = true;
    this.sink.onStray(tooLarge().message);
  }

  #dispatch(): void {
    const data = this.#data.take();
    const sse = this.#fields;
    const usable = data.length > 0 && !this.#spoilt;
    this.#fields = {};
    this.#spoilt = false;
    if (!usable) return;
    const message = decodeEvent(data);
    if (message === undefined) this.sink.onStray(data);
    else this.sink.onNotification({ message, sse });
  }
}
