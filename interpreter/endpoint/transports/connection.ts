import type { Json } from '../../../schemas/json.js';
import { TransportFault } from '../errors.js';
import type { EventStream, Frame, Listener, ListenRequest, Reply } from '../transport.js';
import { StrayLines } from './decode.js';

/** Past this, a timer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One wait for an endpoint, settled by whatever comes first. */
export class Wait<T> {
  #resolve!: (value: T) => void;
  #reject!: (fault: unknown) => void;
  #cleanups: (() => void)[] | undefined = [];
  readonly promise = new Promise<T>((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  /** `circumstances` is added to the message of a time-out. */
  constructor(timeoutMs: number, circumstances: () => string = () => '') {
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

  /** Settles as `work` does, unless something else comes first. */
  for(work: Promise<T>): Promise<T> {
    work.then(this.resolve.bind(this), this.reject.bind(this));
    return this.promise;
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

/** One connection that carries replies and notifications alike. */
export abstract class Connection {
  protected readonly strays = new StrayLines();
  /** Why it has ended. */
  protected gone: TransportFault | undefined;
  readonly #taps = new Set<(message: Json) => void>();
  readonly #waits = new Set<Wait<Reply>>();

  async listen(_request: ListenRequest, onNotification: Listener): Promise<EventStream> {
    if (this.gone) throw this.gone;
    return { close: this.tap((message) => onNotification({ message })) };
  }

  strayLines(): string[] {
    return this.strays.list();
  }

  /** Hears each notification, until the returned function is called. */
  protected tap(listener: (message: Json) => void): () => void {
    this.#taps.add(listener);
    return () => void this.#taps.delete(listener);
  }

  /** Hands what came unasked to all who listen. False if it is no notification. */
  protected hear(message: Json | undefined, source: Buffer | string): boolean {
    if (!this.strays.admits(message, source)) return false;
    for (const tap of this.gone ? [] : this.#taps) tap(message);
    return true;
  }

  protected awaitReply({ timeoutMs, giveUp }: Frame, circumstances?: () => string): Wait<Reply> {
    const wait = new Wait<Reply>(timeoutMs, circumstances);
    const stop = (): void => wait.resolve({ text: '' });
    this.#waits.add(wait);
    giveUp?.addEventListener('abort', stop);
    wait.onEnd(() => {
      this.#waits.delete(wait);
      giveUp?.removeEventListener('abort', stop);
    });
    if (giveUp?.aborted) stop();
    return wait;
  }

  protected rejectAll(fault: TransportFault): void {
    for (const wait of this.#waits) wait.reject(fault);
  }

  protected end(fault: TransportFault): void {
    this.gone ??= fault;
    this.rejectAll(this.gone);
  }
}
