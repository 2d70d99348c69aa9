import { buildReport } from '../../reports/build-report.js';
import { isAtOrBelow } from '../../reports/levels.js';
import type { Report } from '../../reports/report.js';
import { breadthAsked } from '../../reports/suite-version.js';
import { digest } from '../../schemas/digest.js';
import { asObject, asText } from '../../schemas/json.js';
import type { SuiteTable } from '../../schemas/result.js';
import { standingOf } from '../compile/lock.js';
import type { Suite } from '../compile/plan.js';
import { fixtureHook } from '../steps/hooks.js';
import { describeEndState } from './end-state.js';
import type { Observers, Settings } from './options.js';
import { notRun } from './run-test.js';
import { type RunResult, runTests } from './run-tests.js';
import { selectTests } from './select.js';
import type { Source } from './source.js';

const NO_SPEC = 'the released suite has this test, but its spec is missing here';

/** There is no `report` after an interrupt, which awards nothing. */
type WholeRun = RunResult & { table: SuiteTable; report?: Report };

/** Runs a whole suite and makes its report: the one path that the library and the command line share. */
export async function runWhole(suite: Suite, source: Source, settings: Settings & Observers): Promise<WholeRun> {
  const { table, missing, differences } = standingOf(suite, breadthAsked(settings));
  const run = await runTests(selectTests(suite, settings), suite.procedures, source, settings);
  if (run.interrupted) return { ...run, table };
  const absent = missing
    .filter((test) => isAtOrBelow(test.level, settings.level))
    .map((test) => notRun(test, !test.extended, NO_SPEC, 'restore the spec'));
  const outcomes = [...run.outcomes, ...absent];
  const notices = [...hookNotices(settings, run), ...run.notices];
  if (differences.length > 0)
    notices.unshift(`this is an edited suite, ${table.version}, not the released one: ${differences.join('; ')}`);
  const { hello, manifests } = run.stage.discovery;
  const report = buildReport({
    table,
    profile: settings.profile,
    level: settings.level,
    entries: outcomes.map(({ entry }) => entry),
    subject: {
      id: asText(hello?.endpoint_id) ?? asText(asObject(manifests[0]).device_id) ?? 'unnamed',
      mhs_version: asText((hello ?? asObject(manifests[0])).mhs_version),
      manifests,
      source_commit: settings.sourceCommit,
    },
    notes: describeOptions(settings, run),
    limitations: [...notices, ...run.endStates.filter(({ safe }) => !safe).map(describeEndState)],
    conceal: run.conceal,
  });
  return { ...run, outcomes, notices, table, report };
}

function hookNotices({ fixtures }: Settings, { stage: { subject, target }, conceal }: RunResult): string[] {
  return subject.interlocks.flatMap((interlock) => {
    const { id, device_id } = interlock;
    const hook = fixtureHook(interlock, subject, fixtures);
    if (!hook || !target || target.link.harness?.isInstrumented(device_id)) return [];
    return conceal(
      `the interlock ${id} of ${device_id} is opened by the driver's own ${hook.hold.capability_id} and closed by ${hook.lift.capability_id}, as its fixtures say`,
    );
  });
}

function describeOptions(settings: Settings, { stage, fresh }: RunResult): string {
  const transport = stage.target?.link.transport.kind ?? 'none (manifest files)';
  return [
    `profile ${settings.profile}`,
    `transport ${transport}, ${fresh ? 'fresh endpoint per group' : 'one endpoint'}`,
    `allow_actuation=${settings.allowActuation}`,
    `read_only=${settings.readOnly}`,
    `fixtures=${settings.fixtures ? digest(settings.fixtures) : 'none'}`,
    `approvals=${settings.approvals?.length ?? 'none'}`,
    ...(settings.timeoutMs ? [`timeout_ms=${settings.timeoutMs}`] : []),
  ].join('; ');
}
