import type { Diagnostic } from '../schemas/diagnostic.js';
import type { Exchange, TestOutcome } from '../schemas/result.js';
import type { StoredEntry } from './report.js';
import { renderDiagnostic } from './terminal/diagnostic.js';
import { renderBriefExchange } from './terminal/exchange.js';
import { safeText } from './terminal/safe-text.js';
import type { Style } from './terminal/style.js';

const SHOWN_FAILURES = 3;
const SHOWN_EXCHANGES = 4;
const SHOWN_REASONS = 5;
const MAX_TEXT = 2000;

export type Outcomes = ReadonlyMap<string, TestOutcome>;

export function outcomesById(outcomes: readonly TestOutcome[] = []): Outcomes {
  return new Map(outcomes.map((outcome) => [outcome.entry.id, outcome]));
}

function firstOf(lines: readonly string[]): string[] {
  const distinct = [...new Set(lines)];
  const shown = distinct.slice(0, SHOWN_REASONS).map((line) => safeText(line, MAX_TEXT));
  return distinct.length > shown.length ? [...shown, `and ${distinct.length - shown.length} more`] : shown;
}

/** An assertion's sentence says what should be, so alone it would read as the opposite of what happened. */
function asReason({ code, message }: Diagnostic): string {
  return code === 'assertion-failed' ? `this did not hold: ${message}` : message;
}

/** The exchanges that the failures shown rest on, in the order in which they were made. */
export function groundsOf(outcome: TestOutcome | undefined): Exchange[] {
  const grounds = new Set(outcome?.failures.slice(0, SHOWN_FAILURES).flatMap(({ exchanges = [] }) => exchanges));
  // A long test drops exchanges from its middle, so the failures' own order stands in for theirs.
  const kept = outcome?.exchanges.filter((exchange) => grounds.has(exchange)) ?? [];
  return kept.length === grounds.size ? kept : [...grounds];
}

/** The same in a few lines: the first, and those just before the failure. */
export function groundsText(outcome: TestOutcome | undefined, style: Style): string[] {
  const blocks = groundsOf(outcome).map((exchange) => renderBriefExchange(exchange, style));
  const excess = blocks.length - SHOWN_EXCHANGES;
  if (excess > 0) blocks.splice(1, excess, [`  … ${excess} more; --html and --trace have them`]);
  return blocks.length > 0 ? ['  it rests on:', ...blocks.flat()] : [];
}

/** The first few failures of a test, then a count. A stored report has only the detail. */
export function failureText(entry: StoredEntry, outcome: TestOutcome | undefined, style: Style): string {
  const failures = outcome?.failures ?? [];
  if (failures.length === 0) return `  ${safeText(entry.detail ?? 'no detail was recorded', MAX_TEXT)}`;
  const shown = failures.slice(0, SHOWN_FAILURES).map((failure) => renderDiagnostic(failure, style));
  const hidden = failures.length - shown.length;
  return [...shown, ...(hidden > 0 ? [`  and ${hidden} more failure${hidden === 1 ? '' : 's'}`] : [])].join('\n');
}

/** Why a required test did not pass, and what would let it. */
export function explainCap(entry: StoredEntry, outcome?: TestOutcome): { reasons: string[]; remedies: string[] } {
  const skipped = entry.status === 'skip';
  const skips = skipped ? (outcome?.skips ?? []) : [];
  const reasons = skipped ? skips.map((skip) => skip.reason) : (outcome?.failures ?? []).map(asReason);
  return {
    reasons: firstOf(reasons.length > 0 ? reasons : [entry.detail ?? 'no reason was recorded']),
    remedies: firstOf(skips.flatMap((skip) => skip.remedy ?? [])),
  };
}
