import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { findFiles } from '../../interpreter/compile/find-files.js';
import type { RunResult } from '../../interpreter/run/run-tests.js';
import { begun } from '../../interpreter/run/source.js';
import { changesBetween, isWorse } from '../../reports/changes.js';
import type { StoredReport } from '../../reports/report.js';
import { breadthAsked } from '../../reports/suite-version.js';
import { renderChanges } from '../../reports/terminal/changes.js';
import { safeText } from '../../reports/terminal/safe-text.js';
import { renderSummary } from '../../reports/terminal/summary.js';
import { UsageError } from '../../schemas/input-file.js';
import type { TestEntry } from '../../schemas/result.js';
import { optimiseOnlyWhatIsHot } from '../engine.js';
import { EXIT } from '../exit-codes.js';
import { interruptSignal, WINDING_DOWN } from '../interrupt.js';
import { dangers, noteEndStates } from '../last-words.js';
import { baselineObjections, levelObjections, partialObjections, strictObjections } from '../objections.js';
import type { RunFlags } from '../options/groups.js';
import { inputFiles } from '../options/input-files.js';
import { observersOn } from '../options/policy.js';
import { sourceOf } from '../options/subject.js';
import { Outputs } from '../outputs.js';
import { type FinishedRun, planRun, refuseMisfits, runPlanned } from '../planned-run.js';
import { rerunLine } from '../rerun-line.js';
import { intactReport } from '../stored-report.js';
import { type Output, printJson, say, sayLines, stderr, stdout } from '../terminal.js';

/** The failures that do not count against a run. */
type Excuses = { known: readonly string[]; baseline?: StoredReport };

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
  const partial = flags.only !== undefined || (paths.length > 0 && !findFiles(paths).whole);
  refuseMisfits(flags, partial);
  const output = flags.json ? stderr : stdout;
  const outputs = new Outputs(flags, inputFiles(flags), output);
  return outputs.during(async () => {
    const baseline = flags.baseline === undefined ? undefined : intactReport(flags.baseline);
    const named = await sourceOf(flags);
    // A host loads its driver while the specs compile. It ends with this process, which --watch keeps alive.
    const source = flags.watch ? named : await begun(named);
    optimiseOnlyWhatIsHot();
    const wanted = !partial && breadthAsked(flags) === 'standard' ? 'standard' : flags.only;
    // Known failures may name any test of the suite.
    const suite = await compileSuite(paths, flags.knownFailures === undefined ? wanted : undefined);
    const planned = planRun(suite, source, flags, { partial, signal });
    const excuses = { known: planned.known, baseline };
    const finished = await runPlanned(planned, {
      ...observersOn(output, flags.trace),
      ...(flags.quiet && { onOutcome: undefined }),
      ...(flags.bail && { bailsAt: (entry) => entry.status === 'fail' && !isExcused(entry, excuses) }),
    });
    if (finished.interrupted) return sayInterrupted(finished, output);
    const { report, tests, outcomes, table } = finished;
    const hints = report && !flags.quiet && breadthAsked(flags) === 'standard' ? [EXTENDED_HINT] : [];
    const notices = [...finished.notices, ...hints, ...noteEndStates(finished.endStates)];
    // Beside a baseline, only a level that was asked for outright is required.
    const requireLevel = baseline && report ? (flags.requireLevel ?? report.level_achieved) : finished.requireLevel;
    if (flags.json) printJson(report ?? { tests });
    const rerun = rerunLine(paths, flags);
    output.line(`\n${renderSummary({ report, table, outcomes, requireLevel, rerun, notices }, output.style)}`);
    const objections = [...objectionsTo(finished, flags, excuses, output), ...dangers];
    return outputs.save(report, { table, outcomes, notices }, { objections, requireLevel });
  });
}

function isExcused(entry: TestEntry, { known, baseline }: Excuses): boolean {
  if (known.includes(entry.id) && !entry.required) return true;
  return (
    baseline !== undefined &&
    !isWorse(
      baseline.tests.find(({ id }) => id === entry.id),
      entry,
    )
  );
}

/** Why the run exits 5. It says those that its summary has not. */
function objectionsTo(finished: FinishedRun, flags: RunFlags, { known, baseline }: Excuses, output: Output): string[] {
  const { tests, report, bailed } = finished;
  const stopped = bailed ? [`--bail: ${bailed.at} failed, so ${bailed.notRun.length} test(s) were not run`] : [];
  if (!baseline) {
    const strictly = [...stopped, ...strictObjections(finished, { strict: flags.strict, known })];
    if (strictly.length > 0) sayLines(output, strictly);
    return [...levelObjections(finished, finished.requireLevel), ...partialObjections(finished, known), ...strictly];
  }
  const counted = tests.filter(({ id, required }) => !bailed?.notRun.includes(id) && (required || !known.includes(id)));
  const changes = changesBetween(
    { tests: baseline.tests, report: baseline },
    { tests: counted, report: bailed ? undefined : report },
  );
  output.line(`\n${[...stopped, renderChanges(changes, String(flags.baseline), output.style)].join('\n')}`);
  return [...levelObjections(finished, flags.requireLevel), ...stopped, ...baselineObjections(changes)];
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
