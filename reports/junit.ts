import type { About, Level, SuiteTable, TestOutcome } from '../schemas/result.js';
import { whoseFailure } from './by-cause.js';
import { explainCap, failureText, groundsText, type Outcomes, outcomesById } from './explain-outcome.js';
import { attributes, failure, junitDocument, xmlLines } from './junit-xml.js';
import { cappingTests, levelAwarded } from './levels.js';
import type { StoredEntry, StoredReport } from './report.js';
import { xmlText } from './xml-text.js';

function seconds(entries: readonly StoredEntry[]): string {
  return (entries.reduce((sum, entry) => sum + (entry.duration_ms ?? 0), 0) / 1000).toFixed(3);
}

/** JUnit has no warning. That of a required test caps the level, so it must not show green. */
function isFailure(entry: StoredEntry): boolean {
  return entry.status === 'fail' || (entry.status === 'warn' && entry.required === true);
}

function verdictElement(entry: StoredEntry, outcome: TestOutcome | undefined, caps: boolean): string {
  if (isFailure(entry)) {
    const facts = attributes({ message: entry.detail ?? entry.status, type: entry.mhs_code ?? entry.status });
    const lines = [failureText(entry, outcome, { colour: false }), ...groundsText(outcome, { colour: false })];
    return `<failure${facts}>${xmlLines(lines.join('\n'))}</failure>`;
  }
  if (entry.status === 'skip') {
    const { reasons, remedies } = explainCap(entry, outcome);
    const weight = entry.required ? ['required, so this skip caps the level'] : [];
    const message = [...weight, ...reasons, ...remedies].join('; ');
    return caps ? failure('skip', message) : `<skipped${attributes({ message })}/>`;
  }
  const detail = entry.status === 'warn' ? `warning: ${entry.detail ?? ''}` : (entry.detail ?? '');
  return `<system-out>${xmlText(detail)}</system-out>`;
}

function testCase(entry: StoredEntry, outcomes: Outcomes, caps: boolean, about: About | undefined): string[] {
  const facts = attributes({
    name: [entry.id, entry.name].filter(Boolean).join(' '),
    classname: ['mhs', about, entry.level, entry.required ? 'required' : 'optional'].filter(Boolean).join('.'),
    time: seconds([entry]),
  });
  return [`    <testcase${facts}>`, `      ${verdictElement(entry, outcomes.get(entry.id), caps)}`, '    </testcase>'];
}

function properties(report: StoredReport): string[] {
  const facts: [string, string][] = [
    ['subject', report.subject.id],
    ['profile', report.profile],
    ['suite_version', report.suite_version],
    ['level_claimed', report.level_claimed],
    ['level_awarded', levelAwarded(report) ?? 'none'],
    ['report_digest', report.report_digest],
    ...report.disclaimers.map(({ id, text }): [string, string] => [id, text]),
  ];
  return facts.map(([name, value]) => `      <property${attributes({ name, value })}/>`);
}

/** What no single test says, as a test case of its own: CI shows nothing else. */
function runCase(verdict: string): string[] {
  return [
    '    <testcase name="the run passes" classname="mhs.run" time="0.000">',
    `      ${verdict}`,
    '    </testcase>',
  ];
}

/**
 * The report as JUnit XML. With the outcomes of its run, a failure also shows its place and values. A skip that keeps
 * the run below `requireLevel` is a failure, and so are the `objections` that make its exit code other than 0.
 */
export function renderJunit(
  report: StoredReport,
  outcomes?: readonly TestOutcome[],
  {
    objections = [],
    requireLevel,
    table,
  }: { objections?: readonly string[]; requireLevel?: Level; table?: SuiteTable } = {},
): string {
  const { tests } = report;
  const byId = outcomesById(outcomes);
  // As declared, so that a CI knows a case by the same name in every run.
  const whose = whoseFailure(table, new Map());
  const caps = new Set(cappingTests(tests, requireLevel ?? report.level_claimed));
  const objects = Number(objections.length > 0);
  const failures = tests.filter((entry) => isFailure(entry) || caps.has(entry)).length + objects;
  const skipped = tests.filter((entry) => entry.status === 'skip' && !caps.has(entry)).length;
  return junitDocument(
    `MHS ${report.level_claimed} ${report.profile}`,
    { tests: tests.length + objects, failures, errors: 0, time: seconds(tests) },
    { skipped, timestamp: report.environment.date },
    [
      '    <properties>',
      ...properties(report),
      '    </properties>',
      ...tests.flatMap((entry) => testCase(entry, byId, caps.has(entry), whose(entry))),
      ...(objects ? runCase(failure('gate', objections.join('\n'))) : []),
    ],
  );
}

/** For a run that has no report, or none yet. */
export function renderUnfinishedJunit(reason: string): string {
  const totals = { tests: 1, failures: 0, errors: 1, time: seconds([]) };
  return junitDocument('MHS', totals, { skipped: 0 }, runCase(failure('no report', reason, 'error')));
}
