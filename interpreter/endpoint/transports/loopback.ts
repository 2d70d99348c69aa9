import type { Channel, Endpoint } from '../../../schemas/bridge.js';
import { messageOf } from '../../../schemas/input-file.js';
import { Withheld } from '../gate/withheld.js';
import {
  type EventStream,
  type Frame,
  type ListenRequest,
  type Notification,
  type Reply,
  type Transport,
  TransportFault,
} from '../transport.js';
import { decode, decodeEvent, requireAnswer } from './decode.js';
import { excerpt, StrayLines } from './quoting.js';
import { Taps } from './taps.js';
import { closedFault, type Wait, waitForReply } from './wait.js';

/** A line to an endpoint in this process. Messages pass as JSON text, so neither side shares an object. */
export class Loopback implements Transport {
  readonly kind = 'in-process';
  readonly #channel: Channel;
  readonly #taps = new Taps();
  readonly #strays = new StrayLines();
  readonly #waits = new Set<Wait<Reply>>();
  #closed = false;

  constructor(endpoint: Pick<Endpoint, 'connect'>) {
    this.#channel = endpoint.connect((frame) => {
      const message = decodeEvent(String(frame));
      if (this.#strays.admits(message, String(frame))) this.#taps.deliver(message);
    });
  }

  exchange(frame: Frame): Promise<Reply> {
    if (this.#closed) return Promise.reject(closedFault());
    const wait = waitForReply(frame);
    this.#waits.add(wait);
    wait.onEnd(() => this.#waits.delete(wait));
    this.#send(frame.body).then(
      (text) => wait.settle(() => requireAnswer(frame, decode(text))),
      (error) => wait.reject(faultOf(error)),
    );
    return wait.promise;
  }

  async listen(_request: ListenRequest, onNotification: (notification: Notification) => void): Promise<EventStream> {
    if (this.#closed) throw closedFault();
    return this.#taps.open(onNotification);
  }

  strayLines(): string[] {
    return this.#strays.list();
  }

  /** Closes this line. The endpoint stays open for whoever made it. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    for (const wait of this.#waits) wait.reject(closedFault());
    this.#taps.closeAll();
    this.#channel.close();
  }

  async #send(body: string): Promise<string> {
    return String((await this.#channel.send(body)) ?? '');
  }
}

/** A channel to a host process has faults of its own, and may decline a frame. */
function faultOf(error: unknown): Error {
  if (error instanceof TransportFault || error instanceof Withheld) return error;
  return new TransportFault('garbled', `the endpoint threw: ${excerpt(messageOf(error))}`);
}
