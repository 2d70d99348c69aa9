import type { Exchange, TestOutcome, Verdict } from '../../schemas/result.js';
import type { Fault } from '../compile/fault.js';

const MAX_FAILURES = 50;
const MAX_EXCHANGES = 200;

/** Unwinds a test whose reason for ending is already in its record. */
export class TestEnded extends Error {}

/** What one test has found so far. */
export class TestRecord {
  readonly failures: Fault[] = [];
  readonly warnings: Fault[] = [];
  readonly skips: TestOutcome['skips'] = [];
  readonly notes = new Set<string>();
  readonly sentences = new Map<string, boolean>();
  readonly exchanges: Exchange[] = [];
  /** The code of the first failure that has one. */
  failureCode: string | undefined;

  asserted(sentence: string, held: boolean): void {
    this.sentences.set(sentence, held && this.sentences.get(sentence) !== false);
  }

  fail(fault: Fault, code?: string | null): void {
    if (this.failures.length < MAX_FAILURES) this.failures.push(fault);
    this.failureCode ??= code ?? undefined;
  }

  /** The first few and the latest, as those before a failure tell the most. */
  exchanged(exchange: Exchange): void {
    if (this.exchanges.length === MAX_EXCHANGES) this.exchanges.splice(MAX_EXCHANGES / 2, 1);
    this.exchanges.push(exchange);
  }

  get verdict(): Verdict {
    if (this.failures.length > 0) return 'fail';
    if (this.skips.length > 0 || this.sentences.size === 0) return 'skip';
    return this.warnings.length > 0 ? 'warn' : 'pass';
  }
}
