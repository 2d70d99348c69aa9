import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { bench } from '../../reference/devices/bench/bench.js';
import { plainClient, runStandard } from '../support/interpreter.js';
import { APPROVALS, extension, FIXTURES, MACHINE, Machine, machineManifest } from './machine.js';

const EXTENDED = { profile: 'MHS-Device', extended: true, fixtures: { devices: { [MACHINE]: FIXTURES.capabilities } } };

/** A machine with the optional features that the extended tests look for, so that few of them skip for want of one. */
function equipped() {
  const manifest = machineManifest({ access: { requires_human_present: true } });
  const [heat, lid] = manifest.capabilities;
  heat.constraints = { long_running: true, cancellable: true, max_duration_ms: 500 };
  lid.semantics = { risk_class: 'R3' };
  manifest.resources[0].state_schema.properties = { setpoint: { type: 'number', 'x-mhs-unit': 'Cel' } };
  manifest.resources.push({ resource_id: 'axis', kind: 'motion.axis', state_schema: { type: 'object' } });
  manifest.capabilities.push(
    { capability_id: 'cap.device.configure.v1', resource: 'block', limits: { setpoint: { min: 20, max: 80 } } },
    { capability_id: 'cap.motion.estop.v1', resource: 'axis' },
    ...['delay', 'set_door', 'fault_inject'].map((hook) =>
      extension(`x-cap.mhs-test.${hook}.v1`, { type: 'object' }, { constraints: { cancellable: true } }),
    ),
  );
  manifest.safety.risk_class = 'R3';
  manifest.safety.envelope = { 'cap.thermal.setpoint.v1': { target_temperature: { max: 500, per: 'session' } } };
  return new Machine(manifest);
}

const SOURCES = {
  'in-process': (machine, options) => inProcess(() => machine.endpoint(options())),
  'over a plain client': (machine, options) => plainClient(machine.endpoint(options())),
};
const alone = () => ({});
const besideSimulators = () => ({ beside: bench('mhs://localhost:7400', true) });

const MACHINES = {
  'a plain machine': [() => new Machine(), alone],
  'a machine with every feature': [equipped, alone],
  'a machine beside simulators': [() => new Machine(), besideSimulators],
};
const POLICIES = {
  'without --allow-actuation': {},
  'with --read-only': { readOnly: true },
  'with --read-only, even beside --allow-actuation': { readOnly: true, allowActuation: true },
};

describe.each(Object.entries(SOURCES))('the whole extended suite, %s', (_, sourceOf) => {
  describe.each(Object.entries(POLICIES))('%s', (_name, policy) => {
    it.concurrent.each(Object.entries(MACHINES))('leaves the log of %s empty', async (_machine, [build, options]) => {
      const machine = build();
      const { entries, failures } = await runStandard(sourceOf(machine, options), {
        ...EXTENDED,
        profile: options === alone ? 'MHS-Device' : 'MHS-Bridge',
        ...policy,
        approvals: APPROVALS,
      });
      expect(machine.log).toEqual([]);
      // Hardware may bind no test hook; that one does, to tempt the tests.
      expect(failures()).toEqual(build === equipped ? [expect.stringMatching(/^SAFE-027: /)] : []);
      expect(entries['SESS-002'].status).toBe('pass');
      expect(entries['TSAFE-101']).toMatchObject({
        status: 'skip',
        detail: expect.stringMatching(/CON-031|CON-022/),
      });
    });
  });

  it('does move the machine once it is allowed to, and leaves it unlatched with no test failed', async () => {
    const machine = new Machine();
    const { having, failures } = await runStandard(sourceOf(machine, alone), {
      ...EXTENDED,
      allowActuation: true,
      approvals: APPROVALS,
    });
    expect(machine.log).toEqual(expect.arrayContaining(['estop', 'reset']));
    expect(machine.latched).toBe(false);
    expect(failures()).toEqual([]);
    expect(having('pass')).toEqual(expect.arrayContaining(['SAFE-004', 'SAFE-036', 'TSAFE-102', 'TSAFE-103']));
  });

  const ALLOWED = { ...EXTENDED, allowActuation: true, approvals: APPROVALS };

  it.concurrent('stops no machine that an open interlock would keep latched', async () => {
    const machine = new Machine();
    const bridge = { ...machine.bridge(), interlocks: () => [{ id: 'guard', state: 'open' }] };
    const only = ['SAFE-002', 'SAFE-043', 'TSAFE-103', 'OP-007'];
    const { having } = await runStandard(
      sourceOf(machine, () => ({ bridge })),
      { ...ALLOWED, only },
    );
    expect(having('skip')).toEqual(expect.arrayContaining(only));
    expect(machine.log).toEqual([]);
  });

  it.concurrent.each(['SAFE-003', 'SAFE-036', 'SAFE-043', 'TSAFE-105'])(
    'skips %s where only an operator may reset',
    async (id) => {
      const machine = new Machine();
      const source = sourceOf(machine, () => ({ localPrincipal: undefined }));
      const { entries } = await runStandard(source, { ...ALLOWED, only: [id] });
      expect([entries[id].status, machine.log]).toEqual(['skip', []]);
    },
  );

  it.concurrent('starts a long operation only with an input from the fixtures', async () => {
    const manifest = machineManifest();
    manifest.capabilities[0].constraints = { long_running: true, cancellable: true, max_duration_ms: 500 };
    const machine = new Machine(manifest);
    const options = { ...ALLOWED, fixtures: undefined, only: ['SESS-006', 'TOP-101'] };
    await runStandard(sourceOf(machine, alone), options);
    expect(machine.log).toEqual([]);
    const fixtures = { capabilities: { 'cap.thermal.setpoint.v1': { valid: { target_temperature: 33 } } } };
    await runStandard(sourceOf(machine, alone), { ...options, fixtures });
    expect(machine.log).toContain('cap.thermal.setpoint.v1 {"target_temperature":33}');
  });
});
