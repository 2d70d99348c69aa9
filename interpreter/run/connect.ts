import type { Transport } from '../endpoint/transport.js';
import { isLoopback, parseAddress } from '../endpoint/transports/http-address.js';
import { concealing } from './conceal.js';
import type { EndpointSource } from './source.js';

export type ConnectOptions = {
  /** A bearer token. */
  token?: string;
  /** PEM text: the authority to trust, and a client certificate with its key. */
  ca?: string;
  cert?: string;
  key?: string;
};

/** Names an endpoint by URL, or by a command that serves it on stdio. Each run opens and closes its own connection. */
export function connect(
  endpoint: string | { command: string; fresh?: boolean },
  options: ConnectOptions = {},
): EndpointSource {
  async function reach(): Promise<Transport> {
    if (typeof endpoint === 'string')
      return new (await import('../endpoint/transports/http.js')).HttpTransport(endpoint, options);
    return new (await import('../endpoint/transports/child.js')).ChildTransport(endpoint.command);
  }
  const token = options.token?.trim();
  return {
    conceal: token ? concealing(token) : undefined,
    fresh: typeof endpoint !== 'string' && endpoint.fresh === true && 'simulated-only',
    async open() {
      const transport = await reach();
      return {
        transport,
        authenticated: typeof endpoint === 'string' && Boolean(token),
        remote: typeof endpoint === 'string' && !isLoopback(parseAddress(endpoint, false)),
        close: () => transport.close(),
      };
    },
  };
}
