import { fixtureProblems } from '../../catalogue/fixture-problems.js';
import { resolveSubject, type Subject } from '../../catalogue/subject.js';
import { manifestDigest } from '../../schemas/digest.js';
import type { Fixtures } from '../../schemas/fixtures.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import { asList, type Json, type JsonObject } from '../../schemas/json.js';
import type { Exchange } from '../../schemas/result.js';
import { Interrupted, TransportFault, Withheld } from '../endpoint/errors.js';
import { Consent } from '../endpoint/gate/consent.js';
import { Journal } from '../endpoint/gate/journal.js';
import { type Discovery, type Link, Target } from '../endpoint/target.js';
import type { Patience } from '../endpoint/transport.js';
import type { RUN_MEMBERS } from '../expression/shapes/globals.js';
import { Scope } from '../frame/evaluator.js';
import type { Restart } from '../frame/frame.js';
import { interlockHook } from '../steps/hooks.js';
import { type Conceal, concealQuotes } from './conceal.js';
import { LentFolder } from './lent-folder.js';
import type { Observers, Settings } from './options.js';
import type { EndpointSource, Opener, Source } from './source.js';

const NAME_A_COMMAND = 'name it with --command';

/** The endpoints of one run, one after another. */
export class Stages {
  readonly journal = new Journal();
  private readonly links: Link[] = [];
  private opener: Opener | undefined;
  private folder: LentFolder | undefined;
  private restarted = false;
  target: Target | undefined;

  constructor(
    private readonly source: Source,
    private readonly settings: Settings & Patience & Observers,
    private readonly onExchange: (exchange: Exchange) => void = () => undefined,
  ) {}

  get fresh(): boolean {
    return 'fresh' in this.source && this.source.fresh !== false;
  }

  /** Whether a test has ended the endpoint, or put another in its place. The next test gets a fresh one. */
  get isSpent(): boolean {
    return this.restarted || (this.target?.client.hungUp ?? false);
  }

  /** For whatever leaves the run and may quote the endpoint. */
  get conceal(): Conceal {
    return ('conceal' in this.source && this.source.conceal) || ((text) => text);
  }

  /** Throws when there is nothing to test, or the fixtures do not fit it; no command has been sent by then. */
  async first(): Promise<Stage> {
    try {
      const stage = await this.open();
      if (this.settings.fixtures) this.checkFixtures(this.settings.fixtures, stage);
      return stage;
    } catch (error) {
      if (error instanceof Error) {
        error.stack &&= this.conceal(error.stack);
        error.message = this.conceal(error.message);
      }
      throw error;
    }
  }

  private checkFixtures(fixtures: Fixtures, { subject, target }: Stage): void {
    const { errors, warnings } = fixtureProblems(fixtures, subject.bindings, target?.gate.servesHardware);
    if (errors.length > 0) throw new UsageError(`the fixtures do not fit this endpoint: ${errors.join('; ')}`);
    for (const warning of warnings) {
      this.journal.notices.add(`warning: ${warning}`);
      this.settings.onWarning?.(this.conceal(warning));
    }
  }

  /** When no like endpoint can be had, none is tried again: the old stage stays, and its client says why. */
  async renew(old: Stage): Promise<Stage> {
    if (!this.target && !this.restarted) return old;
    this.restarted = false;
    await this.closeTarget();
    this.replaceFolder(undefined);
    try {
      const stage = await this.open();
      if (manifestDigest(stage.discovery.manifests) === manifestDigest(old.discovery.manifests)) return stage;
      this.journal.notices.add('a fresh endpoint served other manifests than the first, whose digest the report gives');
      for (const { id } of stage.target?.gate.hardware ?? [])
        this.journal.halted.set(id, 'its manifest is not the one that the run began with');
      return stage;
    } catch (error) {
      await this.closeTarget();
      if (error instanceof Interrupted) return old;
      const why = messageOf(error).replace(/\n */g, ' ');
      this.journal.notices.add(`a fresh endpoint could not be had: ${why}`);
      old.target?.client.liveness.end(`a fresh one could not be had: ${why}`, true);
      return old;
    }
  }

  /** For the `restart` step. The test goes on with the gate's knowledge of what it has stopped and sent. */
  readonly restart = async (old: Target, how: Restart): Promise<Target> => {
    const state = this.opener?.state;
    old.gate.admitRestart();
    if (!state) throw new Withheld('the run did not start this endpoint, so it cannot restart it', NAME_A_COMMAND);
    if (how === 'anew' && state === 'own') return old;
    old.client.liveness.require('a restart');
    this.restarted = true;
    await (how === 'killed' ? this.killTarget(old) : this.closeTarget());
    if (how === 'anew') this.replaceFolder(new LentFolder());
    const { target = old } = await this.open().catch(async (error) => {
      await this.closeTarget();
      if (error instanceof Interrupted) throw error;
      throw new TransportFault('gone', `it did not start again: ${messageOf(error)}`);
    });
    if (target.link.harness) target.link.harness.test = old.link.harness?.test;
    await target.gate.succeed(old.gate);
    return target;
  };

