import type { Awaitable } from '../../schemas/json.js';

export const LATE = Symbol('late');

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function timestamp(epochMs: number = Date.now()): string {
  return new Date(epochMs).toISOString();
}

/** The timers of one endpoint. None keeps the process alive, and none outlives `stop`. */
export class Clock {
  readonly #pending = new Map<NodeJS.Timeout, (() => void) | undefined>();
  #stopped = false;

  /** Returns the function that calls it off. */
  after(ms: number, action: () => void, onStop?: () => void): () => void {
    if (this.#stopped) {
      onStop?.();
      return () => {};
    }
    const timer = setTimeout(
      () => {
        this.#pending.delete(timer);
        action();
      },
      Math.min(Math.max(Math.ceil(ms), 0), LONGEST_TIMER_MS),
    ).unref();
    this.#pending.set(timer, onStop);
    return () => {
      clearTimeout(timer);
      this.#pending.delete(timer);
    };
  }

  /** The outcome of `work`, or `LATE`. The work itself goes on. */
  within<T>(ms: number, work: Awaitable<T>): Promise<T | typeof LATE> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => resolve(LATE);
      // A stopped clock still lets work finish that needs no waiting.
      const callOff = this.after(ms, giveUp, () => setImmediate(giveUp));
      Promise.resolve(work).then(
        (value) => {
          callOff();
          resolve(value);
        },
        (error) => {
          callOff();
          reject(error);
        },
      );
    });
  }

  stop(): void {
    this.#stopped = true;
    for (const [timer, onStop] of this.#pending) {
      clearTimeout(timer);
      onStop?.();
    }
    this.#pending.clear();
  }
}

/** A point on the monotonic clock by which a caller wants its answer. */
export class Deadline {
  constructor(
    readonly ms: number,
    private readonly start: number,
  ) {}

  get remaining(): number {
    return this.start + this.ms - performance.now();
  }
}
