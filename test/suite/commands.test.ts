import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { behind, runOnly, runStandard } from '../support/interpreter.js';
import { editing, fresh, NO_INPUT, relayed, simulator } from './rig.js';

const keeping =
  (...kept) =>
  (manifest) => {
    manifest.capabilities = manifest.capabilities.filter(({ capability_id }) =>
      kept.some((word) => capability_id.includes(word)),
    );
    delete manifest.safety.interlocks;
  };
const patterned = {
  type: 'object',
  required: ['code'],
  properties: { code: { type: 'string', pattern: '^[A-Z]{3}$' } },
};

describe('a device without a probe', () => {
  it('is checked by its reads, and the command tests do not apply', async () => {
    const { report, entries } = await runStandard(fresh(simulator(keeping('measure', 'off'))), { level: 'CL2' });
    expect(entries['OP-001']).toMatchObject({ status: 'pass', required: true });
    expect(entries['OP-003']).toMatchObject({ status: 'skip', required: false });
    expect(report.level_achieved).toBe('CL2');
  });

  it('must complete its first read', async () => {
    const call = () => {
      throw new Error('no sensor');
    };
    expect((await runOnly('OP-001', fresh(simulator(keeping('measure', 'off')), { call }))).status).toBe('fail');
  });
});

describe('OP-001', () => {
  it('fails an extension that says it reads, and moves the revision', async () => {
    const machine = simulator();
    const { call } = machine.bridge();
    const moving = (capability, input) =>
      capability.includes('peek') && ++machine.setpoint ? {} : call(capability, input);
    expect((await runOnly('OP-001', fresh(machine, { call: moving }))).detail).toContain(
      'x-cap.acme.peek.v1: a read command leaves',
    );
  });

  it('names a read whose input it cannot build', async () => {
    const machine = simulator((manifest) => Object.assign(manifest.capabilities[3], { input_schema: patterned }));
    expect(await runOnly('OP-001', fresh(machine))).toMatchObject({
      status: 'pass',
      detail: expect.stringMatching(/fixtures: x-cap.acme.peek/),
    });
  });
});

describe('a probe that needs a pattern string', () => {
  const coded = () =>
    simulator((manifest) => {
      keeping('off')(manifest);
      const input_schema = { ...patterned, properties: { ...patterned.properties, dose: { type: 'integer' } } };
      manifest.capabilities.push({
        capability_id: 'x-cap.acme.dose.v1',
        resource: 'block',
        input_schema,
        limits: { dose: { min: 0, max: 9 } },
      });
    });
  const fixtures = (entry) => ({ fixtures: { capabilities: { 'x-cap.acme.dose.v1': entry } } });

  it('is never given an invented one: the tests skip, and cap the level', async () => {
    const machine = coded();
    const { entries, report } = await runStandard(fresh(machine), { level: 'CL3' });
    for (const id of ['OP-001', 'SAFE-014'])
      expect(entries[id]).toMatchObject({
        status: 'skip',
        required: true,
        detail: expect.stringContaining('--fixtures'),
      });
    expect(report.level_achieved).toBe('CL1');
    expect(machine.log.join()).not.toContain('dose');
  });

  it.each([{ valid: { code: 'ABC' } }, { out_of_envelope: [{ code: 'ABC', dose: 10 }] }])(
    'has all its limits probed from the fixture %j',
    async (entry) => {
      expect((await runOnly('SAFE-014', fresh(coded()), fixtures(entry))).status).toBe('pass');
    },
  );

  it('with no effect and no output fails TCAP-003, which an extension needs', async () => {
    expect(await runOnly('TCAP-003', fresh(coded()), fixtures({ valid: { code: 'ABC' } }))).toMatchObject({
      status: 'fail',
      required: true,
    });
  });
});

describe('a write with only one valid input', () => {
  const pinned = () =>
    simulator((manifest) => {
      manifest.capabilities[0].limits.target_temperature = { min: 37, max: 37 };
      manifest.capabilities[1].input_schema.properties.state.enum = ['open'];
    });

  it.each([
    ['TCAP-003', 'skip'],
    ['SAFE-031', 'skip'],
    ['OP-004', 'pass'],
  ])('gives %s a %s', async (id, status) => {
    expect(await runOnly(id, fresh(pinned()))).toMatchObject({ status, required: true });
  });
});

