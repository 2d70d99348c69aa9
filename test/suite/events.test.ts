import { afterEach, expect, it } from 'vitest';
import { connect } from '../../interpreter/run/connect.js';
import { serveHttp } from '../../reference/serve/http.js';
import { referenceSubject } from '../../reference/subjects.js';
import { runOnly } from '../support/interpreter.js';
import { relayed } from './rig.js';

let server: Awaited<ReturnType<typeof serveHttp>> | undefined;
afterEach(() => server?.close());

/** A reference subject over HTTP that publishes only on this stream, whichever are asked for. */
async function publishingOnly(stream, name) {
  const endpoint = referenceSubject(name, { transports: ['http'] });
  const handle = (frame, caller) => endpoint.handle(frame.replace(/"stream":"\w+"/g, `"stream":"${stream}"`), caller);
  server = await serveHttp({ ...endpoint, handle }, { port: 0 });
  return connect(server.url);
}

it.each(['EVT-001', 'EVT-004', 'EVT-006', 'EVT-008', 'EVT-010', 'TPT-016', 'TPT-018', 'TPT-019', 'TPT-063'])(
  '%s passes an endpoint that publishes nothing but changes of state',
  async (id) => {
    expect(await runOnly(id, await publishingOnly('state', 'arm'))).toMatchObject({ status: 'pass' });
  },
);

it.each(['EVT-001', 'TPT-019'])('%s does not pass an endpoint that has no events to show', async (id) => {
  expect(await runOnly(id, await publishingOnly('progress', 'arm'))).toMatchObject({ status: 'skip' });
});

it('EVT-002 does not pass a ceiling that one change could not reach', async () => {
  let commands = 0;
  const changingOnce = relayed('conveyor', (request, forward) => {
    if (request.method !== 'mhs.command' || commands++ === 0) return forward(request);
    return forward({ ...request, params: { ...request.params, expected_revision: 1000 } });
  });
  const { status, detail } = await runOnly('EVT-002', changingOnce);
  expect([status, detail]).toEqual(['skip', expect.stringContaining('too seldom')]);
});
