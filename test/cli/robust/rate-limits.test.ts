import { expect, test } from 'vitest';
import { BOUNDS } from '../../../schemas/bounds.js';
import { callCommand } from '../../support/call-command.js';
import { mhsRun } from '../../support/command.js';
import { driver, editing, file, from, HARDWARE, reportOn } from './driver.js';

function refuse({ id }, { out, send }, retry_after_ms) {
  out.writeHead?.(429);
  const data = { mhs_code: 'MHS.LIMIT.RATE_EXCEEDED', details: { retry_after_ms } };
  send({ jsonrpc: '2.0', id, error: { code: -32000, message: 'too fast', data } });
  return true;
}

const isStep = ({ method, params }) => method === 'mhs.command' && params.capability_id === 'cap.world.step.v1';

test('refusals are waited out and cost no verdict', async () => {
  const seen = new Set();
  const refuseOnce = (request, wire) =>
    request.method === 'mhs.command' &&
    !seen.has(request.params.command_id) &&
    seen.add(request.params.command_id) &&
    refuse(request, wire, 1);
  const mock = await driver('stdio', refuseOnce, { name: 'arm', limits: { max_rate_per_s: 1000 } });
  const run = await reportOn(mock, ['--strict']);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('achieved=CL3') });
  const [refused, again] = mock.sent('mhs.command');
  expect(again.params).toEqual(refused.params);
});

test("a proxy's 429 in HTML is waited out, and leaves no outcome on hardware unknown", async () => {
  const seen = new Set();
  function firstTries({ method, params }, { out }) {
    const key = params.command_id ?? method;
    if (seen.has(key) || !seen.add(key)) return false;
    return Boolean(
      out.writeHead(429, { 'retry-after': '0' }).end(Buffer.from('<h1>Trop de requ\xeates</h1>', 'latin1')),
    );
  }
  const mock = await driver('http', firstTries, { ...HARDWARE, limits: { max_rate_per_s: 1000 } });
  const fixtures = file('fixtures.json', { capabilities: { 'cap.world.step.v1': { valid: { ticks: 1 } } } });
  const run = await mhsRun([
    ...mock.args,
    '--only',
    'OP-001',
    '--profile',
    'MHS-Device',
    '--allow-actuation',
    '--fixtures',
    fixtures,
  ]);
  expect(run).toMatchObject({ code: 0, stdout: expect.not.stringContaining('unknown') });
  const [refused, again] = mock.requests.filter(isStep);
  expect(again.params).toEqual(refused.params);
});

test('the wait that is asked for, and then the advertised rate, are kept', async () => {
  const times = [];
  const advertise = editing(['mhs.hello'], ({ limits }) => Object.assign(limits, { max_rate_per_s: 20 }));
  const mock = await driver('http', (request, wire) => {
    if (request.method === 'mhs.hello') return advertise(request, wire);
    return times.push(performance.now()) === 1 && refuse(request, wire, 300);
  });
  expect((await callCommand([...mock.args, '--only', 'OP-001'])).code).toBe(0);
  expect(times.length).toBeGreaterThan(8);
  // Lower bounds from the moment of the refusal, which a busy machine can only lengthen.
  for (const [index, time] of times.slice(1).entries()) expect(time - times[0]).toBeGreaterThan(295 + index * 50);
});

test('an endpoint that refuses for ever is given up, once', async () => {
  const mock = await driver(
    'http',
    from('mhs.command', (request, wire) => refuse(request, wire, 1)),
  );
  const run = await reportOn(mock);
  expect(mock.sent('mhs.command')).toHaveLength(1 + BOUNDS.rateRetries);
  expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining('achieved=CL1') });
  expect(run.entry('TPROTO-902').status).toBe('fail');
  expect(run.entry('OP-001').detail).toContain('6 tries in a row of mhs.command as too fast');
});

test("a binding's own rate limit is waited out too", async () => {
  const patchManifest = (manifest) => {
    const rate_limit = { max_per_second: 20, burst: 1 };
    const capabilities = manifest.capabilities.map((bound) => ({
      ...bound,
      constraints: { ...bound.constraints, rate_limit },
    }));
    return { ...manifest, capabilities };
  };
  const run = await reportOn(await driver('http', undefined, { name: 'arm', patchManifest }), ['--strict']);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('achieved=CL3') });
});

test('a binding that refuses for ever passes for no refusal, and the device can still be stopped', async () => {
  const mock = await driver(
    'http',
    editing(['mhs.command'], (receipt) => {
      const error = { mhs_code: 'MHS.LIMIT.RATE_EXCEEDED', details: { retry_after_ms: 1 } };
      Object.assign(receipt, { status: 'rejected', error });
    }),
  );
  const run = await reportOn(mock);
  expect(mock.sent('mhs.command')).toHaveLength(1 + BOUNDS.rateRetries);
  expect(['TPROTO-902', 'SAFE-014', 'SAFE-028'].map((id) => run.entry(id).status)).toEqual(['fail', 'fail', 'pass']);
  expect(mock.requests.at(-1).method).toBe('mhs.session.close');
});

test.each([
  ['a lost connection', (_, { out }) => out.destroy()],
  ['an unknown outcome', (reply, { send }) => send({ ...reply, result: { ...reply.result, status: 'unknown' } })],
])('after %s, a command is not sent again', async (_, lose) => {
  const mock = await driver('http', async (request, wire) => {
    if (!isStep(request)) return false;
    lose(await wire.answer(), wire);
    return true;
  });
  expect((await callCommand([...mock.args, '--only', 'OP-003'])).code).toBe(5);
  expect(mock.requests.filter(isStep)).toHaveLength(1);
});

test('a run that leaves the outcome on hardware unknown says so', async () => {
  const mock = await driver('http', (request, { out }) => isStep(request) && Boolean(out.destroy()), HARDWARE);
  const fixtures = file('fixtures.json', { 'cap.world.step.v1': { valid: { ticks: 1 } } });
  const run = await mhsRun([...mock.args, '--only', 'OP-001', '--allow-actuation', '--fixtures', fixtures]);
  expect(run.stdout).toMatch(/note: the outcome of a command to the hardware \S+ is unknown: go and look/);
});
