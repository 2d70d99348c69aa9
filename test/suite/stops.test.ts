import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { conveyor } from '../../reference/devices/conveyor.js';
import { readReplayBundle } from '../../reference/devices/replay/bundle.js';
import { replayDevice } from '../../reference/devices/replay/device.js';
import { createEndpoint } from '../../reference/index.js';
import { recordConveyor } from '../../reference/subjects.js';
import { APPROVALS, FIXTURES, Machine, machineManifest } from '../gate/machine.js';
import { behind, plainClient, runOnly, runStandard } from '../support/interpreter.js';
import { editing, fresh, NO_INPUT, relayed, simulator } from './rig.js';

const ENABLE = 'x-cap.acme.enable.v1';
const withReenable =
  (binding = {}) =>
  (manifest) => {
    manifest.capabilities.push({ capability_id: ENABLE, resource: 'block', input_schema: NO_INPUT, ...binding });
    manifest.safety.estop.reenable = ENABLE;
  };
const terminal = (manifest) => Object.assign(manifest.safety.estop, { terminal: 'the fuse is blown' });

describe('a declared re-enable', () => {
  it('is sent after the reset and before the recovery command, and not while latched', async () => {
    const machine = simulator(withReenable());
    expect((await runOnly('TSAFE-001', fresh(machine))).status).toBe('pass');
    expect(machine.log.map((call) => call.split(' ')[0])).toEqual([
      'estop',
      'x-cap.acme.off.v1',
      'reset',
      ENABLE,
      'cap.thermal.setpoint.v1',
    ]);
  });

  it('that runs while latched fails the test', async () => {
    const machine = simulator(withReenable());
    const eager = (request, forward) =>
      forward(
        request.params.capability_id === ENABLE
          ? { ...request, params: { ...request.params, capability_id: 'x-cap.acme.off.v1' } }
          : request,
      );
    expect(
      (
        await runOnly(
          'TSAFE-001',
          inProcess(() => behind(machine.endpoint(), eager)),
        )
      ).status,
    ).toBe('fail');
  });

  it('that needs a permit on hardware skips the test before anything is sent, without approvals', async () => {
    const manifest = machineManifest();
    withReenable({ requires_permit: true })(manifest);
    const machine = new Machine(manifest);
    const allowed = { allowActuation: true, fixtures: FIXTURES };
    expect((await runOnly('TSAFE-001', fresh(machine), allowed)).detail).toContain('--approvals');
    expect(machine.log).toEqual([]);
    expect((await runOnly('TSAFE-001', fresh(machine), { ...allowed, approvals: APPROVALS })).status).toBe('pass');
  });

  it.each([
    ['for want of an approver skips', { approvals: ['me'] }, 'skip'],
    ['for another reason fails', { capability_id: 'x-cap.acme.other.v1' }, 'fail'],
  ])('whose permit is refused after the reset %s', async (_, changes, status) => {
    const machine = simulator(withReenable({ requires_permit: true }));
    const refusing = (request, forward) =>
      forward(
        request.method === 'mhs.safety.permit' ? { ...request, params: { ...request.params, ...changes } } : request,
      );
    const source = inProcess(() => behind(machine.endpoint(), refusing));
    expect((await runOnly('TSAFE-001', source)).status).toBe(status);
  });
});

describe('a terminal e-stop', () => {
  it('gets the next test a fresh endpoint, and SAFE-041 skips', async () => {
    const machine = simulator(terminal);
    const { report, entries } = await runStandard(fresh(machine), { level: 'CL3' });
    expect([report.level_achieved, entries['SAFE-041'].status]).toEqual(['CL3', 'skip']);
    expect(entries['TSAFE-001'].mhs_code).toBe('MHS.SAFETY.RESET_REFUSED');
    expect(machine.endpoints).toHaveLength(4);
    expect(machine.log).not.toContain('reset');
  });

  it('is tested last on a shared endpoint', async () => {
    const machine = simulator((manifest) => terminal(manifest) && delete manifest.safety.interlocks);
    const { outcomes, report } = await runStandard(plainClient(machine.endpoint()), { level: 'CL3' });
    expect(outcomes.slice(-5).map(({ entry }) => entry.id)).toEqual([
      'SAFE-041',
      'TSAFE-001',
      'SAFE-028',
      'CON-031',
      'CON-032',
    ]);
    expect(report.level_achieved).toBe('CL3');
  });

  it('must give the declared reason', async () => {
    const machine = simulator(terminal);
    const vague = editing('mhs.safety.reset', (receipt) => Object.assign(receipt.error.details, { terminal: 'no' }));
    expect(
      (
        await runOnly(
          'TSAFE-001',
          inProcess(() => behind(machine.endpoint(), vague)),
        )
      ).detail,
    ).toContain('terminal, and why');
  });
});

describe('SAFE-028', () => {
  it('fails a driver without a stop of its own', async () => {
    expect((await runOnly('SAFE-028', fresh(simulator(), { estop: undefined }))).status).toBe('fail');
  });

  it('fails when the status denies the safe state', async () => {
    const denying = editing('mhs.safety.status', (status) =>
      Object.assign(status, { status: { safe_state: { achieved: false } } }),
    );
    expect((await runOnly('SAFE-028', relayed('arm', denying))).detail).toContain('the status does not deny');
  });
});

describe('a bridge that cannot be instrumented', () => {
  it.each(['SAFE-011', 'SAFE-012', 'SAFE-014'])('fails %s instead of passing it unseen', async (id) => {
    const machine = simulator();
    const entry = await runOnly(
      id,
      inProcess(() => machine.endpoint({ bridge: Object.freeze(machine.bridge()) })),
    );
    expect(entry).toMatchObject({ status: 'fail', detail: expect.stringMatching(/driver/) });
  });
});

describe('an interlock test', () => {
  it('fails on a device that is latched already', async () => {
    const machine = simulator();
    const endpoint = machine.endpoint();
    await machine.stopBySomeoneElse();
    expect(
      (
        await runOnly(
          'SAFE-011',
          inProcess(() => endpoint),
        )
      ).detail,
    ).toContain('not latched beforehand');
  });

  it('takes no e-stop refusal for evidence', async () => {
    const blaming = editing('mhs.command', (receipt) =>
      Object.assign(receipt.error, { mhs_code: 'MHS.SAFETY.ESTOP_ENGAGED' }),
    );
    expect((await runOnly('SAFE-011', relayed('conveyor', blaming))).status).toBe('fail');
  });
});

it('one replay device makes no safety test of the others optional', async () => {
  const id = 'mhs://localhost:7400';
  const recording = readReplayBundle(await recordConveyor());
  const factory = () => {
    const replay = replayDevice(recording, id);
    return createEndpoint({
      devices: [conveyor(id, false), replay],
      recordings: { [replay.manifest.device_id]: recording },
    });
  };
  const { entries } = await runStandard(inProcess(factory));
  for (const test of ['TSAFE-001', 'SAFE-028', 'SAFE-011', 'SAFE-012', 'SAFE-031', 'FID-016', 'MODE-005']) {
    expect(entries[test], test).toMatchObject({ status: 'pass', required: true });
  }
});
