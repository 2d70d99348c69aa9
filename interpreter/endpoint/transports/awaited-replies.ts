import { asObject, type Json } from '../../../schemas/json.js';
import type { Frame, Reply } from '../transport.js';
import { isResponse } from './decode.js';
import type { Wait } from './wait.js';

type Waiter = { frame: Frame; wait: Wait<Reply> };

/** Pairs replies with frames on a connection where they may come in any order, or after we stopped waiting. */
export class AwaitedReplies {
  readonly #waiters = new Set<Waiter>();
  /** How many replies are still to come for each id that nobody waits for any more. */
  readonly #overdue = new Map<unknown, number>();

  add(waiter: Waiter): void {
    this.#waiters.add(waiter);
    waiter.wait.onEnd(() => {
      const { id } = waiter.frame;
      if (this.#waiters.delete(waiter) && id !== undefined) this.#overdue.set(id, (this.#overdue.get(id) ?? 0) + 1);
    });
  }

  /** Who gets this reply. One with an unknown id falls to the only request that waits, which may refuse it. */
  claim(message: Json): Waiter | 'late' | undefined {
    const { id } = asObject(message);
    const overdue = this.#overdue.get(id);
    if (overdue) {
      if (overdue > 1) this.#overdue.set(id, overdue - 1);
      else this.#overdue.delete(id);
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

  rejectAll(fault: Error): void {
    for (const { wait } of this.#waiters) wait.reject(fault);
  }
}
