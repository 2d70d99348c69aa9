import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { runOnly, runStandard } from '../support/interpreter.js';
import { Kiln } from './kiln.js';

const STILL = {
  engine: 'fake',
  fidelity_level: 'F0',
  determinism: { kind: 'exact' },
  realtime_factor: 0,
  gaps: ['all'],
};

/** After each `start`, its temperature takes six steps, one a read, so that no clock decides what a test sees. */
function ramping(startsOn) {
  return inProcess(async () => {
    const kiln = new Kiln((manifest) => Object.assign(manifest, { mode: 'simulated', fidelity: STILL }));
    let [temperature, steps] = [20, 0];
    const read = (resource) => {
      if (resource !== 'block') return {};
      if (steps > 0) [temperature, steps] = [temperature + 1, steps - 1];
      return { ...kiln.state, temperature };
    };
    const endpoint = await kiln.endpoint({ bridge: { read } });
    const connect = (...given) => {
      const channel = endpoint.connect(...given);
      const send = async (frame) => {
        const reply = await channel.send(frame);
        if (JSON.parse(frame).method === 'mhs.command' && startsOn(JSON.parse(reply).result)) steps = 6;
        return reply;
      };
      return { send, close: () => channel.close() };
    };
    return { devices: endpoint.devices, close: () => endpoint.close(), connect };
  });
}

describe.concurrent('a fake that ought to stand still, and ramps after a command', () => {
  it('is waited for, and named', async () => {
    const source = ramping(({ status, replayed }) => status === 'completed' && !replayed);
    const { report, notices } = await runStandard(source, { only: ['OP-003'] });
    expect(report.tests.find(({ id }) => id === 'OP-003').status).toBe('pass');
    expect(notices.join()).toContain('wait until it rests');
  });

  it.each(['OP-004', 'OP-005'])('fails %s if a refused command starts a ramp too', async (id) => {
    const source = ramping(() => true);
    expect(await runOnly(id, source)).toMatchObject({
      status: 'fail',
      detail: expect.stringContaining('the state stays'),
    });
  });
});
