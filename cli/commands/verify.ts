import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { runWhole } from '../../interpreter/run/run-report.js';
import { compareReports } from '../../reports/compare-reports.js';
import { levelAwarded } from '../../reports/levels.js';
import { breadthOf } from '../../reports/suite-version.js';
import { safeText } from '../../reports/terminal/safe-text.js';
import { UsageError } from '../../schemas/input-file.js';
import { LEVELS, PROFILES } from '../../schemas/result.js';
import { EXIT } from '../exit-codes.js';
import { interruptSignal, WINDING_DOWN } from '../interrupt.js';
import { noteEndStates } from '../last-words.js';
import type { PolicyFlags, SubjectFlags } from '../options/groups.js';
import { observersOn, policyOf } from '../options/policy.js';
import { sourceOf } from '../options/subject.js';
import { judgeReport, sayFaults } from '../stored-report.js';
import { say, stdout } from '../terminal.js';
import { sayInterrupted } from './run.js';

type VerifyFlags = SubjectFlags & PolicyFlags & { specs?: string[] };

export async function verify(file: string, flags: VerifyFlags): Promise<number> {
  const judged = await judgeReport(file, flags.specs);
  const policy = policyOf(flags);
  const source = await sourceOf(flags);
  const suite = await compileSuite(flags.specs);
  if (!suite.whole) throw new UsageError('--specs must take in suite.yaml');
  sayFaults(file, judged, stdout);
  const { report } = judged;
  const profile = PROFILES.find((known) => known === report?.profile);
  const level = LEVELS.find((known) => known === report?.level_claimed);
  if (!report || !profile || !level) {
    say(stdout, `${file} does not verify: it names no profile and claim that can be run again`);
    return EXIT.refuted;
  }
  const breadth = breadthOf(report.suite_version);
  const tests = { extended: breadth === 'extended', driverTests: breadth === 'driver' };
  const settings = settingsOf(
    { ...policy, profile, level, ...tests, signal: interruptSignal(WINDING_DOWN, flags.allowActuation) },
    source,
  );
  const rerun = await runWhole(suite, source, { ...settings, ...observersOn(stdout, flags.trace) });
  if (!rerun.report) return sayInterrupted(rerun, stdout);
  const { mismatches, notes } = compareReports(report, rerun.report);
  const verified = judged.valid && mismatches.length === 0;
  const lines = [
    ...mismatches.map((mismatch) => `mismatch: ${mismatch}`),
    ...[...notes, ...rerun.notices, ...noteEndStates(rerun.endStates)].map((note) => `note: ${note}`),
  ];
  const verdict = verified
    ? `verifies: achieved=${levelAwarded(report) ?? 'none'}. This is no safety certification.`
    : 'does not verify';
  say(stdout, ['', ...lines.map((line) => safeText(line)), `${file} ${verdict}`].join('\n'));
  return verified ? EXIT.ok : EXIT.refuted;
}