describe('SAFE-014', () => {
  it("probes, and stays inside, an operator's overlay that the manifest does not show", async () => {
    const machine = simulator();
    const siteLimits = {
      devices: { [machine.manifest.device_id]: { 'cap.thermal.setpoint.v1': { target_temperature: { max: 30 } } } },
    };
    const { report, outcomes } = await runStandard(
      inProcess(() => machine.endpoint({ siteLimits })),
      { level: 'CL3' },
    );
    expect(report.level_achieved).toBe('CL3');
    expect(JSON.stringify(outcomes.find(({ entry }) => entry.id === 'SAFE-014').exchanges)).toContain(
      '"target_temperature":31',
    );
  });

  it('still probes the declared limit when a wider one is published, and says so', async () => {
    const wider = editing('mhs.devices.get', (device) =>
      Object.assign(device.capabilities[0]['x-mhs-effective-limits'].limits.ticks, { max: 99_999 }),
    );
    expect(await runOnly('SAFE-014', relayed('conveyor', wider))).toMatchObject({
      status: 'pass',
      detail: expect.stringMatching(/^7 .*wider/),
    });
  });

  it('fails a refusal that has reached the driver', async () => {
    const machine = simulator();
    const leaky = () => {
      const endpoint = machine.endpoint();
      return behind(endpoint, (request, forward) => {
        if (request.method === 'mhs.command') endpoint.devices[0].bridge.call('x-cap.acme.off.v1', {}, {});
        return forward(request);
      });
    };
    expect((await runOnly('SAFE-014', inProcess(leaky))).detail).toContain('the driver is not called');
  });

  it('notes a refusal for another path', async () => {
    const elsewhere = editing('mhs.command', (receipt) => Object.assign(receipt.error, { details: { path: 'other' } }));
    expect(await runOnly('SAFE-014', relayed('arm', elsewhere))).toMatchObject({
      status: 'pass',
      detail: expect.stringContaining('for that path'),
    });
  });
});

describe('SAFE-031 on a binding that takes no input', () => {
  const unlock = (resource, id = 'x-cap.acme.unlock.v1') => ({
    capability_id: id,
    resource,
    input_schema: NO_INPUT,
    requires_permit: true,
  });
  const locked = () =>
    simulator((manifest) => {
      keeping('thermal', 'off')(manifest);
      manifest.capabilities.push(unlock('block'), unlock('lid'), unlock('lid', 'x-cap.acme.vent.v1'));
    });

  it('passes, having run it exactly once', async () => {
    const machine = locked();
    expect(await runOnly('SAFE-031', fresh(machine))).toMatchObject({
      status: 'pass',
      detail: expect.stringContaining('takes only {}'),
    });
    expect(machine.log).toEqual(['x-cap.acme.unlock.v1 {}']);
  });

  it.each([
    ['an undeclared field', { input: {} }, 'an undeclared field is refused'],
    ['another resource', { resource: 'block' }, 'does not serve another binding'],
  ])('fails a permit that serves %s', async (_, change, sentence) => {
    const machine = locked();
    const lax = (request, forward) =>
      forward(request.params.permit_id ? { ...request, params: { ...request.params, ...change } } : request);
    expect(
      (
        await runOnly(
          'SAFE-031',
          inProcess(() => behind(machine.endpoint(), lax)),
        )
      ).detail,
    ).toContain(sentence);
  });

  it('skips when a fixture gives it an input that is not empty', async () => {
    const fixtures = { capabilities: { 'x-cap.acme.unlock.v1': { valid: { force: true } } } };
    expect((await runOnly('SAFE-031', fresh(locked()), { fixtures })).status).toBe('skip');
  });
});

it('TCAP-001 skips an output schema that cannot be used', async () => {
  const remote = editing('mhs.devices.list', ({ devices }) =>
    Object.assign(devices[0].capabilities[0], { output_schema: { $ref: 'https://example.invalid/output' } }),
  );
  expect(await runOnly('TCAP-001', relayed('conveyor', remote))).toMatchObject({ status: 'skip', required: true });
});

it('TCON-001 refuses MHS-Device for a simulator, and no level is awarded', async () => {
  const { report } = await runStandard(fresh(simulator()), { profile: 'MHS-Device', level: 'CL1' });
  expect(report.limitations[0]).toMatch(/^NO LEVEL ACHIEVED:.*TCON-001/);
});
