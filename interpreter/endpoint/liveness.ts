import { BOUNDS } from '../../schemas/bounds.js';
import { TransportFault } from './transport.js';

/** A request that was not sent, since an earlier one showed that no answer would come. */
export class GivenUp extends TransportFault {
  constructor(message: string) {
    super('gone', message);
  }
}

/** Remembers that an endpoint, or one of its methods, has stopped answering, so that nobody waits for it again. */
export class Liveness {
  private gone: string | undefined;
  private readonly silences = new Map<string, number>();

  /** `ping` rejects when the endpoint does not answer a greeting. */
  constructor(private readonly ping: () => Promise<unknown>) {}

  get whyGone(): string | undefined {
    return this.gone;
  }

  /** The first cause is kept, unless a later one `overrides` it. */
  end(why: string, overrides = false): void {
    if (overrides || !this.gone) this.gone = why;
  }

  require(method: string): void {
    if (this.gone) throw new GivenUp(`the endpoint no longer answers: ${this.gone}`);
    // A stop is always worth trying.
    if (method !== 'mhs.safety.estop' && (this.silences.get(method) ?? 0) >= BOUNDS.silences) {
      throw new GivenUp(`the endpoint has stopped answering ${method}: it timed out ${BOUNDS.silences} times in a row`);
    }
  }

  answered(method: string): void {
    this.silences.delete(method);
  }

  async failed(method: string, fault: TransportFault): Promise<void> {
    if (fault.kind === 'garbled') return;
    if (fault.kind === 'timeout') this.silences.set(method, (this.silences.get(method) ?? 0) + 1);
    if (method === 'mhs.hello') return this.end(fault.message);
    await this.ping().catch(() => this.end(fault.message));
  }
}
