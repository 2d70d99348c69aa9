import { cut } from '../../reports/terminal/safe-text.js';
import { messageOf } from '../../schemas/input-file.js';
import { asText } from '../../schemas/json.js';
import type { SuiteTest, TestEntry, TestOutcome } from '../../schemas/result.js';
import { type Fault, faultAt, toDiagnostics } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import type { TestPlan } from '../compile/plan.js';
import { GivenUp, Interrupted, NoSession, PASS_APPROVALS, TransportFault, Withheld } from '../endpoint/errors.js';
import { Scope, SpecFailure } from '../frame/evaluator.js';
import { Frame, type Named, type RunningTest } from '../frame/frame.js';
import { TestEnded, type TestRecord } from '../frame/test-record.js';
import { primitivesOf } from '../steps/index.js';
import { assertAll, requireAll } from '../steps/verdict.js';
import { excuseFor, obstacleTo } from './obstacles.js';

const LONGEST_DETAIL = 2000;

type TestSetting = Pick<RunningTest, 'record' | 'target' | 'subject' | 'globals' | 'procedures' | 'signal' | 'restart'>;

type Reported = Pick<TestEntry, 'detail' | 'mhs_code' | 'evidence'>;

export async function runTest(plan: TestPlan, setting: TestSetting): Promise<TestOutcome> {
  const startedAt = performance.now();
  const { record, target, globals } = setting;
  const { node } = plan;
  const frame = new Frame({ ...setting, cleanups: [], started: [], inboxes: [], runStep }, new Scope({}, globals));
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
  // Before cleanup, whose assertions earn no pass.
  if (record.verdict === 'skip' && record.skips.length === 0) record.skips.push({ reason: 'nothing was asserted' });
  await cleanUp(frame);
  const excuse = target && record.verdict === 'fail' && (await excuseFor(plan, record, target, spent));
  if (excuse) record.excuse({ reason: excuse.message, remedy: excuse.remedy });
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

async function isRequired({ required, node }: TestPlan, frame: Frame): Promise<boolean> {
  if (required !== 'conditional') return required === 'always';
  const rule = node.at('required');
  for (const one of rule.text === undefined ? rule.members() : [rule]) if (!(await frame.holds(one))) return false;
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
  const { mhs_code, evidence }: Reported = verdict === 'fail' ? { mhs_code: record.failureCode } : reported;
  const members = Object.entries({ detail: cut(detail, LONGEST_DETAIL), mhs_code, evidence });
  return Object.fromEntries(members.filter(([, value]) => value));
}

function inOneLine({ code, message, spans = [], notes = [] }: Fault): string {
  const values = [...spans.flatMap(({ label }) => label ?? []), ...notes];
  const said = code === 'assertion-failed' ? `not so: ${message}` : message;
  return values.length > 0 ? `${said} [${values.join(' | ')}]` : said;
}

/** The outcome of a test that did not run. Nothing has shown that it does not apply, so `required` errs high. */
export function notRun(test: SuiteTest, required: boolean, reason: string, remedy: string): TestOutcome {
  const { id, name, level, spec_ref } = test;
  const entry = { id, name, level, spec_ref, status: 'skip', required, duration_ms: 0, detail: reason } as const;
  return { entry, sentences: [], failures: [], skips: [{ reason, remedy }], exchanges: [] };
}

async function runStep(step: Node, frame: Frame): Promise<Named | undefined> {
  const [primitive] = primitivesOf(step);
  const { when, as: name, assert } = step.object;
  try {
    if (frame.test.signal?.aborted) throw new Interrupted();
    if (when !== undefined && !(await frame.holds(step.at('when')))) return undefined;
    const { grounds } = frame.test.record;
    const began = grounds.begin(step);
    const named = await primitive?.run(step, frame);
    if (typeof name === 'string') grounds.end(step, began, frame.test.procedures);
    frame.name(step, named);
    if (assert !== undefined && !(await assertAll(step.at('assert'), frame))) throw new TestEnded();
    return named;
  } catch (error) {
    throw ending(error, frame, step.at(primitive?.name ?? ''));
  }
}

/** Records why a test cannot go on. Whatever went wrong, it is never a pass. */
function ending(error: unknown, frame: Frame, node: Node): TestEnded {
  if (error instanceof TestEnded) return error;
  if (error instanceof Withheld) return frame.skip(error.message, error.remedy);
  if (error instanceof Interrupted) return frame.skip('the run was interrupted', 'run again');
  if (error instanceof NoSession && error.wantsApprovals) return frame.skip(error.message, PASS_APPROVALS);
  if (error instanceof SpecFailure) frame.fail(error.fault);
  else if (error instanceof NoSession) frame.fail(faultAt(node.keyNode, 'no-session', error.message), error.code);
  else if (error instanceof TransportFault) failUnanswered(error, frame, node);
  else frame.fail(faultAt(node.keyNode, 'internal-error', `this step could not be carried out: ${messageOf(error)}`));
  return new TestEnded();
}

/** Tests that could not begin say only that, all in the same words, so that the summary can name them together. */
function failUnanswered(error: TransportFault, frame: Frame, node: Node): void {
  const { record, target } = frame.test;
  const notes = target?.link.transport.takeStderr?.().map((line) => `stderr: ${line}`);
  const fault = { ...faultAt(node.keyNode, `endpoint-${error.kind}`, error.message), notes };
  const [first] = record.failures;
  if (error instanceof GivenUp && !first) record.fail(fault);
  else if (!(error instanceof GivenUp) || first?.message !== fault.message) frame.fail(fault);
}
