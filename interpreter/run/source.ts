import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import type { Endpoint } from '../../schemas/bridge.js';
import type { Fixtures } from '../../schemas/fixtures.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import type { Awaitable, Json } from '../../schemas/json.js';
import { Interrupted, Untestable } from '../endpoint/errors.js';
import { Harness } from '../endpoint/harness/harness.js';
import type { Link } from '../endpoint/target.js';
import type { Patience } from '../endpoint/transport.js';
import { Loopback } from '../endpoint/transports/loopback.js';
import type { Conceal } from './conceal.js';

/** What slow work says of itself. While it loads, only `BOUNDS.startMs` ends the wait. */
export type Progress = { loading: boolean; at?: string };

const LOOK_EVERY_MS = 50;
const FIRST_LINE_MS = 2_000;
const LINE_EVERY_MS = 10_000;

/** Waits for a driver's own code, which no request's deadline covers. */
export async function inTime<T>(
  work: Promise<T>,
  failure: string,
  { timeoutMs = BOUNDS.inProcessMs, signal, onProgress }: Patience,
  progress: () => Progress = () => ({ loading: false }),
): Promise<T> {
  const done = new AbortController();
  const ended = signal ? AbortSignal.any([signal, done.signal]) : done.signal;

  async function watch(): Promise<never> {
    const startedAt = performance.now();
    let [loadedMs, nextLineMs] = [0, FIRST_LINE_MS];
    for (;;) {
      await sleep(LOOK_EVERY_MS, undefined, { signal: ended }).catch(() => {
        throw new Interrupted('interrupted');
      });
      const { loading, at } = progress();
      const elapsedMs = performance.now() - startedAt;
      const where = at ? `; it is at ${at}` : '';
      if (loading && elapsedMs > BOUNDS.startMs) throw new Untestable(`${failure} within ${BOUNDS.startMs} ms${where}`);
      if (loading) loadedMs = elapsedMs;
      if (elapsedMs - loadedMs > timeoutMs) throw new Untestable(`${failure} within ${timeoutMs} ms${where}`);
      if (elapsedMs < nextLineMs) continue;
      onProgress?.(`waiting for the driver${loading ? ' to load' : ''}, ${Math.round(elapsedMs / 1000)} s${where}`);
      nextLineMs += LINE_EVERY_MS;
    }
  }

  return Promise.race([work, watch()]).finally(() => done.abort());
}

export type Opener = {
  open(allowActuation: boolean, patience?: Patience, stateDir?: string): Promise<Link>;
  /** Present if `open` starts the endpoint: whether it `needs` a state folder, `takes` one, or has its `own` ways. */
  state?: 'needs' | 'takes' | 'own';
  /** Ends what its endpoints shared. */
  end?(): Promise<void>;
  /** What the person at the terminal must be told. */
  notices?: Iterable<string>;
};

/** Where the endpoint under test comes from. With `begin`, the endpoints of one run share something, such as a process. */
export type EndpointSource = (Opener | { begin(): Promise<Opener> }) & {
  /** Whether each group gets an endpoint of its own. Restarting a process is only safe for simulators. */
  fresh: false | 'always' | 'simulated-only';
  /** Present where the endpoint is given a secret, which it may echo. */
  conceal?: Conceal;
  /** The subject's own fixtures, for a run that names none. */
  fixtures?(): Fixtures | undefined;
};

export type DirectSource = EndpointSource & Opener;
export type Source = EndpointSource | { manifests: Json[] };

/** Only one that says `takesStateDir` is ever given an argument. */
export type EndpointFactory = ((given?: { stateDir: string }) => Awaitable<Endpoint>) & { takesStateDir?: boolean };

/** For one run only. */
export async function begun(source: Source): Promise<Source> {
  if (!('begin' in source)) return source;
  const opener = await source.begin();
  return { ...source, begin: async () => opener };
}

export function inProcess(factory: EndpointFactory): DirectSource {
  return {
    fresh: 'always',
    state: factory.takesStateDir === true ? 'takes' : 'own',
    async open(allowActuation, patience = {}, stateDir = undefined) {
      const endpoint = await inTime(build(factory, stateDir), 'the endpoint did not start', patience);
      const harness = new Harness(endpoint, { allowActuation });
      const transport = new Loopback(endpoint);
      const close = async (): Promise<void> => {
        await transport.close();
        // The harness stays in place until the endpoint has shut down, which may itself call the driver.
        const closing = endpoint.close().finally(() => harness.restore());
        await inTime(closing, 'it did not end', { timeoutMs: patience.timeoutMs });
      };
      return { transport, harness, close };
    },
  };
}

async function build(factory: EndpointFactory, stateDir: string | undefined): Promise<Endpoint> {
  let endpoint: Endpoint | undefined;
  try {
    endpoint = await (stateDir === undefined ? factory() : factory({ stateDir }));
  } catch (error) {
    throw error instanceof UsageError ? error : new Untestable(`the endpoint did not start: ${messageOf(error)}`);
  }
  if (typeof endpoint?.connect === 'function' && Array.isArray(endpoint.devices)) return endpoint;
  throw new UsageError("the factory must return an endpoint, as createEndpoint of 'mhs-run/reference' makes one");
}
