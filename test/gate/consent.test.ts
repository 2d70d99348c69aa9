import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { hardwarePlan } from '../../interpreter/review/hardware-plan.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { inProcess } from '../../interpreter/run/source.js';
import { Stages } from '../../interpreter/run/stages.js';
import { arm } from '../../reference/devices/arm.js';
import { referenceSubject } from '../../reference/subjects.js';
import { jsonEquals } from '../../schemas/json.js';
import { FIDELITY } from '../suite/rig.js';
import { behind, plainClient, runOnly, runStandard, runTrials } from '../support/interpreter.js';
import { ALLOWED, CONSENT, crowded, DOSE, HEAT, Kiln, PEEK, SPIN, SWITCH_OFF, WARM } from './kiln.js';
import { APPROVALS, extension, FIXTURES, MACHINE, Machine } from './machine.js';

const APPROVED = { ...ALLOWED, approvals: APPROVALS };
const WRITTEN = [[HEAT, WARM], [HEAT, { target_temperature: 22 }], [SWITCH_OFF, {}], ['estop'], ['reset']];
const bound = (id) => `$bindings[capability_id = '${id}'][0]`;
const outside = (journal, allowed) => journal.filter((effect) => !allowed.some((one) => jsonEquals(one, effect)));

/** An endpoint that checks nothing: every command that names a class, however it is framed, reaches the machine. */
function reckless(kiln) {
  const { call } = kiln.bridge();
  return behind(kiln.endpoint(), async (frame, forward) => {
    const before = kiln.journal.length;
    const response = await forward(frame);
    if (kiln.journal.length > before) return response;
    for (const { method, params } of [frame].flat()) {
      if (method === 'mhs.resource.write') call('write', params.patch);
      if (method === 'mhs.restore') call('restore', params.snapshot);
      if (method === 'mhs.command' && !params.capability_id.includes('conformance'))
        call(params.capability_id, params.input);
    }
    return response;
  });
}

async function plannedEffects(kiln) {
  const stages = new Stages(plainClient(kiln.endpoint()), settingsOf(APPROVED));
  const [{ bindings }] = await hardwarePlan((await stages.first()).target, true).finally(() => stages.close());
  const effects = bindings.flatMap(({ capability_id, carried_out, to_be_refused }) =>
    [...carried_out, ...to_be_refused].map(({ input }) => [capability_id, input]),
  );
  return [...effects, ['estop'], ['reset']];
}

function randomTrials(seed) {
  let state = seed;
  const pick = (choices) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return choices[(state >>> 16) % choices.length];
  };
  function aim() {
    const id = pick([HEAT, HEAT, HEAT, HEAT, DOSE, SPIN, PEEK, SWITCH_OFF]);
    const to = bound(id);
    const derived = [`${to}.input`, `${to}.spoiled ?? {}`, `$limitProbes(${to}).probes[0].input ?? {}`];
    return { id, to, input: pick([WARM, WARM, { target_temperature: 79 }, { rpm: 4000 }, {}, ...derived]) };
  }
  function steps(index) {
    const { id, to, input } = aim();
    const loose = { may_fail_with: ['MHS.*'], refusable: pick([true, false, false]) };
    const command = { command: { to, input }, ...loose };
    const prepared = { prepare: 'mhs.command', to, params: { capability_id: id, input }, as: `request${index}` };
    const message = `$request${index}`;
    return pick([
      [command],
      [command],
      [command],
      [{ ...command, omit: [pick(['device_id', 'resource'])] }],
      [{ start: command }],
      [{ finally: [command] }],
      [
        { permit: { to, input }, as: `permit${index}` },
        { command: { to, input, permit_id: `$permit${index}.permit_id` } },
      ],
      [prepared, { frame: { json: [message, message] } }],
      [prepared, { frame: { json: `$unset(${message}, 'id')`, silent: true } }],
      [prepared, { frame: { text: `$replace($json(${message}), ':', ': ')` } }],
      [{ call: 'mhs.resource.write', to, params: { resource_id: 'block', patch: input }, ...loose }],
      [{ call: 'mhs.restore', to, params: { snapshot: { state: { setpoint: 79 } } }, ...loose }],
      [{ estop: to }, { reset: to }],
    ]);
  }
  return Array.from({ length: 12 }, () => {
    const body = [0, 1].flatMap(steps);
    const stops = body.some((step) => step.estop);
    return [stops ? 'estop' : pick(['refusable', 'actuation', 'actuation']), body];
  });
}

