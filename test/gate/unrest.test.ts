import { ulid } from 'ulid';
import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { behind, plainClient, runOnly, runStandard } from '../support/interpreter.js';
import { ALLOWED, HEAT, Kiln, WARM } from './kiln.js';
import { MACHINE } from './machine.js';

function sensing(kiln, temperature, bridge = {}) {
  const read = (resource) => (resource === 'block' ? { ...kiln.state, temperature: temperature() } : {});
  return inProcess(() => kiln.endpoint({ bridge: { read, ...bridge } }));
}

describe('a sensor that moves by itself', () => {
  const everyRead = () => performance.now();

  it.each([
    ['with every read', everyRead],
    ['every 3 ms', () => Math.floor(performance.now() / 3)],
    ['every 90 ms', () => Math.floor(performance.now() / 90)],
  ])('%s does not decide the level, and is named', async (_name, temperature) => {
    const { report, notices, failures } = await runStandard(sensing(new Kiln(), temperature), ALLOWED);
    expect([report.level_achieved, failures()]).toEqual(['CL3', []]);
    expect(notices.join()).toMatch(/\/temperature of block.*hash_exclusions/);
  });

  it('is not named once it is excluded', async () => {
    const kiln = new Kiln(({ resources }) => Object.assign(resources[0], { hash_exclusions: ['/temperature'] }));
    expect((await runStandard(sensing(kiln, everyRead), { ...ALLOWED, level: 'CL1' })).notices).toEqual([]);
  });

  it('does not pass for the effect of a command that has none', async () => {
    const deaf = sensing(new Kiln(), everyRead, { call: () => ({ setpoint: 20 }) });
    expect((await runOnly('TCAP-003', deaf, ALLOWED)).status).toBe('skip');
  });
});

describe('another client', () => {
  /** It commands the kiln just before each request of ours that `when` picks. */
  function sharing(kiln, when) {
    let commands = 0;
    const shared = behind(kiln.endpoint({ localPrincipal: undefined }), async (request, forward) => {
      const ask = async (method, params) => (await forward({ jsonrpc: '2.0', id: 'other', method, params })).result;
      if (when(request)) {
        const principal = { id: 'night-shift', kind: 'agent' };
        const { session_id } = await ask('mhs.session.open', {
          principal,
          device_ids: [MACHINE],
          capabilities: [HEAT],
          mode: 'hardware',
        });
        const input = { target_temperature: 30 + ++commands };
        await ask('mhs.command', { session_id, capability_id: HEAT, input, command_id: ulid(), deadline_ms: 5000 });
      }
      return forward(request);
    });
    return { fresh: false, open: async () => ({ ...(await plainClient(shared).open()), shared: true }) };
  }

  it('at the start is named, and nothing is commanded', async () => {
    const kiln = new Kiln();
    let reads = 0;
    const source = sharing(kiln, ({ method }) => method === 'mhs.resource.read' && ++reads === 10);
    const { entries, failures } = await runStandard(source, ALLOWED);
    expect(failures()).toEqual([]);
    expect(entries['PROTO-024']).toMatchObject({ status: 'skip', detail: expect.stringContaining('night-shift') });
    expect(kiln.journal).toEqual([[HEAT, { target_temperature: 31 }]]);
  });

  it('in mid-test is not blamed on the endpoint, and stops no machine', async () => {
    const kiln = new Kiln();
    const source = sharing(kiln, ({ params }) => params.expected_revision !== undefined);
    const { entries, failures } = await runStandard(source, ALLOWED);
    expect(failures()).toEqual([]);
    expect(entries['OP-005']).toMatchObject({ status: 'skip', detail: expect.stringContaining('night-shift') });
    expect(kiln.journal).toContainEqual([HEAT, WARM]);
    expect(kiln.sent).not.toContain('estop');
  });

  it('is no excuse for a revision that every read advances', async () => {
    let revision = 0;
    const counting = behind(new Kiln().endpoint(), async (request, forward) => {
      const response = await forward(request);
      if (request.method === 'mhs.resource.read') response.result.revision = ++revision;
      return response;
    });
    expect((await runOnly('PROTO-024', plainClient(counting))).status).toBe('fail');
  });
});
