import { fixtureProblems } from '../../catalogue/fixture-problems.js';
import { manifestDigest } from '../../schemas/digest.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import type { Exchange } from '../../schemas/result.js';
import { Interrupted } from '../endpoint/client.js';
import { Journal } from '../endpoint/gate/journal.js';
import type { DriverHarness } from '../endpoint/harness/driver-harness.js';
import { Target } from '../endpoint/target.js';
import { type Conceal, concealExchange } from './conceal.js';
import { type Stage, stageOf } from './globals.js';
import type { Settings } from './options.js';
import type { Patience } from './patience.js';
import type { Opener, Source } from './source.js';

/** The endpoints of one run, one after another. */
export class Stages {
  readonly journal = new Journal();
  private readonly harnesses: DriverHarness[] = [];
  private opener: Opener | undefined;
  private target: Target | undefined;

  constructor(
    private readonly source: Source,
    private readonly settings: Settings & Patience,
    private readonly onExchange: (exchange: Exchange) => void = () => undefined,
  ) {}

  get fresh(): boolean {
    return 'fresh' in this.source && this.source.fresh !== false;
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
    const { errors = [], warnings = [] } = fixtures ? fixtureProblems(fixtures, stage.subject.bindings) : {};
    if (errors.length > 0) throw new UsageError(`the fixtures do not fit this endpoint: ${errors.join('; ')}`);
    for (const warning of warnings) this.journal.notices.add(`warning: ${warning}`);
    return stage;
  }

  /** When no like endpoint can be had, none is tried again: the old stage stays, and its client says why. */
  async renew(old: Stage): Promise<Stage> {
    if (!this.target) return old;
    await this.closeTarget();
    try {
      const stage = await this.open();
      if (manifestDigest(stage.discovery.manifests) === manifestDigest(old.discovery.manifests)) return stage;
      this.journal.notices.add('a fresh endpoint served other manifests than the first, whose digest the report gives');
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

  private async open(): Promise<Stage> {
    const { source, settings, journal } = this;
    if ('manifests' in source) return stageOf({ manifests: source.manifests, published: [] }, undefined, settings, []);
    this.opener ??= 'begin' in source ? await source.begin() : source;
    const link = await this.opener.open(settings.allowActuation, settings);
    if (link.harness) this.harnesses.push(link.harness);
    const { conceal } = source;
    const onExchange = (exchange: Exchange): void =>
      this.onExchange(conceal ? concealExchange(exchange, conceal) : exchange);
    this.target = await Target.open(link, { ...settings, journal, onExchange });
    if (source.fresh === 'simulated-only' && this.target.gate.servesHardware) {
      throw new UsageError(
        '--fresh restarts the endpoint, which is only done to simulated devices, and this one serves hardware',
      );
    }
    return stageOf(this.target.discovery, this.target, settings, this.harnesses);
  }

  async close(): Promise<void> {
    await this.closeTarget();
    await this.opener?.end?.();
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
