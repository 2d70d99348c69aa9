import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { asObject, type Json } from '../../schemas/json.js';
import { answerIn, isRefusal } from './answer.js';
import type { Patience, Reply } from './transport.js';

export const RATE_EXCEEDED = 'MHS.LIMIT.RATE_EXCEEDED';
const CONNECTION_LIMIT = 'MHS.LIMIT.CONNECTION_LIMIT';
const DEFAULT_WAIT_MS = 1_000;
const URGENT_WAIT_MS = 2_000;
const NARROW_GAP_MS = 10;
const LONGEST_GAP_MS = 5_000;
const WORTH_A_LINE_MS = 2_000;

/** `ofBinding`: it came in a receipt, which speaks for one binding and not for the endpoint. */
type Deferral = { waitMs: number; ofBinding: boolean };

type Sent = { isRpc: boolean; repeatable: boolean; wantsRateRefusal?: boolean };

/** Undefined unless the reply means "not carried out; ask again later". */
export function deferralIn(reply: Reply, { isRpc, repeatable, wantsRateRefusal }: Sent): Deferral | undefined {
  const answer = answerIn('mhs.command', reply);
  const code = isRefusal(answer) ? answer?.mhs_code : undefined;
  const deferred =
    code === RATE_EXCEEDED
      ? !wantsRateRefusal
      : (reply.status === 429 && (code === null || (isRpc && code === CONNECTION_LIMIT))) ||
        (repeatable && isBusy(reply));
  if (!deferred) return undefined;
  const refusal = asObject(answer?.value);
  const inBody = asObject(asObject(refusal.data ?? refusal.error).details).retry_after_ms;
  // The header counts whole seconds, so the body's figure is the finer one.
  const waitMs = typeof inBody === 'number' && inBody >= 0 ? inBody : (retryAfterMs(reply) ?? DEFAULT_WAIT_MS);
  return { waitMs, ofBinding: answer?.outcome === 'rejected' };
}

/** Unlike a 429, this does not promise that nothing was done. */
export function isBusy({ status, headers }: Pick<Reply, 'status' | 'headers'>): boolean {
  return status === 503 && headers?.['retry-after'] !== undefined;
}

/** Seconds, or a date by the server's own clock (RFC 9110 §10.2.3). */
function retryAfterMs({ headers = {} }: Reply): number | undefined {
  const asked = headers['retry-after'] ?? '';
  if (/^\d+$/.test(asked)) return Number(asked) * 1000;
  const waitMs = httpDate(asked) - (httpDate(headers.date ?? '') || Date.now());
  return Number.isNaN(waitMs) ? undefined : Math.max(waitMs, 0);
}

/** Each of its three forms is in GMT, though one does not say so. */
function httpDate(text: string): number {
  return /\d\d:\d\d:\d\d/.test(text) ? Date.parse(text.replace(/( GMT)?$/, ' GMT')) : Number.NaN;
}

/** Full speed until the endpoint objects, since most advertise a rate that they do not enforce. */
export class Pace {
  advertisedPerSecond: Json | undefined;
  private gapMs = 0;
  private nextAt = 0;

  constructor(private readonly run: Patience) {}

  /** Holds back what is sent next. Says why, if this many tries are not worth another. */
  slowDown({ waitMs, ofBinding }: Deferral, tries: number, method: string): string | undefined {
    const seconds = Math.round(waitMs / 1000);
    if (tries > BOUNDS.rateRetries)
      return `it refused ${tries} tries in a row of ${method} as too fast, though we waited between them`;
    if (waitMs > BOUNDS.rateWaitMs)
      return `it refused ${method} for ${seconds} s, longer than the limit of ${BOUNDS.rateWaitMs / 1000} s`;
    if (waitMs >= WORTH_A_LINE_MS) this.run.onProgress?.(`waiting ${seconds} s, as the endpoint asks`);
    this.nextAt = performance.now() + waitMs + 1;
    const rate = this.advertisedPerSecond;
    // A little under the rate, as our clock and the endpoint's differ.
    const advertisedMs = typeof rate === 'number' && rate > 0 ? 1050 / rate : 0;
    // A proxy may allow less, and the gate's reads before each try would then use up all that the wait has earned.
    const widenedMs = tries > 1 && !ofBinding ? Math.min(4 * Math.max(this.gapMs, NARROW_GAP_MS), 1.05 * waitMs) : 0;
    this.gapMs = Math.min(Math.max(this.gapMs, advertisedMs, widenedMs), LONGEST_GAP_MS);
    return undefined;
  }

  /** Undefined when there is nothing to wait for. A stop, and what follows an interrupt, never wait long. */
  turn(isStop = false): Promise<void> | undefined {
    const now = performance.now();
    const waitMs = this.nextAt - now;
    this.nextAt = Math.max(now, this.nextAt) + this.gapMs;
    if (waitMs <= 0) return undefined;
    const { signal } = this.run;
    if (!isStop && !signal?.aborted) return sleep(waitMs, undefined, { signal }).catch(() => undefined);
    if (waitMs > URGENT_WAIT_MS) this.nextAt = now + URGENT_WAIT_MS + this.gapMs;
    return sleep(Math.min(waitMs, URGENT_WAIT_MS));
  }
}
