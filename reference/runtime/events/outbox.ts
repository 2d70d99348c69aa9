import type { EventStream } from '../types.js';
import { BUFFERED_EVENTS, type Delivery, type Subscription } from './subscription.js';

/** The subscriptions that share a way to their client. Events stay in their bounded buffers until they are taken. */
export class Outbox {
  readonly #ready = new Set<Subscription>();
  readonly #listeners = new Set<() => void>();
  /** What streams were given last, for one that reconnects. */
  readonly #sent: Delivery[] = [];
  #ended = false;

  markReady(subscription: Subscription): void {
    this.#ready.add(subscription);
    for (const listener of [...this.#listeners]) listener();
  }

  listen(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Takes from each subscription in turn. */
  take(only?: Subscription): Delivery | undefined {
    for (const subscription of only ? [only] : this.#ready) {
      this.#ready.delete(subscription);
      const delivery = subscription.take();
      if (delivery === undefined) continue;
      this.#ready.add(subscription);
      return delivery;
    }
    return undefined;
  }

  end(): void {
    this.#ended = true;
    for (const listener of [...this.#listeners]) listener();
    this.#listeners.clear();
  }

  /** `last` is the last event that the reader saw on an earlier stream. */
  stream(only?: Subscription, last?: { subscription: Subscription; seq: number }): EventStream {
    const resent = (last ? this.#sentAfter(last) : []).filter(({ subscription }) => !only || subscription === only);
    let open = true;
    let waiting: (() => void)[] = [];
    const wake = (): void => {
      for (const resume of waiting) resume();
      waiting = [];
    };
    this.listen(wake);
    return {
      next: async () => {
        while (open && !this.#ended) {
          const delivery = resent.shift() ?? this.#remember(this.take(only));
          if (delivery === undefined) await new Promise<void>((resume) => waiting.push(resume));
          else if (!delivery.subscription.closed) return { id: delivery.id, frame: delivery.frame };
        }
        return undefined;
      },
      close: () => {
        open = false;
        this.#listeners.delete(wake);
        wake();
      },
    };
  }

  #remember(delivery: Delivery | undefined): Delivery | undefined {
    if (delivery && this.#sent.push(delivery) > BUFFERED_EVENTS) {
      const forgotten = this.#sent.shift();
      if (forgotten) this.#forgotten.set(forgotten.subscription, forgotten.seq);
    }
    return delivery;
  }

  /** The last event of each subscription that can no longer be sent again. */
  readonly #forgotten = new WeakMap<Subscription, number>();

  #sentAfter({ subscription, seq }: { subscription: Subscription; seq: number }): Delivery[] {
    const position = this.#sent.findIndex((sent) => sent.subscription === subscription && sent.seq === seq);
    if (position >= 0) return this.#sent.slice(position + 1);
    const lostUpTo = this.#forgotten.get(subscription) ?? 0;
    const kept = this.#sent.filter((sent) => sent.subscription === subscription && sent.seq > seq);
    return lostUpTo > seq ? [subscription.gapEvent(seq + 1, lostUpTo), ...kept] : kept;
  }
}
