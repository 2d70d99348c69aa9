import { UsageError } from '../../schemas/input-file.js';
import { isLoopback } from '../endpoint/transports/http-address.js';
import { type Conceal, concealing } from './conceal.js';
import { hostCommand, type PythonSubject, packageFixtures } from './python.js';
import type { EndpointSource } from './source.js';

export type ConnectOptions = {
  /** A bearer token, for a URL or a Python factory. */
  token?: string;
  /** A second one, which is no operator's, for the sessions that a test opens `as_agent`. */
  agentToken?: string;
  /** PEM text: the authority to trust, and a client certificate with its key. */
  ca?: string;
  cert?: string;
  key?: string;
};

/** In a command, it stands for a folder that the run makes, and removes. */
const STATE_DIR = '{state_dir}';

/** With `harness`, the command speaks the harness protocol, and not the endpoint's own. */
type Command = { command: string; fresh?: boolean; harness?: boolean };

/** Names an endpoint: a URL, a command, or a Python factory or package. Each run opens and closes its own connection. */
export function connect(endpoint: string | Command | PythonSubject, options: ConnectOptions = {}): EndpointSource {
  if (typeof endpoint === 'string') return overHttp(endpoint, options);
  if ('command' in endpoint && endpoint.harness && endpoint.command.includes(STATE_DIR)) {
    throw new UsageError(`${STATE_DIR} does not go with --harness, whose protocol names the state folder itself`);
  }
  if ('command' in endpoint) return endpoint.harness ? hosted(endpoint.command) : overStdio(endpoint, options);
  if ('factory' in endpoint) return hosted(hostCommand(endpoint), options.token?.trim() || undefined);
  return { ...hosted(hostCommand(endpoint)), fixtures: () => packageFixtures(endpoint.package) };
}

function hiding(...given: (string | undefined)[]): Conceal | undefined {
  const tokens = given.flatMap((token) => token?.trim() || []);
  return tokens.length > 0 ? concealing(...tokens) : undefined;
}

function hosted(command: string | string[], token?: string): EndpointSource {
  return {
    conceal: hiding(token),
    fresh: 'always',
    begin: async () => new (await import('./hosted.js')).HostedEndpoints(command, token),
  };
}

function overHttp(url: string, options: ConnectOptions): EndpointSource {
  const authenticated = Boolean(options.token?.trim());
  return {
    conceal: hiding(options.token, options.agentToken),
    fresh: false,
    async open() {
      const transport = new (await import('../endpoint/transports/http.js')).HttpTransport(url, options);
      const remote = !isLoopback(transport.address);
      return { transport, authenticated, remote, shared: true, close: () => transport.close() };
    },
  };
}

function overStdio({ command, fresh }: Command, options: ConnectOptions): EndpointSource {
  return {
    conceal: hiding(options.token),
    fresh: fresh === true && 'simulated-only',
    state: command.includes(STATE_DIR) ? 'needs' : 'own',
    async open(_allowActuation, patience, stateDir) {
      const { ChildTransport } = await import('../endpoint/transports/child.js');
      const transport = new ChildTransport(command, patience ?? {}, (word) => word.split(STATE_DIR).join(stateDir));
      return { transport, kill: () => transport.kill(), close: () => transport.close() };
    },
  };
}
