import { describe, expect, it, onTestFinished } from 'vitest';
import { resolveSubject } from '../../catalogue/subject.js';
import { connect } from '../../interpreter/index.js';
import { inProcess } from '../../interpreter/run/source.js';
import { serveHttp } from '../../reference/serve/http.js';
import { APPROVALS } from '../gate/machine.js';
import { plainClient, runOnly, runStandard, testsThatSay } from '../support/interpreter.js';
import { OPERATOR, twins } from './twins.js';

const FIXTURES = {
  capabilities: Object.fromEntries(
    resolveSubject([twins().devices[0].manifest])
      .bindings.filter(({ actuates }) => actuates)
      .map(({ capability_id, input, alternate }) => [capability_id, { valid: input, ...(alternate && { alternate }) }]),
  ),
};
const ALLOWED = {
  profile: 'MHS-Bridge',
  extended: true,
  allowActuation: true,
  approvals: APPROVALS,
  fixtures: FIXTURES,
};
const BEYOND_A_PLAIN_SIMULATOR = [
  ...['FID-006', 'FID-030', 'FID-031', 'FID-034', 'FID-035', 'FID-045', 'FID-046', 'FID-049'],
  ...['MODE-006', 'SAFE-009', 'SAFE-062', 'SESS-012'],
];

/** To the other tests, HTTP is one more plain client. */
const OF_THE_WIRE = await testsThatSay(/transport|authenticated|remote|"(listen|frame)":/);

async function overHttp() {
  const token = 'the-token-of-an-operator';
  const endpoint = twins({ tokens: { [token]: OPERATOR }, transports: ['http'], features: ['http', 'sse'] });
  const server = await serveHttp(endpoint, { port: 0 });
  onTestFinished(() => server.close());
  return connect(server.url, { token });
}

describe('a simulator, its hardware and two hybrids on one endpoint', () => {
  it.each([
    ['in-process', () => inProcess(twins)],
    ['over a plain client', () => plainClient(twins())],
    ['over HTTP', overHttp, [...BEYOND_A_PLAIN_SIMULATOR, ...OF_THE_WIRE]],
  ])('pass the tests that need them, and fail none, %s', async (_, source, only = undefined) => {
    const { having, failures } = await runStandard(await source(), { ...ALLOWED, only });
    // CON-033 warns of latency, which is that of the machine and its load.
    expect([...failures(), ...having('warn').filter((id) => id !== 'CON-033')]).toEqual([]);
    expect(having('pass')).toEqual(expect.arrayContaining(BEYOND_A_PLAIN_SIMULATOR));
  });

  it('skip SAFE-062 where an unset limit refuses before the permit is looked at', async () => {
    const source = inProcess(() => twins({ heightUnlimited: true }));
    const { entries } = await runStandard(source, { ...ALLOWED, only: ['SAFE-062'] });
    expect(entries['SAFE-062'].status).toBe('skip');
  });

  it('point to --approvals when no session opens without them', async () => {
    expect(await runOnly('PROTO-024', inProcess(twins))).toMatchObject({
      status: 'skip',
      detail: expect.stringContaining('with --approvals'),
    });
  });
});
