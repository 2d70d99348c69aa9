import { describe, expect, it } from 'vitest';
import { digest } from '../../schemas/digest.js';
import { runOnly, runStandard } from '../support/interpreter.js';
import { editing, relayed } from './rig.js';

const refusal = (request, mhs_code) => ({
  jsonrpc: '2.0',
  id: request.id,
  error: { code: -32602, message: 'no', data: { mhs_code } },
});

describe('endpoints that are right, though unlike ours, achieve CL4', () => {
  const REQUIRED_PARAMS = {
    'mhs.hello': ['client', 'protocol_versions', 'features'],
    'mhs.session.open': ['principal', 'device_ids', 'capabilities', 'mode', 'ttl_s', 'client_info'],
    'mhs.command': ['session_id', 'capability_id', 'input', 'command_id', 'deadline_ms'],
    'mhs.resource.read': ['session_id', 'resource_id', 'deadline_ms'],
    'mhs.safety.permit': ['session_id', 'capability_id', 'input_digest', 'ttl_s', 'approvals'],
    'mhs.safety.estop': ['reason'],
    'mhs.safety.reset': ['session_id', 'device_id', 'deadline_ms'],
    'mhs.restore': ['session_id', 'device_id', 'snapshot', 'command_id', 'deadline_ms'],
  };
  const LEGACY = {
    'MHS.CAPABILITY.INPUT_INVALID': 'MHS.SCHEMA.INVALID_INPUT',
    'MHS.SAFETY.ENVELOPE_VIOLATION': 'MHS.SAFETY.LIMIT_EXCEEDED',
    'MHS.CONFLICT.REVISION': 'MHS.RESOURCE.REVISION_STALE',
  };

  it.each(
    Object.entries({
      'one that demands every parameter, a mode and a capability': (request, forward) => {
        const lacking = (REQUIRED_PARAMS[request.method] ?? []).some((name) => (request.params[name] ?? null) === null);
        return lacking || request.params.capabilities?.length === 0
          ? refusal(request, 'MHS.PROTOCOL.INVALID_PARAMS')
          : forward(request);
      },
      'one that hashes the commanded resource, not the device': async (request, forward) => {
        const response = await forward(request);
        if (request.method !== 'mhs.command' || response.result?.status !== 'completed') return response;
        const { session_id, device_id, resource } = request.params;
        const read = await forward({
          ...request,
          method: 'mhs.resource.read',
          params: { session_id, device_id, resource_id: resource, deadline_ms: 5000 },
        });
        return { ...response, result: { ...response.result, state_hash_after: read.result.state_hash } };
      },
      'one that uses the legacy names of codes': editing('mhs.command', (receipt) => {
        if (receipt.error) receipt.error.mhs_code = LEGACY[receipt.error.mhs_code] ?? receipt.error.mhs_code;
      }),
      'one that has another code for an unknown subscription': (request, forward) =>
        request.method === 'mhs.unsubscribe' ? refusal(request, 'MHS.SESSION.UNKNOWN') : forward(request),
      'one that accepts a command first, and completes it later': editing('mhs.command', (receipt) => {
        if (receipt.status !== 'completed' || receipt.replayed || !receipt.capability_id.includes('step')) return;
        for (const name of ['output', 'state_hash_after', 'state_revision_after', 'evidence']) delete receipt[name];
        receipt.status = 'accepted';
      }),
      'one that wraps and signs its bundle': editing('mhs.evidence.export', (result) => {
        result.bundle = { ...result, signature: { alg: 'ed25519', key_id: 'k', value: 'c2ln' } };
        delete result.receipts;
      }),
    }),
  )('%s', async (_, relay) => {
    const { report, having } = await runStandard(relayed('conveyor', relay));
    expect([report.level_achieved, having('fail')]).toEqual(['CL4', []]);
  });
});

