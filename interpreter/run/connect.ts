import type { Transport } from '../endpoint/transport.js';
import { isLoopback, parseAddress } from '../endpoint/transports/http-address.js';
import { concealing } from './conceal.js';
import type { Patience } from './patience.js';
import { hostCommand, type PythonSubject, packageFixtures } from './python.js';
import type { EndpointSource } from './source.js';

export type ConnectOptions = {
  /** A bearer token. */
  token?: string;
  /** PEM text: the authority to trust, and a client certificate with its key. */
  ca?: string;
  cert?: string;
  key?: string;
};

/** With `harness`, the command speaks the harness protocol, and not the endpoint's own. */
type Command = { command: string; fresh?: boolean; harness?: boolean };

/** Names an endpoint: a URL, a command, or a Python factory or package. Each run opens and closes its own connection. */
export function connect(endpoint: string | Command | PythonSubject, options: ConnectOptions = {}): EndpointSource {
  if (typeof endpoint === 'string') return overWire(endpoint, options);
  if ('command' in endpoint) return endpoint.harness ? hosted(endpoint.command) : overWire(endpoint, options);
  const source = hosted(hostCommand(endpoint));
  return 'package' in endpoint ? { ...source, fixtures: () => packageFixtures(endpoint.package) } : source;
}

function hosted(command: string | string[]): EndpointSource {
  return { fresh: 'always', begin: async () => new (await import('./hosted.js')).HostedEndpoints(command) };
}

function overWire(endpoint: string | Command, options: ConnectOptions): EndpointSource {
  async function reach(patience: Patience): Promise<Transport> {
    if (typeof endpoint === 'string')
      return new (await import('../endpoint/transports/http.js')).HttpTransport(endpoint, options);
    return new (await import('../endpoint/transports/child.js')).ChildTransport(endpoint.command, patience);
  }
  const token = options.token?.trim();
  return {
    conceal: token ? concealing(token) : undefined,
    fresh: typeof endpoint !== 'string' && endpoint.fresh === true && 'simulated-only',
    async open(_allowActuation, patience = {}) {
      const transport = await reach(patience);
      return {
        transport,
        authenticated: typeof endpoint === 'string' && Boolean(token),
        remote: typeof endpoint === 'string' && !isLoopback(parseAddress(endpoint, false)),
        close: () => transport.close(),
      };
    },
  };
}
