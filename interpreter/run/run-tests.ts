import type { TestOutcome } from '../../schemas/result.js';
import type { Node, Procedures } from '../compile/node.js';
import type { TestPlan } from '../compile/plan.js';
import type { EndState } from '../endpoint/gate/journal.js';
import { TestRecord } from '../frame/test-record.js';
import { type Conceal, concealQuotes } from './conceal.js';
import { deviceStates, endStatesOf, unknownOutcomes, warnOnExit, withEndStates } from './end-state.js';
import type { Observers, Settings } from './options.js';
import { notRun, runTest } from './run-test.js';
import type { Source } from './source.js';
import { type Stage, Stages } from './stages.js';
import { lookForUnrest, readTooSoon, unrestNotices } from './unrest.js';

export type RunResult = {
  outcomes: TestOutcome[];
  /** The first endpoint, which the report describes. */
  stage: Stage;
  fresh: boolean;
  notices: string[];
  /** For what is quoted from `stage`; all else here has been through it. */
  conceal: Conceal;
  /** Present after an interrupt: how each device was left. */
  interrupted?: string[];
  /** Present if the run stopped early at a failure. */
  bailed?: { at: string; notRun: string[] };
  /** How each hardware device that the run actuated was left. */
  endStates: EndState[];
};

export type Watchers = Observers & { onRefuted?(testId: string, assertions: ReadonlySet<Node>): void };

export async function runTests(
  tests: readonly TestPlan[],
  procedures: Procedures,
  source: Source,
  settings: Settings & Watchers,
): Promise<RunResult> {
  const { signal, onExchange, onOutcome } = settings;
  let current: { id: string; record?: TestRecord } = { id: 'discovery' };
  const stages = new Stages(source, settings, (exchange) => {
    current.record?.grounds.add(exchange);
    onExchange?.(current.id, exchange);
  });
  const { conceal, restart } = stages;
  const outcomes: TestOutcome[] = [];
  let first: Stage;
  let interrupted: string[] | undefined;
  let bailed: RunResult['bailed'];
  const watched = new Set<string>();
  const endStates = (): EndState[] => endStatesOf(stages.journal, conceal);
  const callOff = settings.allowActuation ? warnOnExit(endStates) : undefined;
  const close = (): Promise<void> => stages.close().finally(callOff);
  const attempt = async (plan: TestPlan, { target, subject, globals }: Stage) => {
    const record = new TestRecord();
    current = { id: plan.id, record };
    if (target?.link.harness) target.link.harness.test = plan.id;
    const outcome = await runTest(plan, { record, target, subject, globals, procedures, signal, restart });
    current = { id: 'between tests' };
    return { outcome: concealQuotes(outcome, conceal), record };
  };
  try {
    first = await stages.first();
    let stage = first;
    let previous: TestPlan | undefined;
    for (const plan of stages.fresh ? tests : stopsLast(tests, first)) {
      if (bailed && plan.after !== 'all') {
        const reason = `it was not run, as ${bailed.at} failed`;
        outcomes.push(notRun(plan, plan.required !== 'never', reason, 'run without --bail'));
        bailed.notRun.push(plan.id);
        continue;
      }
      const wantsFresh = stages.fresh && previous && needsFreshEndpoint(plan, previous, stage);
      if ((wantsFresh || stages.isSpent) && !signal?.aborted) stage = await stages.renew(stage);
      await lookForUnrest(stage, watched);
      if (signal?.aborted) break;
      let { outcome, record } = await attempt(plan, stage);
      // What a refused command wrongly did would not show twice, unless the endpoint is new or the test sets its own start.
      const repeatable = stages.fresh || plan.sends === 'actuation';
      if (stages.target && (await readTooSoon(record, stages.target)) && repeatable) {
        if (stages.fresh) stage = await stages.renew(stage);
        ({ outcome, record } = await attempt(plan, stage));
      }
      stage = { ...stage, target: stages.target ?? stage.target };
      outcomes.push(outcome);
      onOutcome?.(outcome);
      settings.onRefuted?.(plan.id, record.refuted);
      if (settings.bailsAt?.(outcome.entry)) bailed ??= { at: plan.id, notRun: [] };
      previous = plan;
    }
    if (signal?.aborted) {
      await stage.target?.cancelOperations();
      interrupted = stage.target ? (await deviceStates(stage.target)).map(conceal) : [];
    }
    await close();
  } catch (error) {
    await close().catch(() => undefined);
    throw error instanceof Error ? withEndStates(error, endStates()) : error;
  }
  const { journal } = stages;
  const notices = [...journal.notices, ...unrestNotices(journal), ...unknownOutcomes(journal)].map(conceal);
  return { outcomes, stage: first, fresh: stages.fresh, notices, conceal, interrupted, bailed, endStates: endStates() };
}

function needsFreshEndpoint(plan: TestPlan, previous: TestPlan, { target }: Stage): boolean {
  if (plan.after === 'all') return false;
  const isUnfit = target !== undefined && (target.gate.latches.hasTerminalStop || target.client.clogged);
  return isUnfit || plan.group !== previous.group || plan.extended !== previous.extended;
}

/** A terminal stop ends a shared endpoint's use, so nothing that needs it running may come after one. */
function stopsLast(tests: readonly TestPlan[], { target }: Stage): readonly TestPlan[] {
  if (![...(target?.gate.devices.values() ?? [])].some((device) => device.terminal)) return tests;
  const rank = (test: TestPlan): number =>
    (test.extended ? 3 : 0) + (test.after === 'all' ? 2 : Number(test.sends === 'estop'));
  return tests.toSorted((a, b) => rank(a) - rank(b));
}
