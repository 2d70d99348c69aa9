import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import { packageFile } from '../schemas/package-file.js';
import type { SuiteTable, TestOutcome } from '../schemas/result.js';
import { outcomesById } from './explain-outcome.js';
import { coverageView } from './html/coverage-view.js';
import { overview } from './html/overview.js';
import { capViews, filterViews, type Sentences, testViews } from './html/test-view.js';
import type { StoredReport } from './report.js';
import { levelledEntries } from './report-rules.js';

export type PageSources = {
  table: SuiteTable;
  /** From the run itself: failures with their places, remedies, requests and replies. */
  outcomes?: readonly TestOutcome[];
  /** What each test asserts, by id, for where no outcome says. */
  sentences?: Sentences;
};

/** With the line ends that a browser's parser makes, since the policy names the style by its hash. */
function template(name: string): string {
  return readFileSync(packageFile('reports', 'templates', name), 'utf8').replaceAll('\r\n', '\n');
}

/** One page that needs no other file, runs no script and may load nothing. */
export function renderHtml(stored: StoredReport, { table, outcomes, sentences = {} }: PageSources): string {
  const report = { ...stored, tests: levelledEntries(stored, table) };
  const byId = outcomesById(outcomes);
  const css = `${template('page.css')}\n${template('tests.css')}`;
  const tests = testViews(report.tests, table, byId, sentences);
  return Handlebars.compile(template('report.hbs'), { strict: true })({
    ...overview(report),
    css,
    styleHash: `sha256-${createHash('sha256').update(css).digest('base64')}`,
    caps: capViews(report, byId),
    filters: filterViews(tests),
    tests,
    coverage: coverageView(report, table),
  });
}
