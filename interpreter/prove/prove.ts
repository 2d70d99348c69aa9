import { resolveSubject } from '../../catalogue/subject.js';
import type { Diagnostic } from '../../schemas/diagnostic.js';
import type { Fixtures } from '../../schemas/fixtures.js';
import { messageOf } from '../../schemas/input-file.js';
import { asObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { TestOutcome } from '../../schemas/result.js';
import { type Fault, toDiagnostics } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import type { Suite, TestPlan } from '../compile/plan.js';
import { type Observers, type RunOptions, settingsOf } from '../run/options.js';
import { runTests, type Watchers } from '../run/run-tests.js';
import { selectTests } from '../run/select.js';
import type { DirectSource } from '../run/source.js';
import { Stages } from '../run/stages.js';
import { forgetful } from './forgetful.js';
import { patchedWithData } from './patch.js';
import { CatchProxy, type RuleLog } from './proxy.js';
import { placeOf } from './uncaught.js';

/** Only the command line can make one, so a catch can reach nothing but a reference subject. */
export type LaunchReference = (
  subject: JsonObject,
  patchManifest: (manifest: JsonObject, index: number) => JsonObject,
) => DirectSource;

type CatchProof = { name: string; caught: boolean; problems: Diagnostic[] };
export type Proof = {
  id: string;
  catches: CatchProof[];
  unprovable?: string;
  problems: Diagnostic[];
  /** The places of the assertions that failed in a proven catch. */
  failed: string[];
};

/** No machine is behind a reference subject, whatever its manifest is patched to say. */
const APPROVAL = { principal: 'operator:reference', method: 'human_click' };

export async function proveTest(
  plan: TestPlan,
  suite: Suite,
  launch: LaunchReference,
  observers: Observers = {},
): Promise<Proof> {
  const tests = selectTests(suite, { level: 'CL4', only: [plan.id] });
  const failed = new Set<string>();
  const baselines = new Map<string, Promise<TestOutcome>>();

  async function run(subject: JsonObject, source: DirectSource, watchers: Watchers): Promise<TestOutcome> {
    const allowActuation = subject.allow_actuation === true;
    const given = { profile: subject.profile, fixtures: subject.fixtures } as RunOptions;
    const settings = settingsOf({
      ...given,
      level: 'CL4',
      allowActuation,
      approvals: allowActuation ? [APPROVAL] : undefined,
    });
    const outcome = (await runTests(tests, suite.procedures, source, { ...settings, ...watchers })).outcomes.at(-1);
    if (!outcome) throw new Error('the test did not run');
    return outcome;
  }

  async function problemsOf(entry: Node): Promise<Diagnostic[]> {
    const declared = entry.at('subject');
    const subject: JsonObject = declared.text ? { reference: declared.text } : { ...declared.object };
    const sourceWith = (patches: Node[], idle_stop = false): DirectSource =>
      launch({ ...subject, idle_stop }, (manifest, index) =>
        (subject.device ?? index) === index ? asObject(patches.reduce(patchedWithData, manifest)) : manifest,
      );
    const sound = sourceWith([declared.at('manifest')]);
    if (subject.allow_actuation === true) subject.fixtures ??= await derivedFixtures(sound);
    const baseline = baselines.get(JSON.stringify(subject)) ?? run(subject, sound, {});
    baselines.set(JSON.stringify(subject), baseline);
    const { entry: without, failures } = await baseline;
    if (without.status !== 'pass') {
      const message = `without the rules, the test must pass on this subject, but its verdict is ${without.status}`;
      return [
        ...(await toDiagnostics([{ code: 'no-baseline', message, node: declared, notes: [without.detail ?? ''] }])),
        ...failures,
      ];
    }
    const log: RuleLog = { matched: new Set(), faults: [] };
    const really = entry.at('really');
    const running = sourceWith(
      [declared.at('manifest'), ...(really.exists ? [really] : [])],
      entry.object.idle_stop === true,
    );
    const wrong = entry.at('forgets').exists ? forgetful(running, entry.at('forgets').text === 'always') : running;
    const refuted: Node[] = [];
    const outcome = await run(
      subject,
      behindProxy(wrong, entry.at('rules').items(), log, really.exists ? sound : undefined),
      { ...observers, onRefuted: (id, assertions) => id === plan.id && refuted.push(...assertions) },
    );
    const faults = judge(entry, outcome, log);
    for (const assertion of faults.length === 0 ? refuted : []) failed.add(placeOf(assertion));
    return toDiagnostics(faults);
  }

  const catches: CatchProof[] = [];
  for (const entry of plan.node.at('catches').members()) {
    const problems = await problemsOf(entry).catch((error) =>
      toDiagnostics([
        {
          code: 'catch-broken',
          message: `the subject could not be tested: ${messageOf(error)}`,
          node: entry,
          onKey: true,
        },
      ]),
    );
    catches.push({ name: String(entry.key), caught: problems.length === 0, problems });
  }
  const unprovable = plan.node.at('unprovable').text;
  const unproven: Fault = {
    code: 'no-catch',
    message: 'nothing shows that this test can fail',
    node: plan.node.at('id'),
    suggestion: 'add a catch, or say under unprovable why there can be none',
  };
  return {
    id: plan.id,
    catches,
    unprovable,
    failed: [...failed],
    problems: await toDiagnostics(catches.length === 0 && !unprovable ? [unproven] : []),
  };
}

/** With no machine behind a subject, the inputs of its simulated self stand in for an operator's. */
async function derivedFixtures(source: DirectSource): Promise<Json> {
  const stages = new Stages(source, settingsOf({}));
  const { discovery } = await stages.first().finally(() => stages.close());
  const simulated = discovery.manifests.map((served) => ({ ...asObject(served), mode: 'simulated' }));
  const devices: NonNullable<Fixtures['devices']> = {};
  for (const { device_id, capability_id, input, alternate } of resolveSubject(simulated, discovery).bindings) {
    const entry = { ...(input && { valid: input }), ...(alternate && { alternate }) };
    devices[device_id] = { [capability_id]: entry, ...devices[device_id] };
  }
  return { devices };
}

function behindProxy(source: DirectSource, rules: Node[], log: RuleLog, facade?: DirectSource): DirectSource {
  // `$history` lasts as long as the state does.
  const histories = new Map<string, JsonObject[]>();
  return {
    ...source,
    async open(allowActuation, _patience, stateDir) {
      const link = await source.open(allowActuation, {}, stateDir);
      const history = (stateDir !== undefined && histories.get(stateDir)) || [];
      if (stateDir !== undefined) histories.set(stateDir, history);
      const twin = await facade?.open(allowActuation);
      const close = async (): Promise<void> => void (await Promise.all([link.close(), twin?.close()]));
      return { ...link, transport: new CatchProxy(link.transport, rules, log, twin?.transport, history), close };
    },
  };
}

function judge(entry: Node, { entry: result, sentences }: TestOutcome, log: RuleLog): Fault[] {
  if (log.faults.length > 0) return log.faults.slice(0, 1);
  const idle = entry
    .at('rules')
    .items()
    .filter((rule) => !log.matched.has(rule.key));
  if (idle.length > 0)
    return idle.map((rule) => ({ code: 'never-matched', message: 'this rule never matched', node: rule }));
  const node = entry.at('fails');
  const notes = [`its verdict is ${result.status}${result.detail ? `: ${result.detail}` : ''}`];
  if (result.status !== 'fail' && result.status !== 'warn')
    return [{ code: 'survived', message: 'the test does not catch this endpoint', node, notes }];
  const named = sentences.some(({ sentence, held }) => sentence === node.text && !held);
  return named ? [] : [{ code: 'wrong-failure', message: 'the test fails, but not on this sentence', node, notes }];
}
