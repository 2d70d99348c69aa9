/** A delayed acknowledgement takes 40 ms or more. */
const STALL_MS = 20;
const STALLS_IN_A_ROW = 3;
/** A longer body may simply take that long to pass. */
const SHORT_BODY_BYTES = 64 * 1024;

/**
 * Whether connections to a server are worth keeping. One that writes head and body apart, with Nagle's algorithm on,
 * holds the body until we acknowledge the head, which our kernel puts off on a connection in use. Node cannot hurry
 * that, but a server that is told to close sends all at once, over TLS too. The choice is made once, and never undone.
 */
export class Reuse {
  #stalls = 0;
  #givenUp = false;

  get wanted(): boolean {
    return !this.#givenUp;
  }

  /** For a reply on a connection that was used before: the time from its head to its end. */
  observe(bodyBytes: number, bodyMs: number): void {
    if (bodyBytes === 0 || bodyBytes > SHORT_BODY_BYTES) return;
    this.#stalls = bodyMs >= STALL_MS ? this.#stalls + 1 : 0;
    if (this.#stalls === STALLS_IN_A_ROW) this.giveUp();
  }

  giveUp(): void {
    this.#givenUp = true;
  }
}
