import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import type { Endpoint } from '../../schemas/bridge.js';
import { messageOf, UsageError } from '../../schemas/input-file.js';
import type { Awaitable, Json } from '../../schemas/json.js';
import { Interrupted } from '../endpoint/client.js';
import { Untestable } from '../endpoint/discover.js';
import { Harness } from '../endpoint/harness/harness.js';
import type { Link } from '../endpoint/target.js';
import { Loopback } from '../endpoint/transports/loopback.js';
import type { Conceal } from './conceal.js';

type Patience = { timeoutMs?: number; signal?: AbortSignal };

/** Where the endpoint under test comes from. */
export type EndpointSource = {
  open(allowActuation: boolean, patience?: Patience): Promise<Link>;
  /** Whether each group gets an endpoint of its own. Restarting a process is only safe for simulators. */
  fresh: false | 'always' | 'simulated-only';
  /** Present where the endpoint is given a secret, which it may echo. */
  conceal?: Conceal;
};

export type Source = EndpointSource | { manifests: Json[] };

export type EndpointFactory = () => Awaitable<Endpoint>;

export function inProcess(factory: EndpointFactory): EndpointSource {
  return {
    fresh: 'always',
    async open(allowActuation, { timeoutMs, signal } = {}) {
      const endpoint = await inTime(build(factory), 'the endpoint did not start', { timeoutMs, signal });
      const harness = new Harness(endpoint, { allowActuation });
      const transport = new Loopback(endpoint);
      const close = async (): Promise<void> => {
        await transport.close();
        // The harness stays in place until the endpoint has shut down, which may itself call the driver.
        await inTime(
          endpoint.close().finally(() => harness.restore()),
          'it did not end',
          { timeoutMs },
        );
      };
      return { transport, harness, close };
    },
  };
}

/** A driver in this process has no transport whose deadline would end the wait for it. */
async function inTime<T>(
  work: Promise<T>,
  failure: string,
  { timeoutMs = BOUNDS.inProcessMs, signal }: Patience,
): Promise<T> {
  const done = new AbortController();
  const expiry = sleep(timeoutMs, undefined, {
    signal: signal ? AbortSignal.any([signal, done.signal]) : done.signal,
  }).then(
    () => new Untestable(`${failure} within ${timeoutMs} ms`),
    () => new Interrupted('interrupted'),
  );
  return Promise.race([work, expiry.then((error) => Promise.reject(error))]).finally(() => done.abort());
}

async function build(factory: EndpointFactory): Promise<Endpoint> {
  let endpoint: Endpoint | undefined;
  try {
    endpoint = await factory();
  } catch (error) {
    throw error instanceof UsageError ? error : new Untestable(`the endpoint did not start: ${messageOf(error)}`);
  }
  if (typeof endpoint?.connect === 'function' && Array.isArray(endpoint.devices)) return endpoint;
  throw new UsageError("the factory must return an endpoint, as createEndpoint of 'mhs-run/reference' makes one");
}
