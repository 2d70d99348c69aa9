import type { TestOutcome } from '../schemas/result.js';
import { explainCap, failureText, type Outcomes, outcomesById } from './explain-outcome.js';
import { levelAwarded } from './levels.js';
import { type StoredEntry, type StoredReport, withStatus } from './report.js';
import { xmlText } from './xml-text.js';

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${xmlText(String(value))}"`)
    .join('');
}

function xmlLines(text: string): string {
  return text.split('\n').map(xmlText).join('\n');
}

function seconds(entries: readonly StoredEntry[]): string {
  return (entries.reduce((sum, entry) => sum + (entry.duration_ms ?? 0), 0) / 1000).toFixed(3);
}

/** JUnit has no warning. That of a required test caps the level, so it must not show green. */
function isFailure(entry: StoredEntry): boolean {
  return entry.status === 'fail' || (entry.status === 'warn' && entry.required === true);
}

function verdictElement(entry: StoredEntry, outcome: TestOutcome | undefined): string {
  if (isFailure(entry)) {
    const facts = attributes({ message: entry.detail ?? entry.status, type: entry.mhs_code ?? entry.status });
    return `<failure${facts}>${xmlLines(failureText(entry, outcome, { colour: false }))}</failure>`;
  }
  if (entry.status === 'skip') {
    const { reasons, remedies } = explainCap(entry, outcome);
    const weight = entry.required ? ['required, so this skip caps the level'] : [];
    return `<skipped${attributes({ message: [...weight, ...reasons, ...remedies].join('; ') })}/>`;
  }
  const detail = entry.status === 'warn' ? `warning: ${entry.detail ?? ''}` : (entry.detail ?? '');
  return `<system-out>${xmlText(detail)}</system-out>`;
}

function testCase(entry: StoredEntry, outcomes: Outcomes): string[] {
  const facts = attributes({
    name: [entry.id, entry.name].filter(Boolean).join(' '),
    classname: ['mhs', entry.level, entry.required ? 'required' : 'optional'].filter(Boolean).join('.'),
    time: seconds([entry]),
  });
  return [`    <testcase${facts}>`, `      ${verdictElement(entry, outcomes.get(entry.id))}`, '    </testcase>'];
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

/** The report as JUnit XML. With the outcomes of its run, a failure also shows its place and values. */
export function renderJunit(report: StoredReport, outcomes?: readonly TestOutcome[]): string {
  const { tests } = report;
  const byId = outcomesById(outcomes);
  const totals = { tests: tests.length, failures: tests.filter(isFailure).length, errors: 0, time: seconds(tests) };
  const suite = {
    name: `MHS ${report.level_claimed} ${report.profile}`,
    ...totals,
    skipped: withStatus(tests, 'skip').length,
    timestamp: report.environment.date,
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'mhs-run', ...totals })}>`,
    `  <testsuite${attributes(suite)}>`,
    '    <properties>',
    ...properties(report),
    '    </properties>',
    ...tests.flatMap((entry) => testCase(entry, byId)),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
