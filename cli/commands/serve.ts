import { once } from 'node:events';
import { serveHttp } from '../../reference/serve/http.js';
import { serveStdio } from '../../reference/serve/stdio.js';
import { UsageError } from '../../schemas/input-file.js';
import { EXIT } from '../exit-codes.js';
import { interruptSignal } from '../interrupt.js';
import type { ReferenceFlags } from '../options/groups.js';
import { referenceFactory } from '../options/reference-subject.js';
import { readToken } from '../options/token.js';
import { stdout } from '../terminal.js';

type ServeFlags = ReferenceFlags & {
  port?: number;
  stdio?: boolean;
  endpointId?: string;
  tokenFile?: string;
  stateDir?: string;
};

const USUAL_PORT = 7400;

export async function serve(name: string, flags: ServeFlags): Promise<number> {
  const { port = USUAL_PORT, stdio, endpointId, tokenFile, stateDir } = flags;
  if (stdio && (flags.port !== undefined || tokenFile !== undefined))
    throw new UsageError('--stdio takes no --port and no --token-file');
  if (port > 65_535) throw new UsageError('--port must be at most 65535');
  const make = referenceFactory(name, flags);
  const signal = interruptSignal();
  if (stdio) {
    const endpoint = make({
      endpointId: endpointId ?? `mhs://localhost/${name.toLowerCase()}`,
      stateDir,
      transports: ['stdio'],
    });
    await Promise.race([serveStdio(endpoint, process.stdin, process.stdout), once(signal, 'abort')]);
    await endpoint.close();
    return EXIT.ok;
  }
  const tokens =
    tokenFile === undefined ? undefined : { [readToken(tokenFile)]: { id: 'token-holder', kind: 'service' } };
  const server = await serveHttp(
    (url) =>
      make({
        endpointId: endpointId ?? `mhs://localhost:${new URL(url).port}`,
        tokens,
        stateDir,
        transports: ['http'],
      }),
    { port },
  );
  stdout.line(server.url);
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
  return EXIT.ok;
}
