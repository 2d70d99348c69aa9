import { BOUNDS } from '../../../schemas/bounds.js';

const EMPTY = Buffer.alloc(0);
const NEWLINE = 0x0a;
const SMALL_BYTES = 1024 * 1024;

/** Gathers one message in one buffer: a list of chunks would let a trickle of single bytes cost far more. */
export class MessageBytes {
  #buffer = EMPTY;
  #length = 0;
  /** Room for a large message. Only what is written takes memory, and that can be given back at once. */
  #room: ArrayBuffer | undefined;

  /** False, with everything dropped, once the message passes the bound. */
  add(chunk: Buffer): boolean {
    const length = this.#length + chunk.length;
    if (length > BOUNDS.replyBytes) {
      const room = this.#room;
      this.take();
      room?.resize(0);
      return false;
    }
    if (length > this.#buffer.length) {
      const size = Math.max(length, this.#buffer.length * 4);
      if (size > SMALL_BYTES) this.#room = new ArrayBuffer(BOUNDS.replyBytes, { maxByteLength: BOUNDS.replyBytes });
      const larger = this.#room ? Buffer.from(this.#room) : Buffer.allocUnsafe(size);
      this.peek().copy(larger);
      this.#buffer = larger;
    }
    chunk.copy(this.#buffer, this.#length);
    this.#length = length;
    return true;
  }

  peek(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  take(): Buffer {
    const bytes = this.peek();
    this.#buffer = EMPTY;
    this.#length = 0;
    this.#room = undefined;
    return bytes;
  }
}

/** Cuts a byte stream at each newline. A line past the bound is reported, then skipped to its end. */
export class LineSplitter {
  readonly #line = new MessageBytes();
  #skipped: number | undefined;

  constructor(
    private readonly onLine: (line: Buffer) => void,
    private readonly onTooLong: () => void,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#add(chunk.subarray(start, end));
      if (this.#skipped === undefined) this.onLine(this.#line.take());
      this.#skipped = undefined;
      start = end + 1;
    }
    this.#add(chunk.subarray(start));
  }

  unfinished(): Buffer {
    return this.#line.peek();
  }

  #add(piece: Buffer): void {
    if (this.#skipped === undefined) {
      if (this.#line.add(piece)) return;
    } else {
      // A line without end is reported again and again, so that no later request waits out its deadline.
      this.#skipped += piece.length;
      if (this.#skipped <= 4 * BOUNDS.replyBytes) return;
    }
    this.#skipped = 0;
    this.onTooLong();
  }
}
