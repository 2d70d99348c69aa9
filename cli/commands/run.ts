import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { findFiles } from '../../interpreter/compile/find-files.js';
import { standingOf } from '../../interpreter/compile/lock.js';
import type { Suite } from '../../interpreter/compile/plan.js';
import { type Observers, type Settings, settingsOf } from '../../interpreter/run/options.js';
import { runWhole } from '../../interpreter/run/run-report.js';
import { type RunResult, runTests } from '../../interpreter/run/run-tests.js';
import { selectTests } from '../../interpreter/run/select.js';
import { begun, type Source } from '../../interpreter/run/source.js';
import { readKnownFailures } from '../../reports/known-failures.js';
import { isAtOrBelow, levelAwarded, reachesLevel } from '../../reports/levels.js';
import { breadthAsked, isLocalSuite } from '../../reports/suite-version.js';
import { safeText } from '../../reports/terminal/safe-text.js';
import { renderSummary } from '../../reports/terminal/summary.js';
import { UsageError } from '../../schemas/input-file.js';
import type { Level, Profile } from '../../schemas/result.js';
import { EXIT } from '../exit-codes.js';
import { interruptSignal, WINDING_DOWN } from '../interrupt.js';
import { dangers, noteEndStates } from '../last-words.js';
import type { OutputFlags, PolicyFlags, SubjectFlags } from '../options/groups.js';
import { inputFiles } from '../options/input-files.js';
import { flagOf } from '../options/parsers.js';
import { observersOn, policyOf } from '../options/policy.js';
import { sourceOf } from '../options/subject.js';
import { Outputs } from '../outputs.js';
import { requiredLevel } from '../required-level.js';
import { rerunLine } from '../rerun-line.js';
import { strictObjections } from '../strict.js';
import { type Output, printJson, say, stderr, stdout } from '../terminal.js';

export type RunFlags = SubjectFlags &
  PolicyFlags &
  OutputFlags & {
    profile?: Profile;
    level?: Level;
    requireLevel?: Level;
    extended?: boolean;
    driverTests?: boolean;
    only?: string[];
    out?: string;
    json?: boolean;
    watch?: boolean;
  };

type Run = {
  suite: Suite;
  source: Source;
  settings: Settings & Observers;
  flags: RunFlags;
  known: string[];
  output: Output;
  outputs: Outputs;
  rerun(id: string): string;
};

const EXTENDED_HINT =
  "--driver-tests adds optional tests of the driver's own code, and --extended those of its runtime too";

export async function run(paths: string[], flags: RunFlags): Promise<number> {
  if (!flags.watch) return runOnce(paths, flags, interruptSignal(WINDING_DOWN, flags.allowActuation));
  if (flags.allowActuation)
    throw new UsageError('--watch refuses --allow-actuation: saving a file must not move a machine');
  const { watch } = await import('../watch.js');
  return watch(paths, (signal) => runOnce(paths, flags, signal));
}

async function runOnce(paths: string[], flags: RunFlags, signal: AbortSignal): Promise<number> {
  const partial = flags.only !== undefined || !findFiles(paths).whole;
  const level = flags.level ?? (flags.manifest ? 'CL0' : partial ? 'CL4' : 'CL3');
  refuseMisfits(flags, level, partial);
  const output = flags.json ? stderr : stdout;
  const outputs = new Outputs(flags, inputFiles(flags), output);
  return outputs.during(async () => {
    const prepared = await prepare(paths, flags, { level, signal }, output);
    return (partial ? runPart : runAll)({ ...prepared, flags, output, outputs, rerun: rerunLine(paths, flags) });
  });
}

async function prepare(
  paths: string[],
  flags: RunFlags,
  { level, signal }: Pick<Settings, 'level' | 'signal'>,
  output: Output,
): Promise<Pick<Run, 'suite' | 'source' | 'settings' | 'known'>> {
  const named = await sourceOf(flags);
  // A host loads its driver while the specs compile. It ends with this process, which --watch keeps alive.
  const source = flags.watch ? named : await begun(named);
  // Known failures may name any test of the suite.
  const suite = await compileSuite(paths, flags.knownFailures === undefined ? flags.only : undefined);
  const { profile, extended, driverTests } = flags;
  const policy = policyOf(flags);
  const settings = {
    ...settingsOf({ ...policy, profile, level, extended, driverTests, signal }, source),
    ...observersOn(output, flags.trace),
  };
  const known =
    flags.knownFailures === undefined
      ? []
      : readKnownFailures(flags.knownFailures, standingOf(suite, 'extended').table);
  if (flags.badge !== undefined && isLocalSuite(standingOf(suite, breadthAsked(flags)).table.version)) {
    throw new UsageError('these specs differ from the released suite, and an edited suite earns no badge');
  }
  return { suite, source, settings, known };
}

function refuseMisfits(flags: RunFlags, level: Level, partial: boolean): void {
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

async function runAll({ suite, source, settings, flags, known, output, outputs, rerun }: Run): Promise<number> {
  const result = await runWhole(suite, source, settings);
  const { report, outcomes, table } = result;
  if (!report) return sayInterrupted(result, output);
  const { level: requireLevel, why } = requiredLevel(flags, report, result.stage.subject);
  const notices = [
    ...result.notices,
    ...(why ? [why] : []),
    ...(breadthAsked(settings) === 'standard' ? [EXTENDED_HINT] : []),
    ...noteEndStates(result.endStates),
  ];
  if (flags.json) printJson(report);
  output.line(`\n${renderSummary({ report, outcomes, requireLevel, rerun, notices }, output.style)}`);
  const objections = [
    ...(reachesLevel(report, requireLevel)
      ? []
      : [`achieved=${levelAwarded(report) ?? 'none'}, which is below the required level, ${requireLevel}`]),
    ...strictObjections(report.tests, known, flags, output),
    ...dangers,
  ];
  return outputs.save(report, { table, outcomes }, { objections, requireLevel });
}

async function runPart({ suite, source, settings, flags, known, output, outputs, rerun }: Run): Promise<number> {
  const result = await runTests(
    selectTests(suite, { ...settings, only: flags.only }),
    suite.procedures,
    source,
    settings,
  );
  if (result.interrupted) return sayInterrupted(result, output);
  const { outcomes } = result;
  const notices = [...result.notices, ...noteEndStates(result.endStates)];
  const tests = outcomes.map(({ entry }) => entry);
  if (flags.json) printJson({ tests });
  output.line(`\n${renderSummary({ outcomes, rerun, notices }, output.style)}`);
  const passed =
    tests.some(({ status }) => status === 'pass') &&
    tests.every(({ id, status, required }) => (required ? status === 'pass' : status !== 'fail' || known.includes(id)));
  const objections = [...(passed ? [] : ['the tests did not pass']), ...strictObjections(tests, known, flags, output)];
  const table = { version: suite.version, tests: suite.tests };
  return outputs.save(undefined, { table, outcomes, notices }, { objections });
}

export function sayInterrupted({ outcomes, notices, interrupted = [], endStates }: RunResult, output: Output): number {
  const lines = [
    `interrupted after ${outcomes.length} test(s)`,
    ...interrupted,
    ...notices,
    ...noteEndStates(endStates),
  ].map((line) => safeText(line));
  say(output, `\n${lines.join('\n')}\nachieved=none: an interrupted run awards no level, and writes no report`);
  return EXIT.interrupted;
}
