import { describe, expect, it } from 'vitest';
import { runOnly } from '../support/interpreter.js';
import { relayed } from './rig.js';

/** A conveyor whose access policy leaves out of every session the classes that `denied` picks. */
function withholding(denied: (id: string) => boolean) {
  return relayed('conveyor', (request, forward) => {
    if (request.method !== 'mhs.session.open') return forward(request);
    const allowed = request.params.capabilities.filter((id) => !denied(id));
    const capabilities = allowed.length > 0 ? allowed : ['cap.absent.v1'];
    return forward({ ...request, params: { ...request.params, capabilities } });
  });
}

describe.each(['SESS-008', 'SESS-011'])('%s under an access policy', (id) => {
  it.each(['cap.actuation.', 'cap.world.', 'x-cap.'])('passes without %s', async (prefix) => {
    const subject = withholding((name) => name.startsWith(prefix));
    expect(await runOnly(id, subject)).toMatchObject({ status: 'pass' });
  });

  it('skips where only a read is granted', async () => {
    const subject = withholding((name) => name !== 'cap.world.state.v1');
    expect(await runOnly(id, subject)).toMatchObject({ status: 'skip' });
  });
});

describe('a class that the run is refused', () => {
  it('skips the test that sends it, where the grant had left it out', async () => {
    const subject = withholding((name) => name === 'cap.world.step.v1');
    const { status, detail } = await runOnly('OP-001', subject);
    expect([status, detail]).toEqual(['skip', expect.stringContaining('grants this run no cap.world.step.v1')]);
  });

  it('fails it, where the grant had named it', async () => {
    const twoFaced = relayed('conveyor', async (request, forward) => {
      if (request.method !== 'mhs.session.open') return forward(request);
      const { granted } = (await forward(request)).result;
      const narrow = await forward({ ...request, params: { ...request.params, capabilities: ['cap.world.state.v1'] } });
      return { ...narrow, result: { ...narrow.result, granted } };
    });
    expect(await runOnly('OP-001', twoFaced)).toMatchObject({ status: 'fail' });
  });
});

it('SESS-002 does not pass a device that refuses every session alike, whatever its mode', async () => {
  const shutOut = relayed('lab', async (request, forward) => {
    const closed = request.method === 'mhs.session.open' && request.params.device_ids[0].endsWith('sample-mover');
    if (!closed) return forward(request);
    const data = { mhs_code: 'MHS.AUTH.FORBIDDEN', retryable: false };
    return { jsonrpc: '2.0', id: request.id, error: { code: -32000, message: 'forbidden', data } };
  });
  const { status, detail } = await runOnly('SESS-002', shutOut);
  expect([status, detail]).toEqual(['skip', expect.stringContaining('whether the mode is checked')]);
});
