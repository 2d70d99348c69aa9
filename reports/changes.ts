import type { Level, Verdict } from '../schemas/result.js';
import { isAtOrBelow, levelAwarded } from './levels.js';
import { PAST_TENSE } from './limitations.js';
import type { StoredEntry, StoredReport } from './report.js';

/** The verdicts of a run. A partial one has no report. */
export type Verdicts = { tests: readonly StoredEntry[]; report?: StoredReport };

/** `was` is null for a test that the earlier run did not have. */
export type Change = { id: string; name?: string; was: Verdict | null; now: Verdict; detail?: string };

export type Changes = {
  worse: Change[];
  better: Change[];
  /** Present if it moved, within what both runs claimed. */
  level?: { was: Level | null; now: Level | null; worse: boolean };
  /** Tests of the earlier run that this one did not have. */
  not_compared: string[];
};

const BADNESS = { pass: 0, skip: 1, warn: 2, fail: 4 } as const;
const CAPS_THE_LEVEL = 3;

/** A new test is worse only if it fails or caps the level. */
function badness(entry: StoredEntry | undefined): number {
  if (!entry) return BADNESS.warn;
  return Math.max(BADNESS[entry.status], entry.required && entry.status !== 'pass' ? CAPS_THE_LEVEL : 0);
}

export function isWorse(was: StoredEntry | undefined, now: StoredEntry): boolean {
  return badness(now) > badness(was);
}

function levelChange(older: StoredReport, newer: StoredReport): Changes['level'] {
  const claims = [older.level_claimed, newer.level_claimed];
  const [was, now] = [levelAwarded(older), levelAwarded(newer)];
  const reachesLowerClaim = (level: Level | null): boolean =>
    level !== null && claims.some((claim) => isAtOrBelow(claim, level));
  if (was === now || [was, now].every(reachesLowerClaim)) return undefined;
  return { was, now, worse: now === null || (was !== null && isAtOrBelow(now, was)) };
}

export function changesBetween(older: Verdicts, newer: Verdicts): Changes {
  const earlier = new Map(older.tests.map((entry) => [entry.id, entry]));
  const [worse, better]: [Change[], Change[]] = [[], []];
  for (const entry of newer.tests) {
    const { id, name, status: now, detail } = entry;
    const was = earlier.get(id);
    earlier.delete(id);
    const change = { id, name, was: was?.status ?? null, now };
    if (isWorse(was, entry)) worse.push({ ...change, detail });
    // A failure that is no longer looked for is not mended.
    else if (was && now !== 'skip' && now !== was.status && isWorse(entry, was)) better.push(change);
  }
  const level = older.report && newer.report && levelChange(older.report, newer.report);
  return { worse, better, ...(level && { level }), not_compared: [...earlier.keys()] };
}

export function gotWorse({ worse, level }: Changes): boolean {
  return worse.length > 0 || level?.worse === true;
}

export function describeChange({ id, was, now, detail }: Change): string {
  const how = was === now ? `${PAST_TENSE[now]}, and is now required` : `${was ?? 'new'} → ${now}`;
  return `${id}  ${how}${detail ? `: ${detail}` : ''}`;
}

/** What got worse, or what got better, a line each. */
export function describeChanges(changes: Changes, which: 'worse' | 'better'): string[] {
  const { level } = changes;
  const moved = level?.worse === (which === 'worse') ? [`level  ${level.was ?? 'none'} → ${level.now ?? 'none'}`] : [];
  return [...moved, ...changes[which].map(describeChange)];
}
