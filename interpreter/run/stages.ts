import { fixtureProblems } from '../../catalogue/fixture-problems.js';
import { manifestDigest } from '../../schemas/digest.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import type { Exchange } from '../../schemas/result.js';
import { Interrupted } from '../endpoint/client.js';
import { Consent } from '../endpoint/gate/consent.js';
import { Journal } from '../endpoint/gate/journal.js';
import { Withheld } from '../endpoint/gate/withheld.js';
import { type Link, Target } from '../endpoint/target.js';
import { TransportFault } from '../endpoint/transport.js';
import type { Restart } from '../frame/frame.js';
import { type Conceal, concealExchange } from './conceal.js';
import { type Stage, stageOf } from './globals.js';
import { LentFolder } from './lent-folder.js';
import type { Observers, Settings } from './options.js';
import type { Patience } from './patience.js';
import type { Opener, Source } from './source.js';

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
      return this.withFixtures(await this.open());
    } catch (error) {
      if (error instanceof Error) {
        error.stack &&= this.conceal(error.stack);
        error.message = this.conceal(error.message);
      }
      throw error;
    }
  }

  private withFixtures(stage: Stage): Stage {
    const { fixtures } = this.settings;
    const { subject, target } = stage;
    const { errors = [], warnings = [] } = fixtures
      ? fixtureProblems(fixtures, subject.bindings, target?.gate.servesHardware)
      : {};
    if (errors.length > 0) throw new UsageError(`the fixtures do not fit this endpoint: ${errors.join('; ')}`);
    for (const warning of warnings) {
      this.journal.notices.add(`warning: ${warning}`);
      this.settings.onWarning?.(this.conceal(warning));
    }
    return stage;
  }

  /** When no like endpoint can be had, none is tried again: the old stage stays, and its client says why. */
  async renew(old: Stage): Promise<Stage> {
    if (!this.target && !this.restarted) return old;
    this.restarted = false;
    await this.closeTarget();
    this.dropFolder();
    try {
      const stage = await this.open();
      if (manifestDigest(stage.discovery.manifests) === manifestDigest(old.discovery.manifests)) return stage;
      this.journal.notices.add('a fresh endpoint served other manifests than the first, whose digest the report gives');
      for (const { id, hardware } of stage.target?.gate.devices.values() ?? []) {
        if (hardware) this.journal.halted.set(id, 'its manifest is not the one that the run began with');
      }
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
    if (!state) {
      throw new Withheld('the run did not start this endpoint, so it cannot restart it', 'name it with --command');
    }
    if (how === 'anew' && state === 'own') return old;
    old.client.liveness.require('a restart');
    this.restarted = true;
    await (how === 'killed' ? this.killTarget(old) : this.closeTarget());
    if (how === 'anew') {
      this.dropFolder();
      this.folder = new LentFolder();
    }
    const { target = old } = await this.open().catch(async (error) => {
      await this.closeTarget();
      throw error instanceof Interrupted
        ? error
        : new TransportFault('gone', `it did not start again: ${messageOf(error)}`);
    });
    if (target.link.harness) target.link.harness.test = old.link.harness?.test;
    await target.gate.succeed(old.gate);
    return target;
  };

  /** Unlike `closeTarget`, it closes no session first, and the endpoint gets to save nothing. */
  private async killTarget({ link, client }: Target): Promise<void> {
    const { folder } = this;
    if (!link.kill && !folder) {
      throw new Withheld(
        'in-process, a kill is only possible on a state folder that the run gave',
        'name it with --command',
      );
    }
    this.target = undefined;
    client.end('the test has killed it');
    link.kill?.();
    await (link.kill ? link.close() : folder?.unchangedBy(() => link.close()));
  }

  private dropFolder(): void {
    this.folder?.remove();
    this.folder = undefined;
  }

  private async open(): Promise<Stage> {
    const { source, settings, journal } = this;
    if ('manifests' in source) return stageOf({ manifests: source.manifests, published: [] }, undefined, settings, []);
    this.opener ??= 'begin' in source ? await source.begin() : source;
    if (this.opener.state === 'needs') this.folder ??= new LentFolder();
    const link = await this.opener.open(settings.allowActuation, settings, this.folder?.path);
    this.links.push(link);
    const { conceal } = source;
    const onExchange = (exchange: Exchange): void =>
      this.onExchange(conceal ? concealExchange(exchange, conceal) : exchange);
    this.target = await Target.open(link, { ...settings, journal, onExchange });
    if (source.fresh === 'simulated-only' && this.target.gate.servesHardware) {
      throw new UsageError(
        '--fresh restarts the endpoint, which is only done to simulated devices, and this one serves hardware',
      );
    }
    if (this.folder && this.target.gate.servesHardware) {
      throw new UsageError(
        'the state folder that a run gives is thrown away, latches and all, and this endpoint serves hardware; name a lasting one',
      );
    }
    if (settings.bundledFixtures && settings.allowActuation && this.target.gate.servesHardware) {
      throw new UsageError("a subject's own fixtures are not its operator's consent: name the file with --fixtures");
    }
    const stage = stageOf(this.target.discovery, this.target, settings, this.links);
    this.target.gate.consent = new Consent(stage.subject.bindings, settings.fixtures);
    return stage;
  }

  async close(): Promise<void> {
    await this.closeTarget();
    await this.opener?.end?.();
    this.dropFolder();
    for (const notice of this.opener?.notices ?? []) this.journal.notices.add(notice);
  }

  private async closeTarget(): Promise<void> {
    const { target } = this;
    this.target = undefined;
    const gone = target?.client.liveness.whyGone;
    if (gone && !target?.client.hungUp)
      this.journal.notices.add(`the endpoint stopped answering during the run: ${gone}`);
    await target
      ?.close()
      .catch((error) => this.journal.notices.add(`the endpoint did not close cleanly: ${messageOf(error)}`));
  }
}
