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
  #givenUp = false;

  get wanted(): boolean {
    return !this.#givenUp;
  }

  /** For a reply on a connection that was used before: the time from its head to its end. */
  observe(bodyBytes: number, bodyMs: number): void {
    if (bodyBytes === 0 || bodyBytes > SHORT_BODY_BYTES) return;
    this.#replies++;
    if (bodyMs >= STALL_MS) this.#stalls++;
    // A busy machine stalls a reply now and then, and a connection that has rested escapes a stall now and then.
    if (this.#stalls >= ENOUGH_STALLS && 2 * this.#stalls > this.#replies) this.giveUp();
  }

  giveUp(): void {
    this.#givenUp = true;
  }
}
