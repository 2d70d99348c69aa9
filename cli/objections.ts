import { type Changes, gotWorse, type Verdicts } from '../reports/changes.js';
import { strictFailures } from '../reports/known-failures.js';
import { levelAwarded, reachesLevel } from '../reports/levels.js';
import type { Level } from '../schemas/result.js';

// Each of these gives reasons to exit 5. None changes a verdict.

export function levelObjections({ report }: Verdicts, requireLevel: Level | undefined): string[] {
  if (!report || !requireLevel || reachesLevel(report, requireLevel)) return [];
  return [`achieved=${levelAwarded(report) ?? 'none'}, which is below the required level, ${requireLevel}`];
}

export function strictObjections(
  { tests }: Verdicts,
  { strict, known }: { strict?: boolean; known: readonly string[] },
): string[] {
  const { failing, errors } = strictFailures(tests, known);
  return [
    ...errors.map((error) => `--known-failures: ${error}`),
    ...(strict === true && failing.length > 0 ? [`--strict: ${failing.join(', ')} failed`] : []),
  ];
}

/** A partial run must pass something, and fail nothing that is not excused. */
export function partialObjections({ tests, report }: Verdicts, known: readonly string[]): string[] {
  const passed =
    tests.some(({ status }) => status === 'pass') &&
    tests.every(({ id, status, required }) => (required ? status === 'pass' : status !== 'fail' || known.includes(id)));
  return report || passed ? [] : ['the tests did not pass'];
}

export function baselineObjections(changes: Changes): string[] {
  const what = [...(changes.level?.worse ? ['the level'] : []), ...changes.worse.map(({ id }) => id)];
  return gotWorse(changes) ? [`--baseline: ${what.join(', ')} got worse`] : [];
}
