import { LEVELS, type SuiteTable, type TestOutcome } from '../../schemas/result.js';
import { byCause, byOwner, WHOSE, whoseFailure } from '../by-cause.js';
import { explainCap, failureText, groundsOf, type Outcomes } from '../explain-outcome.js';
import { cappingTests } from '../levels.js';
import { PAST_TENSE } from '../limitations.js';
import type { StoredEntry, StoredReport } from '../report.js';
import { safeText } from '../terminal/safe-text.js';
import { type ExchangeView, exchangeViews } from './exchange-view.js';

export type Sentences = Readonly<Record<string, readonly string[]>>;

type Explanation = { reasons: string[]; remedies: string[] };
type CapView = Explanation & Record<'id' | 'name' | 'status' | 'outcome', string>;
type SentenceView = Record<'text' | 'tone' | 'sign' | 'state', string>;
type TestView = Explanation &
  Record<'id' | 'name' | 'status' | 'level' | 'weight' | 'failure' | 'facts' | 'omitted', string> & {
    open: boolean;
    sentences: SentenceView[];
    grounds: ExchangeView[];
    exchanges: ExchangeView[];
  };
type FilterView = { name: string; legend: string; choices: { value: string; label: string; count: number }[] };

const MAX_TEXT = 2000;
const HELD = { tone: 'pass', sign: '✓', state: 'held' };
const BROKEN = { tone: 'fail', sign: '✗', state: 'did not hold' };
const UNRECORDED = { tone: 'idle', sign: '•', state: 'no result recorded' };

const FILTERS = [
  { name: 'status', legend: 'Verdict', all: 'All', values: ['fail', 'warn', 'skip', 'pass'] },
  { name: 'level', legend: 'Level', all: 'Any level', values: LEVELS },
  { name: 'weight', legend: 'Required or optional', all: 'Any kind', values: ['required', 'optional', 'extended'] },
] as const;

/** A test that passed has no use for the sentences of the branches that it did not take. */
function sentenceViews(outcome: TestOutcome | undefined, declared: readonly string[]): SentenceView[] {
  const asserted = outcome?.sentences ?? [];
  const reached = new Set(asserted.map(({ sentence }) => sentence));
  const rest = outcome?.entry.status === 'pass' ? [] : declared.filter((sentence) => !reached.has(sentence));
  return [
    ...asserted.map(({ sentence, held }) => ({ text: safeText(sentence), ...(held ? HELD : BROKEN) })),
    ...rest.map((sentence) => ({ text: safeText(sentence), ...UNRECORDED })),
  ];
}

function explanation(entry: StoredEntry, outcome: TestOutcome | undefined): Explanation & { failure: string } {
  if (entry.status === 'skip') return { ...explainCap(entry, outcome), failure: '' };
  if (entry.status !== 'pass' && outcome?.failures.length) {
    return { reasons: [], remedies: [], failure: failureText(entry, outcome, { colour: false }) };
  }
  return { reasons: entry.detail ? [safeText(entry.detail, MAX_TEXT)] : [], remedies: [], failure: '' };
}

function factsOf({ spec_ref, mhs_code, duration_ms, evidence }: StoredEntry): string {
  const time = duration_ms === undefined ? undefined : `${duration_ms.toFixed(1)}\u00a0ms`;
  const facts = [spec_ref && `Checks ${spec_ref}`, mhs_code, time, evidence?.note];
  return safeText(facts.filter(Boolean).join(' · '), MAX_TEXT);
}

export function testViews(
  entries: readonly StoredEntry[],
  table: SuiteTable,
  outcomes: Outcomes,
  sentences: Sentences,
): TestView[] {
  const extended = new Set(table.tests.filter((test) => test.extended).map((test) => test.id));
  return entries.map((entry): TestView => {
    const { id, status, required = false } = entry;
    const outcome = outcomes.get(id);
    const unrequired = extended.has(id) ? 'extended' : 'optional';
    return {
      id,
      status,
      name: safeText(entry.name ?? '', MAX_TEXT),
      level: entry.level ?? '',
      weight: required ? 'required' : unrequired,
      open: status === 'fail' || (required && status !== 'pass'),
      facts: factsOf(entry),
      sentences: sentenceViews(outcome, sentences[id] ?? []),
      ...explanation(entry, outcome),
      grounds: exchangeViews(groundsOf(outcome)).exchanges,
      ...exchangeViews(outcome?.exchanges ?? []),
    };
  });
}

/** The failures and warnings, by whose work they judge, and each cause once. */
export function ownerViews(entries: readonly StoredEntry[], table: SuiteTable, outcomes: Outcomes): object[] {
  const troubled = entries.filter(({ status }) => status === 'fail' || status === 'warn');
  return byOwner(byCause(troubled, outcomes), whoseFailure(table, outcomes)).map(({ about, groups }) => ({
    title: about ? WHOSE[about] : 'Failures',
    causes: groups.map((group) => ({
      status: group[0].status,
      ids: group.map(({ id }) => id),
      detail: safeText(group[0].detail ?? group[0].name ?? '', MAX_TEXT / 4),
    })),
  }));
}

export function capViews(report: StoredReport, outcomes: Outcomes): CapView[] {
  return cappingTests(report.tests, report.level_claimed).map((entry) => ({
    id: entry.id,
    name: safeText(entry.name ?? '', MAX_TEXT),
    status: entry.status,
    outcome: `${PAST_TENSE[entry.status]} at ${entry.level}`,
    ...explainCap(entry, outcomes.get(entry.id)),
  }));
}

/** Only the choices that some test answers to. */
export function filterViews(tests: readonly TestView[]): FilterView[] {
  return FILTERS.map(({ name, legend, all, values }) => {
    const choices = values
      .map((value) => ({ value, label: value, count: tests.filter((test) => test[name] === value).length }))
      .filter(({ count }) => count > 0);
    return { name, legend, choices: [{ value: 'all', label: all, count: tests.length }, ...choices] };
  });
}
