import { CLASSES } from '../../catalogue/classes.js';
import type { Channel } from '../../schemas/bridge.js';
import { UsageError } from '../../schemas/input-file.js';
import { asText, type JsonObject } from '../../schemas/json.js';
import { TransportFault, withStderr } from '../endpoint/errors.js';
import { Host, HostedHarness } from '../endpoint/harness/hosted.js';
import type { Link } from '../endpoint/target.js';
import type { Patience } from '../endpoint/transport.js';
import { Loopback } from '../endpoint/transports/loopback.js';
import { inTime, type Opener, type Progress } from './source.js';
import { warmUpUntil } from './warm-up.js';

const PROTOCOL_VERSION = 1;
const READ_CLASSES = CLASSES.filter(({ verb }) => verb === 'read').map(({ capability_id }) => capability_id);

/** The endpoints of one run, each made anew by the same host process. */
export class HostedEndpoints implements Opener {
  readonly notices = new Set<string>();
  state: Opener['state'] = 'own';
  readonly #host: Host;
  readonly #hello: Promise<JsonObject>;
  #progress: Progress = { loading: true };
  #greeted = false;

  constructor(
    command: string | string[],
    private readonly token?: string,
  ) {
    this.#host = new Host(command);
    this.#host.follow((method, { loading, at, message }) => {
      if (method === 'harness.progress') this.#progress = { loading: loading === true, at: asText(at) };
      if (method === 'harness.notice') this.notices.add(String(message));
    });
    this.#hello = this.#host.ask('harness.hello', { versions: [PROTOCOL_VERSION] });
    // The first `open` hears of a failure.
    this.#hello.catch(() => undefined);
  }

  async open(allowActuation: boolean, patience: Patience = {}, stateDir?: string): Promise<Link> {
    if (!this.#greeted) await this.#greet(patience);
    const host = this.#host;
    const harness = new HostedHarness(host);
    this.#progress = { loading: false };
    const opening = { allow_actuation: allowActuation, read_classes: READ_CLASSES, state_dir: stateDir };
    await this.#started(host.ask('harness.open', { ...opening, token: this.token }), patience);
    const loopback = new Loopback({ connect: (onNotification) => this.#channel(onNotification) });
    const close = async (): Promise<void> => {
      await loopback.close();
      const closing = harness.liftAll().then(() => host.ask('harness.close'));
      try {
        await inTime(closing, 'it did not end', { timeoutMs: patience.timeoutMs }).finally(harness.detach);
      } catch (error) {
        // The run has said that already.
        if (!(error instanceof TransportFault && error.kind === 'gone')) throw error;
      }
    };
    const transport = Object.assign(loopback, { takeStderr: () => host.takeStderr() });
    return { transport, harness, authenticated: this.token !== undefined, close };
  }

  end(): Promise<void> {
    return this.#host.close();
  }

  async #greet(patience: Patience): Promise<void> {
    const { version, takes_state_dir } = await this.#started(this.#hello, patience);
    if (version !== PROTOCOL_VERSION) {
      throw new UsageError(`the command speaks version ${version} of the harness protocol, not ${PROTOCOL_VERSION}`);
    }
    if (takes_state_dir === true) this.state = 'takes';
    this.#greeted = true;
  }

  #started(answer: Promise<JsonObject>, patience: Patience): Promise<JsonObject> {
    const progress = (): Progress => ({ ...this.#progress, loading: this.#progress.loading || !this.#greeted });
    void warmUpUntil(answer);
    return inTime(answer, 'the endpoint did not start', patience, progress).catch((error) => {
      throw error instanceof TransportFault ? withStderr(error, this.#host) : error;
    });
  }

  /** Frames travel as text inside a request, so nothing that a spec sends can reach the host's own methods. */
  #channel(onNotification: (frame: string) => void): Channel {
    return {
      send: async (frame) => asText((await this.#host.ask('harness.send', { frame })).reply),
      close: this.#host.follow((method, { frame }) => method === 'harness.event' && onNotification(String(frame))),
    };
  }
}
