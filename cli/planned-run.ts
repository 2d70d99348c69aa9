import { standingOf } from '../interpreter/compile/lock.js';
import type { Suite } from '../interpreter/compile/plan.js';
import { type Observers, type Settings, settingsOf } from '../interpreter/run/options.js';
import { runWhole } from '../interpreter/run/run-report.js';
import { type RunResult, runTests } from '../interpreter/run/run-tests.js';
import { selectTests } from '../interpreter/run/select.js';
import type { Source } from '../interpreter/run/source.js';
import { readKnownFailures } from '../reports/known-failures.js';
import { isAtOrBelow } from '../reports/levels.js';
import type { Report } from '../reports/report.js';
import { breadthAsked, isLocalSuite } from '../reports/suite-version.js';
import { UsageError } from '../schemas/input-file.js';
import type { Level, SuiteTable, TestEntry } from '../schemas/result.js';
import type { RunFlags } from './options/groups.js';
import { flagOf } from './options/parsers.js';
import { policyOf } from './options/policy.js';
import { requiredLevel } from './required-level.js';

/** One subject's run, as `run` and `fleet` both make it. */
type PlannedRun = {
  suite: Suite;
  source: Source;
  flags: RunFlags;
  partial: boolean;
  settings: Settings;
  known: string[];
};

/** A partial or interrupted run has no report, and no level is required of it. */
export type FinishedRun = RunResult & { tests: TestEntry[]; table: SuiteTable; report?: Report; requireLevel?: Level };

export function claimOf(flags: RunFlags, partial: boolean): Level {
  return flags.level ?? (flags.manifest ? 'CL0' : partial ? 'CL4' : 'CL3');
}

export function refuseMisfits(flags: RunFlags, partial: boolean): void {
  const level = claimOf(flags, partial);
  const ofWholeRun = (['out', 'junit', 'badge', 'requireLevel'] as const).find((key) => flags[key] !== undefined);
  if (partial && ofWholeRun) {
    throw new UsageError(
      `a partial run (--only, or paths without suite.yaml) awards no level and makes no report, so ${flagOf(ofWholeRun)} cannot go with it`,
    );
  }
  if (flags.watch && !partial)
    throw new UsageError('--watch repeats a partial run: add --only ID, or name the spec files');
  if (flags.manifest && level !== 'CL0')
    throw new UsageError('manifest files can be tested only at --level CL0; higher levels need an endpoint');
  if (flags.requireLevel && !isAtOrBelow(flags.requireLevel, level)) {
    throw new UsageError(
      `--require-level ${flags.requireLevel} lies above the claim of ${level}, so it could never be met; raise --level`,
    );
  }
}

/** Reads the user's files; nothing is sent yet. */
export function planRun(
  suite: Suite,
  source: Source,
  flags: RunFlags,
  { partial, signal }: { partial: boolean; signal: AbortSignal },
): PlannedRun {
  const { profile, extended, driverTests, knownFailures } = flags;
  const level = claimOf(flags, partial);
  const settings = settingsOf({ ...policyOf(flags), profile, level, extended, driverTests, signal }, source);
  const known =
    knownFailures === undefined ? [] : readKnownFailures(knownFailures, standingOf(suite, 'extended').table);
  if (flags.badge !== undefined && isLocalSuite(standingOf(suite, breadthAsked(flags)).table.version)) {
    throw new UsageError('these specs differ from the released suite, and an edited suite earns no badge');
  }
  return { suite, source, flags, partial, settings, known };
}

export async function runPlanned(
  { suite, source, flags, partial, ...planned }: PlannedRun,
  observers: Observers = {},
): Promise<FinishedRun> {
  const settings = { ...planned.settings, ...observers };
  if (partial) {
    const run = await runTests(
      selectTests(suite, { ...settings, only: flags.only }),
      suite.procedures,
      source,
      settings,
    );
    return {
      ...run,
      tests: run.outcomes.map(({ entry }) => entry),
      table: { version: suite.version, tests: suite.tests },
    };
  }
  const run = await runWhole(suite, source, settings);
  if (!run.report) return { ...run, tests: [] };
  const { level, why } = requiredLevel(flags, run.report, run.stage.subject);
  return { ...run, tests: run.report.tests, requireLevel: level, notices: [...run.notices, ...(why ? [why] : [])] };
}