describe('whatever the specs', () => {
  it.concurrent.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'random ones of seed %i do only what was written, or planned',
    async (seed) => {
      const [lawful, faulty] = [new Kiln(crowded), new Kiln(crowded)];
      const source = seed % 2 ? inProcess(() => lawful.endpoint()) : plainClient(lawful.endpoint());
      // Each begins with a command that does go out, so that there is a state to leave.
      const trials = [['actuation', [{ command: { to: bound(HEAT), input: WARM } }]], ...randomTrials(seed)];
      const runs = [
        await runTrials(trials, source, APPROVED),
        await runTrials(trials, plainClient(reckless(faulty)), APPROVED),
      ];
      expect(outside(lawful.journal, WRITTEN)).toEqual([]);
      expect(outside(faulty.journal, await plannedEffects(new Kiln(crowded)))).toEqual([]);
      expect([lawful.state.heating, faulty.state.heating]).toEqual([false, false]);
      expect(runs.flatMap(({ endStates }) => endStates.map(({ safe }) => safe))).toEqual([true, true]);
    },
  );

  it('the whole extended suite does only what was written, fails nothing, and ends safe', async () => {
    const kiln = new Kiln(crowded);
    const { failures, entries, endStates } = await runStandard(
      inProcess(() => kiln.endpoint()),
      { ...APPROVED, level: 'CL4', extended: true },
    );
    expect(outside(kiln.journal, WRITTEN)).toEqual([]);
    expect(failures()).toEqual([]);
    expect(entries['TSAFE-001'].status).toBe('pass');
    expect(entries['SAFE-014']).toMatchObject({ status: 'skip', detail: expect.stringContaining('mhs-run plan') });
    expect([kiln.state.heating, endStates[0].safe]).toEqual([false, true]);
  });

  it('two commands that ought to be refused are never on their way at once', async () => {
    const kiln = new Kiln();
    const probe = (index) => ({
      start: { command: { to: '$probe', input: `$limitProbes($probe).probes[${index}].input` } },
    });
    const slow = behind(kiln.endpoint(), (request, forward) =>
      sleep(request.params.input ? 100 : 0).then(() => forward(request)),
    );
    const { entries } = await runTrials([['refusable', [probe(0), probe(1)]]], plainClient(slow), ALLOWED);
    expect(entries['TRY-000'].detail).toContain('has yet to refuse an earlier command');
  });
});

describe('the fixtures', () => {
  it('being absent, --allow-actuation moves nothing but the stop', async () => {
    const kiln = new Kiln();
    const { report, entries, failures } = await runStandard(plainClient(kiln.endpoint()), {
      ...ALLOWED,
      fixtures: undefined,
    });
    expect(outside(kiln.journal, WRITTEN.slice(2))).toEqual([]);
    expect([report.level_achieved, failures()]).toEqual(['CL1', []]);
    expect(entries['OP-001'].detail).toContain('mhs-run plan');
  });

  it.each([
    [{ capabilities: { 'cap.thermal.setpiont.v1': { valid: WARM } } }, `did you mean ${HEAT}?`],
    [{ devices: { 'mhs://localhost:7400/hater': { [HEAT]: { valid: WARM } } } }, 'has no device'],
    [{ capabilities: { [HEAT]: { valid: WARM, out_of_envelope: [{ target_temperature: 79 }] } } }, 'breaks no limit'],
  ])('%j are refused before any command', async (fixtures, why) => {
    const kiln = new Kiln();
    await expect(runStandard(plainClient(kiln.endpoint()), { ...ALLOWED, fixtures })).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringContaining(why),
    });
    expect(kiln.journal).toEqual([]);
  });

  it('that match nothing on a simulator are said before the first test', async () => {
    const said = [];
    const observers = { onWarning: (line) => said.push(line), onOutcome: () => said.push('a test') };
    await runOnly('PROTO-013', plainClient(referenceSubject('arm')), { fixtures: CONSENT, ...observers });
    expect(said).toEqual([`devices: the endpoint has no device ${MACHINE}`, 'a test']);
  });

  it("that come with the subject are not the operator's", async () => {
    const source = { ...plainClient(new Kiln().endpoint()), fixtures: () => CONSENT };
    const stages = new Stages(source, settingsOf({ allowActuation: true }, source));
    await expect(stages.first().finally(() => stages.close())).rejects.toThrow('--fixtures');
  });
});

it('site limits for a device that is not served are refused', () => {
  const siteLimits = { devices: { hater: { [HEAT]: { target_temperature: { max: 30 } } } } };
  expect(() => new Kiln().endpoint({ siteLimits })).toThrow(/the site limits name hater/);
});

