import type { SuiteTable, TestOutcome } from '../schemas/result.js';
import { type Outcomes, outcomesById } from './explain-outcome.js';
import { coverageView } from './html/coverage-view.js';
import { overview, partialOverview } from './html/overview.js';
import { renderPage } from './html/page.js';
import { capViews, filterViews, ownerViews, type Sentences, testViews } from './html/test-view.js';
import type { StoredEntry, StoredReport } from './report.js';
import { levelledEntries } from './report-rules.js';

export type PageSources = {
  table: SuiteTable;
  /** From the run itself: failures with their places, remedies, requests and replies. */
  outcomes?: readonly TestOutcome[];
  /** What each test asserts, by id, for where no outcome says. */
  sentences?: Sentences;
  /** What a partial run remarked on; a report has these among its limitations. */
  notices?: readonly string[];
};

function wholeRun(stored: StoredReport, table: SuiteTable, outcomes: Outcomes): { entries: readonly StoredEntry[] } {
  const report = { ...stored, tests: levelledEntries(stored, table) };
  const views = { caps: capViews(report, outcomes), coverage: coverageView(report, table), partial: false };
  return { ...overview(report), ...views, entries: report.tests };
}

function partialRun({ outcomes = [], notices = [] }: PageSources): { entries: readonly StoredEntry[] } {
  const entries = outcomes.map(({ entry }) => entry);
  const views = { caps: [], coverage: false, partial: true };
  return { ...partialOverview(entries, notices), ...views, entries };
}

/** One page that needs no other file, runs no script and may load nothing. A partial run has no report. */
export function renderHtml(report: StoredReport | undefined, sources: PageSources): string {
  const { table, outcomes, sentences = {} } = sources;
  const byId = outcomesById(outcomes);
  const { entries, ...views } = report ? wholeRun(report, table, byId) : partialRun(sources);
  const tests = testViews(entries, table, byId, sentences);
  return renderPage('report.hbs', ['page.css', 'tests.css'], undefined, {
    ...views,
    filters: filterViews(tests),
    owners: ownerViews(entries, table, byId),
    tests,
  });
}
