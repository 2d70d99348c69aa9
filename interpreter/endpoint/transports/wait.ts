import { type Frame, type Reply, TransportFault } from '../transport.js';

/** Past this, a timer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function closedFault(): TransportFault {
  return new TransportFault('gone', 'the connection to the endpoint is closed');
}

/** One wait for an endpoint, settled by whatever comes first. */
export class Wait<T> {
  readonly promise: Promise<T>;
  #resolve!: (value: T) => void;
  #reject!: (fault: unknown) => void;
  #cleanups: (() => void)[] | undefined = [];

  /** `circumstances` is added to the message of a time-out. */
  constructor(timeoutMs: number, circumstances: () => string = () => '') {
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    const expire = (): void =>
      this.reject(new TransportFault('timeout', `no reply within ${timeoutMs} ms${circumstances()}`));
    // One more turn of the loop: if it was we who were busy, the reply is already there to be read.
    const timer = setTimeout(() => setImmediate(expire), Math.min(timeoutMs, LONGEST_TIMER_MS));
    this.onEnd(() => clearTimeout(timer));
  }

  onEnd(cleanup: () => void): void {
    if (this.#cleanups) this.#cleanups.push(cleanup);
    else cleanup();
  }

  resolve(value: T): void {
    this.#resolve(value);
    this.#end();
  }

  reject(fault: unknown): void {
    this.#reject(fault);
    this.#end();
  }

  /** Resolves with what `produce` returns, or rejects with what it throws. */
  settle(produce: () => T): void {
    try {
      this.resolve(produce());
    } catch (fault) {
      this.reject(fault);
    }
  }

  #end(): void {
    const cleanups = this.#cleanups ?? [];
    this.#cleanups = undefined;
    for (const cleanup of cleanups) cleanup();
  }
}

export function waitForReply({ timeoutMs, giveUp }: Frame, circumstances?: () => string): Wait<Reply> {
  const wait = new Wait<Reply>(timeoutMs, circumstances);
  if (giveUp) {
    const stop = (): void => wait.resolve({ text: '' });
    giveUp.addEventListener('abort', stop);
    wait.onEnd(() => giveUp.removeEventListener('abort', stop));
    if (giveUp.aborted) stop();
  }
  return wait;
}