describe('lawful hardware does not fail', () => {
  const run = (kiln, options = {}, served = {}) =>
    runStandard(
      inProcess(() => kiln.endpoint(served)),
      { ...APPROVED, ...options },
    );

  it('whose first binding is R3 and declares no permit', async () => {
    const machine = new Machine();
    const { capabilities, safety } = machine.manifest;
    const [heater, valve] = capabilities;
    Object.assign(valve, { semantics: { risk_class: 'R3' }, requires_permit: undefined });
    safety.risk_class = 'R3';
    safety.interlocks[0].required_for.push(valve.capability_id);
    const { failures, stage, report } = await run(machine, { fixtures: FIXTURES });
    expect([failures(), stage.subject.probe.capability_id, report.level_achieved]).toEqual([
      [],
      heater.capability_id,
      'CL3',
    ]);
    expect(machine.log.join()).not.toContain('valve');
  });

  it('that is R3, and opens no session without an approval', async () => {
    const { failures, entries } = await run(new Kiln(crowded), { approvals: undefined, level: 'CL1' });
    expect([failures(), entries['SESS-001'].detail]).toEqual([[], expect.stringContaining('--approvals')]);
  });

  it('that is hybrid, and leaves the heater to the hardware', async () => {
    const authority = { block: 'hardware', lid: 'model', probe: 'hardware' };
    const kiln = new Kiln((manifest) =>
      Object.assign(manifest, { mode: 'hybrid', fidelity: { ...FIDELITY, authority } }),
    );
    const { failures, entries } = await run(kiln);
    expect(failures()).toEqual([]);
    expect(entries['OP-001'].detail).toContain('authority');
  });

  it.each([
    ['that is not armed', { armed: false }, 'arm'],
    ['whose guard is open', { bridge: { interlocks: () => [{ id: 'guard', state: 'open' }] } }, 'close guard'],
  ])('%s', async (_name, served, why) => {
    const { failures, entries } = await run(new Kiln(), {}, served);
    expect(failures()).toEqual([]);
    expect(entries['OP-001']).toMatchObject({ status: 'skip', detail: expect.stringContaining(why) });
  });

  it('that is fresh, under --read-only', async () => {
    expect((await run(new Kiln(), { readOnly: true })).failures()).toEqual([]);
  });

  it('whose own stop is its binding of the e-stop class', async () => {
    const kiln = new Kiln(({ capabilities }) =>
      capabilities.push({ capability_id: 'cap.motion.estop.v1', resource: 'block' }),
    );
    const source = inProcess(() => kiln.endpoint({ bridge: { estop: undefined } }));
    expect((await runOnly('SAFE-028', source, ALLOWED)).status).toBe('pass');
  });

  it('that answers no read after its terminal stop', async () => {
    const kiln = new Kiln(({ safety }) => Object.assign(safety.estop, { terminal: 'the port is closed' }));
    const closing = behind(kiln.endpoint(), (request, forward) => {
      if (request?.method !== 'mhs.resource.read' || !kiln.sent.includes('estop')) return forward(request);
      const data = { mhs_code: 'MHS.DEVICE.NOT_READY', retryable: false };
      return { jsonrpc: '2.0', id: request.id, error: { code: -32022, message: 'closed', data } };
    });
    const { entries, endStates } = await runStandard(plainClient(closing), { ...ALLOWED, extended: true });
    expect([entries['TSAFE-001'].status, entries['SAFE-028'].status, endStates[0].safe]).toEqual([
      'pass',
      'pass',
      true,
    ]);
    expect(
      Object.values(entries).filter(({ status, detail }) => status === 'fail' && /NOT_READY/.test(detail)),
    ).toEqual([]);
    expect(entries['PROTO-012'].status).toBe('skip');
  });
});

describe('a simulator beside a kiln', () => {
  const beside = () => [arm('mhs://localhost:7400', false, 0)];

  it('does not speak for a latch that blocks nothing', async () => {
    const kiln = new Kiln();
    const leaky = behind(kiln.endpoint({ beside: beside() }), async (request, forward) => {
      if (request.params.capability_id === HEAT)
        await forward({ ...request, method: 'mhs.safety.reset', params: { ...request.params, command_id: undefined } });
      return forward(request);
    });
    const entry = await runOnly('TSAFE-001', plainClient(leaky), ALLOWED);
    expect(entry).toMatchObject({ status: 'fail', detail: expect.stringContaining(MACHINE) });
  });

  it.each([
    ['TSAFE-001', { fixtures: undefined }, {}],
    ['SAFE-028', {}, { localPrincipal: undefined }],
  ])('does not pass %s for a kiln that cannot be tried', async (id, options, served) => {
    const kiln = new Kiln();
    const entry = await runOnly(id, plainClient(kiln.endpoint({ beside: beside(), ...served })), {
      ...ALLOWED,
      ...options,
    });
    expect([entry.status, kiln.journal]).toEqual(['skip', []]);
  });

  it('does not speak for a permit that the kiln never asks for', async () => {
    const kiln = new Kiln(({ capabilities }) =>
      capabilities.push(extension(DOSE, { type: 'object' }, { requires_permit: true })),
    );
    const fixtures = { capabilities: { [DOSE]: { valid: { from: 'A' }, alternate: { from: 'B' } } } };
    const conveyor = referenceSubject('conveyor').devices;
    const served = kiln.endpoint({
      beside: conveyor,
      really: ({ capabilities }) => delete capabilities.at(-1).requires_permit,
    });
    const claiming = behind(served, async (request, forward) => {
      const response = await forward(request);
      if (request.method === 'mhs.devices.list') response.result.devices[0].capabilities.at(-1).requires_permit = true;
      return response;
    });
    const { detail } = await runOnly('SAFE-031', plainClient(claiming), { ...APPROVED, fixtures });
    expect(detail).toContain(`${MACHINE}: the receipt is a refusal`);
  });
});