describe('the state hash of a read', () => {
  const hashedAs = (shape) =>
    relayed(
      'arm',
      editing('mhs.resource.read', (read) => Object.assign(read, shape(read))),
    );

  it.each([
    ['of the state nested under its resource id', ({ state }) => ({ state_hash: digest({ arm: state }) })],
    ['of the state inside a nested reply', ({ state }) => ({ state: { arm: state } })],
    ['without a resource_id member', ({ state }) => ({ state: { ...state, resource_id: 'arm' } })],
  ])('may be %s', async (_, shape) => {
    expect((await runOnly('PROTO-023', hashedAs(shape))).status).toBe('pass');
  });

  it('warns when it covers the device id of a one-resource device', async () => {
    const relay = editing('mhs.resource.read', (read) => {
      read.state_hash = digest({ device_id: read.device_id, state: { reader: read.state } });
    });
    const readerOnly = async (request, forward) => {
      const response = await relay(request, forward);
      if (request.method === 'mhs.devices.list') response.result.devices = [response.result.devices[1]];
      return response;
    };
    expect((await runOnly('PROTO-023', relayed('lab', readerOnly))).status).toBe('warn');
  });
});

it('a required warning stops the ladder', async () => {
  const { report, entries } = await runStandard(
    relayed(
      'arm',
      editing('mhs.command', (receipt) => delete receipt.error?.current_revision),
    ),
  );
  expect([entries['OP-005'].status, report.level_achieved]).toEqual(['warn', 'CL1']);
});

describe('a failure says what to mend', () => {
  const refusing = (method, mhs_code) => (request, forward) =>
    request.method === method
      ? { jsonrpc: '2.0', id: request.id, result: { status: 'rejected', error: { mhs_code, message: 'not now' } } }
      : forward(request);

  it("gives the endpoint's code and message for a command that it would not carry out", async () => {
    const { report } = await runStandard(relayed('arm', refusing('mhs.command', 'MHS.DEVICE.NOT_READY')));
    expect(report.tests.find(({ id }) => id === 'OP-001')).toMatchObject({
      status: 'fail',
      mhs_code: 'MHS.DEVICE.NOT_READY',
      detail: expect.stringContaining('MHS.DEVICE.NOT_READY: not now'),
    });
  });

  it('says that a refusal belongs in a receipt', async () => {
    const relay = (request, forward) =>
      request.method === 'mhs.command' ? refusal(request, 'MHS.CAPABILITY.UNKNOWN') : forward(request);
    const { entries } = await runStandard(relayed('arm', relay));
    expect(entries['PROTO-014'].detail).toContain('belongs in a rejected receipt');
  });

  it('fails TSAFE-001 for a refused reset, and blames that reset for the latch that stays', async () => {
    const { entries } = await runStandard(relayed('arm', refusing('mhs.safety.reset', 'MHS.AUTH.FORBIDDEN')));
    expect(entries['TSAFE-001']).toMatchObject({ status: 'fail', mhs_code: 'MHS.AUTH.FORBIDDEN' });
    expect(entries['SAFE-028'].detail).toContain('the reset in TSAFE-001 was answered with MHS.AUTH.FORBIDDEN');
  });
});

describe('an endpoint that enforces its rate', () => {
  it('passes PROTO-009, which waits for room for its batch', async () => {
    const source = relayed('arm', (request, forward) => forward(request), { limits: { max_rate_per_s: 10 } });
    expect((await runOnly('PROTO-009', source)).status).toBe('pass');
  });

  it.each(['PROTO-007', 'PROTO-008', 'PROTO-009', 'PROTO-018'])('skips %s if it throttles a batch', async (id) => {
    const relay = async (request, forward) =>
      Array.isArray(request)
        ? request.filter((entry) => entry.id).map((entry) => refusal(entry, 'MHS.LIMIT.RATE_EXCEEDED'))
        : forward(request);
    expect(await runOnly(id, relayed('arm', relay))).toMatchObject({
      status: 'skip',
      detail: expect.stringContaining('within the rate limits'),
    });
  });
});
