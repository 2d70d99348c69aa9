import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { asObject, type Json } from '../../schemas/json.js';
import { type Answer, isRefusal } from './answer.js';

export const RATE_EXCEEDED = 'MHS.LIMIT.RATE_EXCEEDED';
const DEFAULT_WAIT_MS = 1_000;

export function isRateRefusal(answer: Answer | undefined): answer is Answer {
  return isRefusal(answer) && answer?.mhs_code === RATE_EXCEEDED;
}

/** Full speed until the endpoint objects, since most advertise a rate that they do not enforce. */
export class Pace {
  advertisedPerSecond: Json | undefined;
  private gapMs = 0;
  private nextAt = 0;

  slowDown({ value }: Answer): void {
    const refusal = asObject(value);
    const asked = asObject(asObject(refusal.data ?? refusal.error).details).retry_after_ms;
    const waitMs = typeof asked === 'number' && asked >= 0 ? asked : DEFAULT_WAIT_MS;
    this.nextAt = performance.now() + Math.min(waitMs + 1, BOUNDS.rateWaitMs);
    const rate = this.advertisedPerSecond;
    // A little under the rate, as our clock and the endpoint's differ.
    if (typeof rate === 'number' && rate > 0) this.gapMs = Math.min(1050 / rate, BOUNDS.rateWaitMs);
  }

  /** Undefined when there is nothing to wait for. */
  turn(): Promise<void> | undefined {
    const now = performance.now();
    const waitMs = this.nextAt - now;
    this.nextAt = Math.max(now, this.nextAt) + this.gapMs;
    return waitMs > 0 ? sleep(waitMs) : undefined;
  }
}
