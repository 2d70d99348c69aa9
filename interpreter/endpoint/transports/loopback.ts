import type { Channel, Endpoint } from '../../../schemas/bridge.js';
import { messageOf } from '../../../schemas/input-file.js';
import { closedFault, TransportFault, Withheld } from '../errors.js';
import type { Frame, Reply, Transport } from '../transport.js';
import { Connection } from './connection.js';
import { decode, decodeEvent, excerpt, requireAnswer } from './decode.js';

/** A line to an endpoint in this process. Messages pass as JSON text, so neither side shares an object. */
export class Loopback extends Connection implements Transport {
  readonly kind = 'in-process';
  readonly #channel: Channel;

  constructor(endpoint: Pick<Endpoint, 'connect'>) {
    super();
    this.#channel = endpoint.connect((frame) => void this.hear(decodeEvent(String(frame)), String(frame)));
  }

  exchange(frame: Frame): Promise<Reply> {
    return this.gone ? Promise.reject(this.gone) : this.awaitReply(frame).for(this.#send(frame));
  }

  /** Closes this line. The endpoint stays open for whoever made it. */
  async close(): Promise<void> {
    if (this.gone) return;
    this.end(closedFault());
    this.#channel.close();
  }

  async #send(frame: Frame): Promise<Reply> {
    try {
      return requireAnswer(frame, decode(String((await this.#channel.send(frame.body)) ?? '')));
    } catch (error) {
      // A channel to a host process has faults of its own, and may decline a frame.
      if (error instanceof TransportFault || error instanceof Withheld) throw error;
      throw new TransportFault('garbled', `the endpoint threw: ${excerpt(messageOf(error))}`);
    }
  }
}
