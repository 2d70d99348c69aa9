import { compareText } from '../schemas/json.js';
import type { Level, TestEntry, Verdict } from '../schemas/result.js';
import { cappingTests, NO_LEVEL } from './levels.js';
import { idsOf, withStatus } from './report.js';

export const PAST_TENSE: Record<Verdict, string> = { pass: 'passed', fail: 'failed', skip: 'skipped', warn: 'warned' };

function listed(heading: string, entries: readonly TestEntry[]): string[] {
  if (entries.length === 0) return [];
  return [`${heading} ${idsOf(entries.toSorted((a, b) => compareText(a.id, b.id)))}`];
}

/** What the verdicts leave open, gravest first. */
export function verdictLimitations(entries: readonly TestEntry[], claim: Level): string[] {
  const optional = entries.filter((entry) => !entry.required);
  const floor = 'level_achieved is CL0 only because the format has nothing lower. Required CL0 tests not passed:';
  return [
    ...listed(`${NO_LEVEL} ${floor}`, cappingTests(entries, 'CL0')),
    ...cappingTests(entries, claim).map(
      ({ id, status, level }) => `${id} ${PAST_TENSE[status]}, and ${level} requires it to pass`,
    ),
    ...listed('optional tests that failed, with no effect on the level:', withStatus(optional, 'fail')),
    ...listed('optional tests that warned, with no effect on the level:', withStatus(optional, 'warn')),
    ...listed('skipped tests:', withStatus(entries, 'skip')),
  ];
}
