import type { Level, SuiteTable, TestEntry, TestOutcome } from '../../schemas/result.js';
import { LEVEL_NAMES } from '../../schemas/result.js';
import { type Alike, byCause, byOwner, WHOSE, whoseFailure } from '../by-cause.js';
import { explainCap, failureText, groundsText, type Outcomes, outcomesById } from '../explain-outcome.js';
import { cappingTests, ladder, levelAwarded, type Rung, reachesLevel } from '../levels.js';
import { PAST_TENSE } from '../limitations.js';
import { type Report, withStatus } from '../report.js';
import { safeText } from './safe-text.js';
import { palette, type Style, verdictWord } from './style.js';

type Summary = {
  /** Absent for a partial run, which awards no level. */
  report?: Report;
  /** It says whose work each test judges. */
  table?: SuiteTable;
  outcomes: readonly TestOutcome[];
  /** The claim, if not given. */
  requireLevel?: Level;
  /** The command that runs one test alone. */
  rerun: (id: string) => string;
  notices: readonly string[];
};

export const NOT_CERTIFIED = 'This is a test of behaviour, not a safety certification (MHS.SAFETY.NOT_CERTIFIED).';

const RUNG_COLOURS = {
  reached: 'green',
  stopped: 'red',
  'held back': 'yellow',
  'not claimed': 'dim',
  'no required test': 'dim',
} as const;

function likewise(others: readonly TestEntry[], indent: string): string[] {
  const ids = others.map(({ id }) => id).join(', ');
  return others.length > 0 ? [`${indent}likewise: ${safeText(ids)}`] : [];
}

function failureBlock(
  [entry, ...others]: Alike<TestEntry>,
  outcomes: Outcomes,
  rerun: Summary['rerun'],
  style: Style,
): string[] {
  const paint = palette(style);
  const optional = entry.required ? '' : paint.dim(' (optional)');
  return [
    `${verdictWord(entry.status, style)} ${entry.id}  ${safeText(entry.name)}${optional}`,
    failureText(entry, outcomes.get(entry.id), style),
    ...groundsText(outcomes.get(entry.id), style),
    `  ${paint.dim('run it alone:')} ${safeText(rerun(entry.id))}`,
    ...likewise(others, '  '),
  ];
}

function rungLine({ level, state, required, passed }: Rung, style: Style): string {
  const name = `  ${level} ${LEVEL_NAMES[level].padEnd(12)}`;
  const painted = (text: string): string => palette(style)[RUNG_COLOURS[state]](text);
  if (required === 0) return `${name}  ${painted(state)}`;
  return `${name}  ${painted(state.padEnd(9))}  ${passed} of ${required} required passed`;
}

function capLines([entry, ...others]: Alike<TestEntry>, outcomes: Outcomes, style: Style): string[] {
  const { reasons, remedies } = explainCap(entry, outcomes.get(entry.id));
  const fallback =
    entry.status === 'skip'
      ? `${entry.level} needs an endpoint on which this test can run`
      : `mend what the ${entry.status === 'fail' ? 'failure' : 'warning'} above shows`;
  const lift = palette(style).cyan('to lift it:');
  return [
    `  ${entry.id} (${entry.level}) ${PAST_TENSE[entry.status]}  ${safeText(entry.name)}`,
    ...reasons.map((reason) => `    why: ${reason}`),
    ...(remedies.length > 0 ? remedies : [fallback]).map((remedy) => `    ${lift} ${remedy}`),
    ...likewise(others, '    '),
  ];
}

export function tally(entries: readonly TestEntry[]): string {
  const counts = (['pass', 'fail', 'warn', 'skip'] as const)
    .map((status) => ({ status, count: withStatus(entries, status).length }))
    .filter(({ status, count }) => count > 0 || status !== 'warn')
    .map(({ status, count }) => `${count} ${PAST_TENSE[status]}`);
  return `${entries.length} test${entries.length === 1 ? '' : 's'}: ${counts.join(', ')}`;
}

function awardLines(report: Report, required: Level, style: Style): string[] {
  const paint = palette(style);
  const met = reachesLevel(report, required);
  const achieved = paint.bold(paint[met ? 'green' : 'red'](`achieved=${levelAwarded(report) ?? 'none'}`));
  return [
    `${achieved} claimed=${report.level_claimed} profile=${report.profile} suite=${report.suite_version}`,
    ...(met ? [] : [`That is below the required level, ${required}.`]),
  ];
}

/** What ends a run. The level comes last, where a terminal leaves it in view. */
export function renderSummary(
  { report, table, outcomes, requireLevel, rerun, notices }: Summary,
  style: Style,
): string {
  const paint = palette(style);
  const byId = outcomesById(outcomes);
  const entries = report?.tests ?? outcomes.map((outcome) => outcome.entry);
  const caps = byCause(cappingTests(entries, report?.level_claimed ?? 'CL4'), byId).flatMap((group) =>
    capLines(group, byId, style),
  );
  const capsHeading = report ? 'What caps the level' : 'Required tests that did not pass';
  const troubled = [...withStatus(entries, 'warn'), ...withStatus(entries, 'fail')];
  const blocks = [
    ...byOwner(byCause(troubled, byId), whoseFailure(table, byId)).flatMap(({ about, groups }) => [
      about ? [paint.bold(`${WHOSE[about]}:`)] : [],
      ...groups.map((group) => failureBlock(group, byId, rerun, style)),
    ]),
    report ? ladder(entries, report.level_claimed).map((rung) => rungLine(rung, style)) : [],
    caps.length > 0 ? [paint.bold(capsHeading), ...caps] : [],
    notices.map((notice) => `${paint.yellow('note:')} ${safeText(notice)}`),
    [
      tally(entries),
      ...(report
        ? awardLines(report, requireLevel ?? report.level_claimed, style)
        : ['This was a partial run, which awards no level.']),
      paint.dim(NOT_CERTIFIED),
    ],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
