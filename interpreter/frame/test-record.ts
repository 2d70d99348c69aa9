import type { TestOutcome, Verdict } from '../../schemas/result.js';
import type { Fault } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import { Grounds, withClues } from './grounds.js';

const MAX_FAILURES = 50;

/** Unwinds a test whose reason for ending is already in its record. */
export class TestEnded extends Error {}

/** What one test has found so far. */
export class TestRecord {
  readonly failures: Fault[] = [];
  readonly warnings: Fault[] = [];
  readonly skips: TestOutcome['skips'] = [];
  readonly notes = new Set<string>();
  /** The written assertions that did not hold. */
  readonly refuted = new Set<Node>();
  readonly sentences = new Map<string, boolean>();
  readonly grounds = new Grounds();
  /** The devices that it read `at_rest` without waiting. */
  readonly presumedAtRest = new Set<string>();
  /** The code of the first failure that has one. */
  failureCode: string | undefined;

  asserted(sentence: string, held: boolean): void {
    this.sentences.set(sentence, held && this.sentences.get(sentence) !== false);
  }

  fail(fault: Fault, code?: string | null): void {
    if (this.failures.length < MAX_FAILURES) this.failures.push(withClues(fault, this.grounds));
    this.failureCode ??= code ?? undefined;
  }

  /** What failed is not the endpoint's doing, so the test has shown nothing. */
  excuse(skip: TestOutcome['skips'][number]): void {
    this.failures.length = 0;
    this.skips.unshift(skip);
  }

  warn(fault: Fault): void {
    if (this.warnings.length < MAX_FAILURES) this.warnings.push(withClues(fault, this.grounds));
  }

  get verdict(): Verdict {
    if (this.failures.length > 0) return 'fail';
    if (this.skips.length > 0 || this.sentences.size === 0) return 'skip';
    return this.warnings.length > 0 ? 'warn' : 'pass';
  }
}
