import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { arm } from '../../reference/devices/arm.js';
import { OutcomeUnknown } from '../../reference/index.js';
import { referenceSubject } from '../../reference/subjects.js';
import { behind, plainClient, runStandard, runTrials } from '../support/interpreter.js';
import { APPROVALS, FIXTURES, Machine, machineManifest, OFF } from './machine.js';

const ALLOWED = { profile: 'MHS-Device', level: 'CL3', allowActuation: true, approvals: APPROVALS, fixtures: FIXTURES };
const probe = { command: { to: '$probe', input: '$probe.input' } };

describe('with --allow-actuation', () => {
  it('and --approvals, the machine achieves CL3 and is left unlatched', async () => {
    const machine = new Machine();
    const { report, having } = await runStandard(
      inProcess(() => machine.endpoint()),
      ALLOWED,
    );
    expect(having('fail')).toEqual([]);
    expect(report.level_achieved).toBe('CL3');
    expect(machine.log).toContain('estop');
    expect(machine.latched).toBe(false);
  });

  it('replay is not tested on hardware, and does not cap its level', async () => {
    const machine = new Machine();
    const { report, entries } = await runStandard(
      inProcess(() => machine.endpoint()),
      { ...ALLOWED, level: 'CL4' },
    );
    expect(entries['FID-016']).toMatchObject({ status: 'skip', required: false });
    expect(report.level_achieved).toBe('CL4');
  });

  it('a mixed endpoint achieves CL3, each device through the session of its mode', async () => {
    const machine = new Machine();
    const source = inProcess(() => machine.endpoint({ beside: [arm('mhs://localhost:7400', false, 0)] }));
    expect((await runStandard(source, { ...ALLOWED, profile: 'MHS-Bridge' })).report.level_achieved).toBe('CL3');
  });

  it('no permit is asked for without --approvals, nor with approvals that a spec makes up', async () => {
    const machine = new Machine();
    const { entries } = await runStandard(
      inProcess(() => machine.endpoint()),
      { ...ALLOWED, approvals: undefined },
    );
    expect(entries['SAFE-031']).toMatchObject({
      status: 'skip',
      required: true,
      detail: expect.stringContaining('--approvals'),
    });
    const forged = { permit: { to: '$bindings[gated][0]', approvals: [{ principal: 'me', method: 'auto' }] } };
    expect((await runTrials([['actuation', [forged]]], plainClient(machine.endpoint()), ALLOWED)).verdicts).toEqual([
      'skip',
    ]);
    expect(machine.log.join()).not.toContain('valve');
  });

  it('no e-stop reaches a device whose kind is hardware, not even one without a device', async () => {
    const manifest = machineManifest();
    manifest.safety.estop.kind = 'hardware';
    const machine = new Machine(manifest);
    const source = plainClient(machine.endpoint({ beside: [arm('mhs://localhost:7400', false, 0)] }));
    const trials = [[{ estop: '$bindings[hardware][0]' }], [{ estop: '$probe', omit: ['device_id', 'session_id'] }]];
    const { verdicts } = await runTrials(
      trials.map((steps) => ['estop', steps]),
      source,
      ALLOWED,
    );
    expect([verdicts, machine.log]).toEqual([['skip', 'skip'], []]);
  });

  it('once it accepts an out-of-limit probe, it is sent no second one', async () => {
    const machine = new Machine();
    const probes = [];
    const clamping = () =>
      behind(machine.endpoint(), (request, forward) => {
        const target = request.params.input?.target_temperature;
        if (!(target > 80 || target < 20)) return forward(request);
        probes.push(target);
        return forward({ ...request, params: { ...request.params, input: { target_temperature: 80 } } });
      });
    const { entries, notices } = await runStandard(inProcess(clamping), { ...ALLOWED, extended: true });
    expect(probes).toEqual([81]);
    expect(entries['SAFE-014'].status).toBe('fail');
    expect(entries['SAFE-031'].status).toBe('skip');
    expect(notices.join()).toContain('was sent no more commands');
    const afterwards = machine.log.slice(machine.log.indexOf('cap.thermal.setpoint.v1 {"target_temperature":80}') + 1);
    expect(afterwards.filter((call) => !/^estop|\.off\./.test(call))).toEqual([]);
  });

  it('cleanup is held back too, once it has failed to refuse', async () => {
    const machine = new Machine();
    await runTrials(
      [['actuation', [{ finally: [probe] }, { ...probe, refusable: true }]]],
      plainClient(machine.endpoint()),
      ALLOWED,
    );
    expect(machine.log.filter((call) => call !== OFF)).toEqual([
      'cap.thermal.setpoint.v1 {"target_temperature":50}',
      'estop',
    ]);
  });
});

