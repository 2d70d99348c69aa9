import { cut } from '../../reports/terminal/safe-text.js';
import { asText } from '../../schemas/json.js';
import type { TestEntry, TestOutcome } from '../../schemas/result.js';
import { type Fault, toDiagnostics } from '../compile/fault.js';
import type { TestPlan } from '../compile/plan.js';
import { Frame, type RunningTest } from '../frame/frame.js';
import { Scope } from '../frame/scope.js';
import type { TestRecord } from '../frame/test-record.js';
import { assertAll } from '../steps/assert.js';
import { requireAll } from '../steps/needs.js';
import { excuseFor, obstacleTo } from './obstacles.js';
import { ending, runStep } from './run-step.js';

const LONGEST_DETAIL = 2000;

type TestSetting = Pick<RunningTest, 'record' | 'target' | 'subject' | 'globals' | 'procedures' | 'signal' | 'restart'>;

type Reported = Pick<TestEntry, 'detail' | 'mhs_code' | 'evidence'>;

export async function runTest(plan: TestPlan, setting: TestSetting): Promise<TestOutcome> {
  const startedAt = performance.now();
  const { record, target } = setting;
  const { node } = plan;
  const frame = new Frame({ ...setting, cleanups: [], started: [], inboxes: [], runStep }, new Scope(setting.globals));
  for (const named of node.at('let').members()) frame.scope.bind(named.name, () => frame.value(named));
  // A rule that cannot be evaluated never makes a test optional.
  let required = true;
  let reported: Reported = {};
  const spent = target?.gate.latches.hasTerminalStop ?? false;
  try {
    required = await isRequired(plan, frame);
    target?.gate.beginTest(plan.id, plan.sends);
    const obstacle = target && (await obstacleTo(plan, target));
    if (obstacle) throw obstacle;
    await requireAll(node.at('needs'), frame);
    await frame.run(node.at('steps'));
    await assertAll(node.at('assertions'), frame);
    if (record.verdict === 'pass' || record.verdict === 'warn') reported = await reportOfPass(plan, frame);
  } catch (error) {
    ending(error, frame, node.at('id'));
  }
  await cleanUp(frame);
  const excuse = target && record.verdict === 'fail' && (await excuseFor(plan, record, target, spent));
  if (excuse) record.excuse({ reason: excuse.message, remedy: excuse.remedy });
  if (record.verdict === 'skip' && record.skips.length === 0) record.skips.push({ reason: 'nothing was asserted' });
  const { id, name, level, spec_ref } = plan;
  const duration_ms = Math.round(performance.now() - startedAt);
  const failures = record.verdict === 'warn' ? record.warnings : record.failures;
  return {
    entry: { id, name, status: record.verdict, level, required, spec_ref, duration_ms, ...summarise(record, reported) },
    sentences: [...record.sentences].map(([sentence, held]) => ({ sentence, held })),
    failures: await toDiagnostics(failures),
    skips: record.skips,
    exchanges: record.grounds.exchanges,
  };
}

async function isRequired(plan: TestPlan, frame: Frame): Promise<boolean> {
  if (plan.required !== 'conditional') return plan.required === 'always';
  const rule = plan.node.at('required');
  for (const condition of rule.text === undefined ? rule.members() : [rule]) {
    if (!(await frame.holds(condition))) return false;
  }
  return true;
}

async function reportOfPass({ node }: TestPlan, frame: Frame): Promise<Reported> {
  const digests = Object.entries(await frame.object(node.at('evidence')));
  const evidence = Object.fromEntries(digests.filter(([, value]) => /^sha256:[0-9a-f]{64}$/.test(String(value))));
  return {
    detail: await frame.text(node.at('detail')),
    mhs_code: asText(await frame.value(node.at('mhs_code'))),
    evidence: Object.keys(evidence).length > 0 ? evidence : undefined,
  };
}

/** Cleanup that is withheld or has nothing to do takes nothing from the verdict; cleanup that fails, fails it. */
async function cleanUp(frame: Frame): Promise<void> {
  const { test } = frame;
  const { skips, notes } = test.record;
  const interrupted = test.signal?.aborted;
  test.signal = undefined;
  if (interrupted) await test.target?.cancelOperations();
  await Promise.allSettled(interrupted ? test.started : []);
  const skipsBefore = skips.length;
  for (let cleanup = test.cleanups.pop(); cleanup; cleanup = test.cleanups.pop())
    await cleanup().catch(() => undefined);
  for (const { reason } of skips.splice(skipsBefore)) notes.add(`cleanup stopped: ${reason}`);
  await Promise.allSettled(test.started);
  await test.target?.sessions.tidy();
}

function summarise(record: TestRecord, reported: Reported): Reported {
  const { verdict } = record;
  const lines = {
    fail: record.failures.map(inOneLine),
    warn: record.warnings.map(inOneLine),
    skip: record.skips.map(({ reason, remedy }) => (remedy ? `${reason} (${remedy})` : reason)),
    pass: [reported.detail],
  }[verdict];
  const detail = [...lines, ...record.notes].filter(Boolean).join('; ');
  const members: Reported = {
    detail: cut(detail, LONGEST_DETAIL),
    mhs_code: verdict === 'fail' ? record.failureCode : reported.mhs_code,
    evidence: verdict === 'fail' ? undefined : reported.evidence,
  };
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value));
}

function inOneLine({ code, message, spans = [], notes = [] }: Fault): string {
  const values = [...spans.flatMap(({ label }) => label ?? []), ...notes];
  const said = code === 'assertion-failed' ? `not so: ${message}` : message;
  return values.length > 0 ? `${said} [${values.join(' | ')}]` : said;
}
