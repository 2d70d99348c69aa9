import { rmSync } from 'node:fs';
import { resolveSubject } from '../../catalogue/subject.js';
import type { Diagnostic } from '../../schemas/diagnostic.js';
import type { Fixtures } from '../../schemas/fixtures.js';
import { messageOf } from '../../schemas/input-file.js';
import { asObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { TestOutcome } from '../../schemas/result.js';
import { type Fault, faultAt, toDiagnostics } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import type { Suite, TestPlan } from '../compile/plan.js';
import { type Observers, type RunOptions, settingsOf } from '../run/options.js';
import { runTests, type Watchers } from '../run/run-tests.js';
import { selectTests } from '../run/select.js';
import type { DirectSource } from '../run/source.js';
import { Stages } from '../run/stages.js';
import { CatchProxy, patchedWithData, type RuleLog } from './proxy.js';
import { placeOf } from './uncaught.js';

/** Only the command line can make one, so a catch can reach nothing but a reference subject. */
export type LaunchReference = (
  subject: JsonObject,
  patchManifest: (manifest: JsonObject, index: number) => JsonObject,
) => DirectSource;

export type Proof = Awaited<ReturnType<typeof proveTest>>;

/** No machine is behind a reference subject, whatever its manifest is patched to say. */
const APPROVAL = { principal: 'operator:reference', method: 'human_click' };

export async function proveTest(plan: TestPlan, suite: Suite, launch: LaunchReference, observers: Observers = {}) {
  const tests = selectTests(suite, { level: 'CL4', only: [plan.id] });
  /** The places of the assertions that failed in a proven catch. */
  const failed = new Set<string>();
  const baselines = new Map<string, Promise<TestOutcome>>();

  async function run(subject: JsonObject, source: DirectSource, watchers: Watchers): Promise<TestOutcome> {
    const allowActuation = subject.allow_actuation === true;
    const approvals = allowActuation ? [APPROVAL] : undefined;
    const given = { profile: subject.profile, fixtures: subject.fixtures } as RunOptions;
    const settings = settingsOf({ ...given, level: 'CL4', allowActuation, approvals });
    const outcome = (await runTests(tests, suite.procedures, source, { ...settings, ...watchers })).outcomes.at(-1);
    if (!outcome) throw new Error('the test did not run');
    return outcome;
  }

  async function problemsOf(entry: Node): Promise<Diagnostic[]> {
    const declared = entry.at('subject');
    const subject: JsonObject = declared.text ? { reference: declared.text } : { ...declared.object };
    const sourceWith = (really: Node[], idle_stop = false): DirectSource => {
      const patches = [declared.at('manifest'), ...really];
      return launch({ ...subject, idle_stop }, (manifest, index) =>
        (subject.device ?? index) === index ? asObject(patches.reduce(patchedWithData, manifest)) : manifest,
      );
    };
    const sound = sourceWith([]);
    if (subject.allow_actuation === true) subject.fixtures ??= await derivedFixtures(sound);
    const baseline = baselines.get(JSON.stringify(subject)) ?? run(subject, sound, {});
    baselines.set(JSON.stringify(subject), baseline);
    const { entry: without, failures } = await baseline;
    if (without.status !== 'pass') {
      const message = `without the rules, the test must pass on this subject, but its verdict is ${without.status}`;
      const fault = { code: 'no-baseline', message, node: declared, notes: [without.detail ?? ''] };
      return [...(await toDiagnostics([fault])), ...failures];
    }
    const log: RuleLog = { matched: new Set(), faults: [] };
    const really = entry.at('really');
    const running = sourceWith([really], entry.object.idle_stop === true);
    const proxied = goneWrong(running, entry, log, really.exists ? sound : undefined);
    const refuted: Node[] = [];
    const onRefuted: Watchers['onRefuted'] = (id, assertions) => id === plan.id && refuted.push(...assertions);
    const outcome = await run(subject, proxied, { ...observers, onRefuted });
    const faults = judge(entry, outcome, log);
    for (const assertion of faults.length === 0 ? refuted : []) failed.add(placeOf(assertion));
    return toDiagnostics(faults);
  }

  const catches: { name: string; caught: boolean; problems: Diagnostic[] }[] = [];
  for (const entry of plan.node.at('catches').members()) {
    const problems = await problemsOf(entry).catch((error) =>
      toDiagnostics([faultAt(entry.keyNode, 'catch-broken', `the subject could not be tested: ${messageOf(error)}`)]),
    );
    catches.push({ name: String(entry.key), caught: problems.length === 0, problems });
  }
  const unprovable = plan.node.at('unprovable').text;
  const suggestion = 'add a catch, or say under unprovable why there can be none';
  const unproven = faultAt(plan.node.at('id'), 'no-catch', 'nothing shows that this test can fail', suggestion);
  const problems = await toDiagnostics(catches.length === 0 && !unprovable ? [unproven] : []);
  return { id: plan.id, catches, unprovable, failed: [...failed], problems };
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

/** Behind the catch's proxy. One that `forgets` starts on an empty state folder: always, or after a kill. */
function goneWrong(source: DirectSource, entry: Node, log: RuleLog, facade?: DirectSource): DirectSource {
  // `$history` lasts as long as the state does.
  const histories = new Map<string, JsonObject[]>();
  const { forgets } = entry.object;
  let killed = false;
  return {
    ...source,
    async open(allowActuation, _patience, stateDir) {
      if (stateDir !== undefined && (forgets === 'always' || killed)) rmSync(stateDir, { recursive: true });
      killed = false;
      const link = await source.open(allowActuation, {}, stateDir);
      const history = (stateDir !== undefined && histories.get(stateDir)) || [];
      if (stateDir !== undefined) histories.set(stateDir, history);
      const twin = await facade?.open(allowActuation);
      const close = async (): Promise<void> => void (await Promise.all([link.close(), twin?.close()]));
      const transport = new CatchProxy(link.transport, entry.at('rules').items(), log, twin?.transport, history);
      const kill = (): void => {
        killed = true;
      };
      return { ...link, transport, close, ...(forgets !== undefined && { kill }) };
    },
  };
}

function judge(entry: Node, { entry: result, sentences }: TestOutcome, log: RuleLog): Fault[] {
  if (log.faults.length > 0) return log.faults.slice(0, 1);
  const rules = entry.at('rules').items();
  const idle = rules.filter((rule) => !log.matched.has(rule.key));
  if (idle.length > 0) return idle.map((rule) => faultAt(rule, 'never-matched', 'this rule never matched'));
  const node = entry.at('fails');
  const notes = [`its verdict is ${result.status}${result.detail ? `: ${result.detail}` : ''}`];
  if (result.status !== 'fail' && result.status !== 'warn')
    return [{ code: 'survived', message: 'the test does not catch this endpoint', node, notes }];
  const named = sentences.some(({ sentence, held }) => sentence === node.text && !held);
  return named ? [] : [{ code: 'wrong-failure', message: 'the test fails, but not on this sentence', node, notes }];
}