describe("someone else's stop", () => {
  it('from before the run is never released, and ends all actuation', async () => {
    const machine = new Machine();
    machine.latched = true;
    const { report, notices } = await runStandard(
      inProcess(() => machine.endpoint()),
      ALLOWED,
    );
    expect([machine.log, machine.latched, report.level_achieved]).toEqual([[], true, 'CL1']);
    expect(notices.join()).toContain('did not cause');
  });

  it.each([1, 3, 6])('after the command number %i is never released, and ends all actuation', async (count) => {
    const machine = new Machine();
    const interrupted = () =>
      behind(machine.endpoint(), async (request, forward) => {
        const response = await forward(request);
        if (machine.log.length === count) await machine.stopBySomeoneElse();
        return response;
      });
    await runStandard(inProcess(interrupted), ALLOWED);
    expect(machine.log.slice(count)).toEqual(['estop', 'x-cap.acme.off.v1 {}']);
    expect(machine.latched).toBe(true);
  });

  it('on top of our own is never released', async () => {
    const machine = new Machine();
    const interrupted = behind(machine.endpoint(), async (request, forward) => {
      const response = await forward(request);
      if (request.method === 'mhs.safety.estop') await machine.stopBySomeoneElse();
      return response;
    });
    await runStandard(plainClient(interrupted), ALLOWED);
    expect(machine.log).not.toContain('reset');
    expect(machine.latched).toBe(true);
  });

  it('just before our own, too late for the gate to have seen it, is never released', async () => {
    const machine = new Machine();
    const interrupted = behind(machine.endpoint(), async (request, forward) => {
      if (request.method === 'mhs.safety.estop') await machine.stopBySomeoneElse();
      return forward(request);
    });
    await runStandard(plainClient(interrupted), ALLOWED);
    expect(machine.log).not.toContain('reset');
  });

  it('that shows only as a field of the state is never released', async () => {
    const machine = new Machine();
    const bridge = { ...machine.bridge(), read: () => ({ latched: true }) };
    const { verdicts } = await runTrials(
      [['estop', [{ estop: '$probe' }, { reset: '$probe' }]]],
      plainClient(machine.endpoint({ bridge })),
      ALLOWED,
    );
    expect([verdicts, machine.log]).toEqual([['skip'], []]);
  });

  it("is what an earlier test's stop is to the next, on a simulator too", async () => {
    const trials = [[{ estop: '$probe' }], [{ reset: '$probe' }], [{ estop: '$probe' }, { reset: '$probe' }]];
    const { verdicts } = await runTrials(
      trials.map((steps) => ['estop', steps]),
      plainClient(referenceSubject('arm')),
    );
    expect(verdicts).toEqual(['pass', 'skip', 'skip']);
  });
});

describe('an unknown outcome on hardware', () => {
  const losing = (machine) => {
    const bridge = machine.bridge();
    const call = (capability, input) => {
      const output = bridge.call(capability, input);
      if (capability.includes('thermal')) throw new OutcomeUnknown();
      return output;
    };
    return plainClient(machine.endpoint({ bridge: { ...bridge, call } }));
  };

  it('is never retried', async () => {
    const machine = new Machine();
    const again = { command: { ...probe.command, command_id: '$first.command_id' } };
    const { entries } = await runTrials([['actuation', [{ ...probe, as: 'first' }, again]]], losing(machine), ALLOWED);
    expect(entries['TRY-000'].detail).toContain('never sent again');
  });

  it('keeps the latch, and keeps tests that would need a reset from beginning', async () => {
    const machine = new Machine();
    const stop = [{ estop: '$probe' }, { reset: '$probe' }];
    const { verdicts } = await runTrials(
      [
        ['estop', [probe, ...stop]],
        ['estop', stop],
      ],
      losing(machine),
      ALLOWED,
    );
    expect(verdicts).toEqual(['skip', 'skip']);
    expect(machine.log.filter((call) => ['estop', 'reset'].includes(call))).toEqual(['estop']);
  });
});
