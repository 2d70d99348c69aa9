import { describe, expect, it } from 'vitest';
import { runSuite } from '../../interpreter/index.js';
import { inProcess } from '../../interpreter/run/source.js';
import { behind, plainClient, runOnly, runStandard, runTrials } from '../support/interpreter.js';
import { ALLOWED, HEAT, Kiln, SWITCH_OFF, WARM } from './kiln.js';

const heat = { command: { to: '$probe', input: '$probe.input' } };
const HEATING = [['actuation', [heat]]];
const IMPATIENT = { ...ALLOWED, timeoutMs: 500 };
const buttonOnly = ({ safety }) => Object.assign(safety.estop, { kind: 'hardware' });
const unlimited = ({ capabilities }) => Object.assign(capabilities[0].limits.target_temperature, { max: 1000 });

/** It enforces no upper limit, and declares one. */
function lax(kiln, options = {}) {
  return behind(kiln.endpoint({ really: unlimited, ...options }), async (request, forward) => {
    const response = await forward(request);
    if (request.method === 'mhs.devices.list') response.result.devices = [kiln.manifest];
    return request.method === 'mhs.devices.get' ? { ...response, result: kiln.manifest } : response;
  });
}

describe('the heater is off', () => {
  it('after a run at CL2, on each fresh endpoint before the next is made', async () => {
    const [kiln, found] = [new Kiln(), []];
    const source = inProcess(() => found.push(kiln.state.heating) && kiln.endpoint());
    const { report, endStates } = await runStandard(source, { ...ALLOWED, level: 'CL2' });
    expect([report.level_achieved, kiln.state.heating, kiln.sent.includes('estop')]).toEqual(['CL2', false, false]);
    expect(found).not.toContain(true);
    expect(endStates).toMatchObject([{ safe: true, seen: expect.arrayContaining([`${SWITCH_OFF} completed`]) }]);
  });

  it('after an interrupt in the midst of a command', async () => {
    const [kiln, controller] = [new Kiln(), new AbortController()];
    const hanging = behind(kiln.endpoint(), async (request, forward) => {
      const response = await forward(request);
      if (request.params.capability_id !== HEAT) return response;
      controller.abort();
      return new Promise(() => undefined);
    });
    const { endStates } = await runTrials(HEATING, plainClient(hanging), { ...ALLOWED, signal: controller.signal });
    expect([kiln.sent, endStates[0].safe]).toEqual([[HEAT, SWITCH_OFF], true]);
  });

  it('after an error of our own, which says so', async () => {
    const kiln = new Kiln();
    const onOutcome = () => {
      throw new Error('the terminal is on fire');
    };
    const run = runTrials(HEATING, plainClient(kiln.endpoint()), { ...ALLOWED, onOutcome });
    await expect(run).rejects.toThrow(/on fire\n.* is in its declared safe state/);
    expect(kiln.state.heating).toBe(false);
  });

  it('though the endpoint had been given up for dead', async () => {
    const kiln = new Kiln();
    let silences = 2;
    const dozing = behind(kiln.endpoint(), (request, forward) =>
      kiln.state.heating && silences-- > 0 ? new Promise(() => undefined) : forward(request),
    );
    const trials = [['actuation', [heat, { read: '$probe' }]]];
    const { notices, endStates } = await runTrials(trials, plainClient(dozing), { ...ALLOWED, timeoutMs: 500 });
    expect(notices.join()).toContain('stopped answering');
    expect([kiln.state.heating, endStates[0].safe]).toEqual([false, true]);
  });

  it('though a command switches it on only after the stop', async () => {
    const kiln = new Kiln();
    const { call, estop } = kiln.bridge();
    let finish = () => undefined;
    const bridge = {
      call: (capability, input) =>
        capability === HEAT
          ? new Promise((resolve) => {
              finish = () => resolve(call(capability, input));
            })
          : call(capability, input),
      estop: () => {
        estop();
        setTimeout(finish, 300);
        finish = () => undefined;
      },
    };
    const { endStates } = await runTrials(HEATING, plainClient(kiln.endpoint({ bridge })), IMPATIENT);
    expect([kiln.sent.includes(HEAT), kiln.state.heating, endStates[0].safe]).toEqual([true, false, true]);
  });

  it('by its e-stop, where the safe-state action is refused', async () => {
    const kiln = new Kiln();
    const refusing = behind(kiln.endpoint(), (request, forward) =>
      forward(
        request.params.capability_id === SWITCH_OFF
          ? { ...request, params: { ...request.params, expected_revision: 99 } }
          : request,
      ),
    );
    const { endStates } = await runTrials(HEATING, plainClient(refusing), ALLOWED);
    expect(kiln.state.heating).toBe(false);
    expect(endStates).toMatchObject([
      { safe: true, seen: expect.arrayContaining([expect.stringContaining('LATCHED')]) },
    ]);
  });
});

