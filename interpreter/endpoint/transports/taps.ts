import type { Json } from '../../../schemas/json.js';
import type { EventStream, Notification } from '../transport.js';

/** Those who listen to a connection that carries replies and notifications alike. */
export class Taps {
  readonly #taps = new Set<{ onNotification: (notification: Notification) => void }>();

  open(onNotification: (notification: Notification) => void): EventStream {
    const tap = { onNotification };
    this.#taps.add(tap);
    return { close: (): void => void this.#taps.delete(tap) };
  }

  deliver(message: Json): void {
    for (const tap of this.#taps) tap.onNotification({ message });
  }

  closeAll(): void {
    this.#taps.clear();
  }
}
