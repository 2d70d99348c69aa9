import { LEVELS, type Level } from '../schemas/result.js';
import type { StoredEntry, StoredReport } from './report.js';

/** How a report says what its format has no level for. */
export const NO_LEVEL = 'NO LEVEL ACHIEVED:';

export type Rung = {
  level: Level;
  /** `held back` has no fault of its own, but lies above a level that has. */
  state: 'reached' | 'stopped' | 'held back' | 'not claimed' | 'no required test';
  required: number;
  passed: number;
};

/** Levels are `CL` and one digit, so they order as text. */
export function isAtOrBelow(level: string, limit: string): boolean {
  return level <= limit;
}

/** The required tests, up to the claim, that did not pass; lowest level first. */
export function cappingTests<Entry extends StoredEntry>(entries: readonly Entry[], claim: string): Entry[] {
  return LEVELS.filter((level) => isAtOrBelow(level, claim)).flatMap((level) =>
    entries.filter((entry) => entry.level === level && entry.required && entry.status !== 'pass'),
  );
}

/** CON-018, CON-019: a required test that fails, warns or skips stops the climb. */
export function ladder(entries: readonly StoredEntry[], claim: string): Rung[] {
  const stop = cappingTests(entries, claim)[0]?.level;
  return LEVELS.map((level): Rung => {
    const required = entries.filter((entry) => entry.level === level && entry.required);
    const counts = { level, required: required.length, passed: required.filter((e) => e.status === 'pass').length };
    if (!isAtOrBelow(level, claim)) return { ...counts, state: 'not claimed' };
    if (counts.required === 0) return { ...counts, state: 'no required test' };
    if (counts.passed < counts.required) return { ...counts, state: 'stopped' };
    return { ...counts, state: stop !== undefined && isAtOrBelow(stop, level) ? 'held back' : 'reached' };
  });
}

/** The `level_achieved` of a report with these entries. Its floor is CL0, earned or not. */
export function climb(entries: readonly StoredEntry[], claim: string): Level {
  return ladder(entries, claim).findLast((rung) => rung.state === 'reached')?.level ?? 'CL0';
}

export function declaresNoLevel(report: StoredReport): boolean {
  return (report.limitations ?? []).some((line) => line.startsWith(NO_LEVEL));
}

/** The level that a report awards, or null when a required CL0 test did not pass. It does not validate the report. */
export function levelAwarded(report: StoredReport): Level | null {
  if (declaresNoLevel(report) || cappingTests(report.tests, 'CL0').length > 0) return null;
  return LEVELS.find((level) => level === report.level_achieved) ?? null;
}

export function reachesLevel(report: StoredReport, level: Level): boolean {
  const awarded = levelAwarded(report);
  return awarded !== null && isAtOrBelow(level, awarded);
}