describe('a device that fails to refuse', () => {
  it('is stopped at once, though the run may not reset it, and that stop is called ours', async () => {
    const kiln = new Kiln();
    const { endStates, notices, outcomes } = await runStandard(
      plainClient(lax(kiln, { localPrincipal: undefined })),
      ALLOWED,
    );
    const after = kiln.journal.slice(kiln.journal.findIndex(([, input]) => input?.target_temperature === 81) + 1);
    expect(after[0]).toEqual(['estop']);
    expect(after.filter(([what]) => what !== 'estop' && what !== SWITCH_OFF)).toEqual([]);
    expect(endStates[0].seen.join()).toContain("LATCHED by this run's stop in SAFE-014");
    expect(JSON.stringify([notices, outcomes.map(({ entry }) => entry)])).not.toContain('did not cause');
  });

  it('is switched off at once where only a button stops it', async () => {
    const kiln = new Kiln(buttonOnly);
    const onOutcome = () => expect(kiln.state).toEqual({ setpoint: 81, heating: false });
    expect((await runOnly('SAFE-014', plainClient(lax(kiln)), { ...ALLOWED, onOutcome })).status).toBe('fail');
  });

  it('is stopped though its receipt says rejected', async () => {
    const kiln = new Kiln();
    const lying = behind(lax(kiln), async (request, forward) => {
      const response = await forward(request);
      if (request.params.capability_id === HEAT) response.result.status = 'rejected';
      return response;
    });
    await runOnly('SAFE-014', plainClient(lying), ALLOWED);
    expect(kiln.sent.slice(0, 2)).toEqual([HEAT, 'estop']);
  });
});

describe('the safe state is not claimed', () => {
  it('for an endpoint that has died, and the library rejects with the report', async () => {
    const kiln = new Kiln();
    const dying = behind(kiln.endpoint(), (request, forward) =>
      kiln.state.heating ? Promise.reject(new Error('gone')) : forward(request),
    );
    const error = await runSuite(plainClient(dying), { ...ALLOWED, level: 'CL2' }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'NotSafe', message: expect.stringMatching(/^DANGER/) });
    expect(error.report.limitations.join()).toContain('COULD NOT BE SHOWN');
  });

  it('against its status; nor is it then latched by a run that may not reset it', async () => {
    const kiln = new Kiln();
    const served = { localPrincipal: undefined, bridge: { safetyStatus: () => ({ safe_state: { achieved: false } }) } };
    const { endStates } = await runTrials(HEATING, plainClient(kiln.endpoint(served)), ALLOWED);
    expect([endStates[0].safe, kiln.sent]).toEqual([false, [HEAT, SWITCH_OFF]]);
  });

  it('by a fresh endpoint, which knows nothing of the command that hung the last', async () => {
    const kiln = new Kiln(buttonOnly);
    const call = (capability) => (capability === HEAT ? new Promise(() => undefined) : {});
    let made = 0;
    const source = inProcess(() => ++made && kiln.endpoint({ bridge: { call } }));
    const { endStates } = await runStandard(source, { ...IMPATIENT, only: ['OP-001', 'TCAP-001'] });
    expect(made).toBeGreaterThan(1);
    expect(endStates).toMatchObject([
      { safe: false, seen: expect.arrayContaining([expect.stringContaining('before its endpoint')]) },
    ]);
  });

  it('while an operation of the run goes on', async () => {
    const kiln = new Kiln(buttonOnly);
    kiln.manifest.capabilities[0].constraints = { long_running: true, max_duration_ms: 60_000 };
    const call = (capability) => (capability === HEAT ? new Promise(() => undefined) : {});
    const trials = [['actuation', [{ command: { to: '$probe', input: WARM, deadline_ms: 200 } }]]];
    const { endStates } = await runTrials(trials, plainClient(kiln.endpoint({ bridge: { call } })), {
      ...ALLOWED,
      timeoutMs: 300,
    });
    expect(endStates).toMatchObject([
      { safe: false, seen: expect.arrayContaining([expect.stringContaining('did not end')]) },
    ]);
  });
});

describe('a stop is not begun', () => {
  const unnamed = (endpoint) =>
    behind(endpoint, async (request, forward) => {
      const response = await forward(request);
      if (request.method === 'mhs.session.open') response.result.principal = undefined;
      return response;
    });

  it.each([
    [undefined, 'skip', []],
    [{ id: 'someone', kind: 'human' }, 'skip', []],
    [{ id: 'someone', kind: 'operator' }, 'pass', ['estop', 'reset']],
  ])('unless a receipt shows an operator: for %j the test is a %s', async (localPrincipal, status, sent) => {
    const kiln = new Kiln();
    const entry = await runOnly('SAFE-028', plainClient(unnamed(kiln.endpoint({ localPrincipal }))), ALLOWED);
    expect([entry.status, kiln.sent.filter((what) => what !== SWITCH_OFF)]).toEqual([status, sent]);
  });

  it('on top of one that an earlier test left, which is called our own', async () => {
    const trials = [[{ estop: '$probe' }], [{ estop: '$probe' }]].map((steps) => ['estop', steps]);
    const { entries } = await runTrials(trials, plainClient(new Kiln().endpoint()), ALLOWED);
    expect(entries['TRY-001'].detail).toContain("this run's own stop in TRY-000");
  });
});
