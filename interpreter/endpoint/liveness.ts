import { BOUNDS } from '../../schemas/bounds.js';
import { GivenUp, type TransportFault } from './errors.js';

/** Remembers that an endpoint, or one of its methods, has stopped answering, so that nobody waits for it again. */
export class Liveness {
  whyGone: string | undefined;
  private readonly silences = new Map<string, number>();
  private readonly givenUp = new Map<string, string>();

  /** `ping` rejects when the endpoint does not answer a greeting. */
  constructor(private readonly ping: () => Promise<unknown>) {}

  /** The first cause is kept, unless a later one `overrides` it. */
  end(why: string, overrides = false): void {
    if (overrides || !this.whyGone) this.whyGone = why;
  }

  /** What makes a machine safe is worth another wait. */
  revive(): void {
    this.whyGone = undefined;
    this.givenUp.clear();
  }

  require(method: string): void {
    if (this.whyGone) throw new GivenUp('gone', `the endpoint no longer answers: ${this.whyGone}`);
    const why = this.givenUp.get(method);
    if (why) throw new GivenUp('gone', `the endpoint has stopped answering ${method}: ${why}`);
  }

  giveUpOn(method: string, why: string): void {
    // A stop is always worth trying.
    if (method !== 'mhs.safety.estop') this.givenUp.set(method, why);
  }

  answered(method: string): void {
    this.silences.delete(method);
    this.givenUp.delete(method);
  }

  async failed(method: string, fault: TransportFault): Promise<void> {
    if (fault.kind === 'garbled') return;
    if (fault.kind === 'timeout') this.silences.set(method, (this.silences.get(method) ?? 0) + 1);
    if (this.silences.get(method) === BOUNDS.silences)
      this.giveUpOn(method, `it timed out ${BOUNDS.silences} times in a row`);
    if (method === 'mhs.hello') return this.end(fault.message);
    await this.ping().catch(() => this.end(fault.message));
  }
}