  /** Unlike `closeTarget`, it closes no session first, and the endpoint gets to save nothing. */
  private async killTarget({ link, client }: Target): Promise<void> {
    const { folder } = this;
    if (!link.kill && !folder)
      throw new Withheld('in-process, a kill is only possible on a state folder that the run gave', NAME_A_COMMAND);
    this.target = undefined;
    client.end('the test has killed it');
    link.kill?.();
    await (link.kill ? link.close() : folder?.unchangedBy(() => link.close()));
  }

  private replaceFolder(next: LentFolder | undefined): void {
    this.folder?.remove();
    this.folder = next;
  }

  private async open(): Promise<Stage> {
    const { source, settings, journal } = this;
    if ('manifests' in source) return stageOf({ manifests: source.manifests, published: [] }, undefined, settings, []);
    this.opener ??= 'begin' in source ? await source.begin() : source;
    if (this.opener.state === 'needs') this.folder ??= new LentFolder();
    const link = await this.opener.open(settings.allowActuation, settings, this.folder?.path);
    this.links.push(link);
    const { conceal } = source;
    const onExchange = (one: Exchange): void => this.onExchange(conceal ? concealQuotes(one, conceal) : one);
    this.target = await Target.open(link, { ...settings, journal, onExchange });
    const objection = this.target.gate.servesHardware && this.whyUnfitForHardware(source);
    if (objection) throw new UsageError(objection);
    const stage = stageOf(this.target.discovery, this.target, settings, this.links);
    this.target.gate.consent = new Consent(stage.subject.bindings, settings.fixtures);
    return stage;
  }

  private whyUnfitForHardware({ fresh }: EndpointSource): string | undefined {
    if (fresh === 'simulated-only')
      return '--fresh restarts the endpoint, which is only done to simulated devices, and this one serves hardware';
    if (this.folder)
      return 'the state folder that a run gives is thrown away, latches and all, and this endpoint serves hardware; name a lasting one';
    if (this.settings.bundledFixtures && this.settings.allowActuation)
      return "a subject's own fixtures are not its operator's consent: name the file with --fixtures";
  }

  async close(): Promise<void> {
    await this.closeTarget();
    await this.opener?.end?.();
    this.replaceFolder(undefined);
    for (const notice of this.opener?.notices ?? []) this.journal.notices.add(notice);
  }

  private async closeTarget(): Promise<void> {
    const { target } = this;
    this.target = undefined;
    if (!target) return;
    const { notices } = this.journal;
    const gone = !target.client.hungUp && target.client.liveness.whyGone;
    if (gone) notices.add(`the endpoint stopped answering during the run: ${gone}`);
    await target.close().catch((error) => notices.add(`the endpoint did not close cleanly: ${messageOf(error)}`));
  }
}

/** An endpoint, or manifest files, as specs see it. */
export type Stage = { discovery: Discovery; target: Target | undefined; subject: Subject; globals: Scope };

/** `links` are those of every endpoint of the run so far. */
function stageOf(discovery: Discovery, target: Target | undefined, settings: Settings, links: Link[]): Stage {
  const { hello, manifests, published } = discovery;
  const { fixtures } = settings;
  const subject = resolveSubject(manifests, { published, summaries: asList(hello?.devices), fixtures });
  const harness = target?.link.harness;
  const members: Record<keyof typeof RUN_MEMBERS, () => Json> = {
    profile: () => settings.profile,
    level: () => settings.level,
    transport: () => target?.link.transport.kind ?? 'none',
    in_process: () => harness !== undefined,
    allow_actuation: () => settings.allowActuation,
    read_only: () => settings.readOnly,
    gate_shut: () => !settings.allowActuation && (target?.gate.servesHardware ?? false),
    has_approvals: () => settings.approvals !== undefined,
    unarmed: () => fixtures?.unarmed ?? [],
    authenticated: () => target?.link.authenticated ?? false,
    remote: () => target?.link.remote ?? false,
    hooked_interlocks: () => subject.interlocks.filter((interlock) => interlockHook(interlock, subject, fixtures)),
    uninstrumented: () => [...new Set(harness?.uninstrumented.map(({ device_id }) => device_id))],
    moving: () => [...(target?.options.journal.moving ?? [])],
    disturbance: () => target?.options.journal.disturbance ?? null,
    published: () => published,
    receipts: () => [...(target?.client.receipts ?? [])],
    stray_lines: () => links.flatMap(({ transport }) => transport.strayLines()),
    journal: () => [...(target?.options.journal.entries ?? [])],
    bridge_calls: () => links.flatMap((link) => link.harness?.calls ?? []),
  };
  const run: JsonObject = {};
  for (const [name, get] of Object.entries(members)) Object.defineProperty(run, name, { get, enumerable: true });
  const { bindings, interlocks, probe, primary } = subject;
  const globals = new Scope({ hello, devices: manifests, bindings, interlocks, probe, primary, run, step: {} });
  return { discovery, target, subject, globals };
}
