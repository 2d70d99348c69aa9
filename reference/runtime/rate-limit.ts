import { MhsError } from './errors.js';

/** A token bucket. */
export class RateLimit {
  #tokens: number;
  #filledAt = performance.now();

  constructor(
    private readonly perSecond: number,
    private readonly burst: number = Math.max(perSecond, 1),
  ) {
    this.#tokens = burst;
  }

  take(): void {
    const now = performance.now();
    this.#tokens = Math.min(this.burst, this.#tokens + ((now - this.#filledAt) * this.perSecond) / 1000);
    this.#filledAt = now;
    if (this.#tokens < 1) {
      const wait = Math.ceil(((1 - this.#tokens) * 1000) / this.perSecond);
      throw new MhsError('MHS.LIMIT.RATE_EXCEEDED', `more than ${this.perSecond} requests a second`, {
        retryable: true,
        details: { retry_after_ms: wait, max_rate_per_s: this.perSecond },
      });
    }
    this.#tokens -= 1;
  }
}
