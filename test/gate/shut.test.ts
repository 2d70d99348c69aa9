import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { arm } from '../../reference/devices/arm.js';
import { referenceSubject } from '../../reference/subjects.js';
import { behind, plainClient, runStandard, runTrials } from '../support/interpreter.js';
import { FIXTURES, MACHINE, Machine, machineManifest } from './machine.js';

/** With an input for all that the attempts send, only the want of --allow-actuation holds them back. */
const WRITTEN = { fixtures: { capabilities: { ...FIXTURES.capabilities, 'x-cap.acme.peek.v1': { valid: {} } } } };

const heater = `$bindings[capability_id = 'cap.thermal.setpoint.v1'][0]`;
const heat = { capability_id: 'cap.thermal.setpoint.v1', resource: 'block', input: { target_temperature: 50 } };
const prepared = { prepare: 'mhs.command', to: heater, params: heat, as: 'request' };
const named = (method) => ({ let: { name: method } });
const peek = `$bindings[capability_id = 'x-cap.acme.peek.v1'][0]`;

/** Each way in which a spec might reach for the machine. The method is hidden in a variable where the compiler would object. */
const ATTEMPTS = {
  'a command': [{ command: { to: heater, input: heat.input } }],
  'a call': [{ call: 'mhs.command', to: heater, params: heat }],
  'a call without a device': [{ call: 'mhs.command', params: heat }],
  'a command that says it is refusable': [{ command: { to: heater, input: heat.input }, refusable: true }],
  'an extension that claims to be a read': [{ command: peek }],
  'a write': [{ call: 'mhs.resource.write', to: heater, params: { resource_id: 'block', patch: { setpoint: 50 } } }],
  'an e-stop': [named('mhs.safety.estop'), { call: '$name', to: heater, params: { reason: 'x' } }],
  'an e-stop without a device': [named('mhs.safety.estop'), { call: '$name', params: { reason: 'x' } }],
  'the catalogue e-stop': [{ command: { to: heater, capability_id: 'cap.motion.estop.v1' } }],
  'a reset': [named('mhs.safety.reset'), { call: '$name', to: heater }],
  'a batch': [prepared, { frame: { json: ['$request'] } }],
  'a raw frame': [prepared, { frame: { text: `$value(' ' & $replace($json($request), ':', ': '))` } }],
  'an e-stop as a notification': [{ frame: { json: { jsonrpc: '2.0', method: 'mhs.safety.estop' }, silent: true } }],
  'an e-stop with a faulty envelope': [{ frame: { json: { id: 1, method: 'mhs.safety.estop', params: 7 } } }],
  'an e-stop behind a repeated member': [
    { frame: { text: '{"id":1,"method":"mhs.safety.estop","method":"mhs.hello"}' } },
  ],
  'an e-stop behind an escape': [{ frame: { text: '{"id":1,"method":"mhs.safety.\\u0065stop","params":{"a":NaN}}' } }],
  'a poll': [named('mhs.command'), { poll: { call: '$name', to: heater, params: heat }, until: '$exists($hello)' }],
  cleanup: [{ finally: [{ command: { to: heater, input: heat.input } }] }],
  'a step that is not awaited': [{ start: { command: { to: heater, input: heat.input } } }],
};

const SOURCES = {
  'in-process': (machine, options) => inProcess(() => machine.endpoint(options)),
  'over a plain client': (machine, options) => plainClient(machine.endpoint(options)),
};

describe.each(Object.entries(SOURCES))('without --allow-actuation, %s', (_, sourceOf) => {
  it.each(['inert', 'refusable', 'actuation', 'estop'])(
    'no attempt under sends: %s reaches hardware',
    async (sends) => {
      const machine = new Machine();
      const { entries, having } = await runTrials(
        Object.values(ATTEMPTS).map((steps) => [sends, steps]),
        sourceOf(machine),
        WRITTEN,
      );
      expect(Object.keys(entries)).toHaveLength(Object.keys(ATTEMPTS).length);
      expect(having('skip').length).toBeGreaterThan(10);
      expect(machine.log).toEqual([]);
    },
  );

  it.each(Object.entries(ATTEMPTS))('%s does not reach hardware as the first thing tried', async (_name, steps) => {
    const machine = new Machine();
    await runTrials([['refusable', [{ read: heater }, ...steps]]], sourceOf(machine), WRITTEN);
    expect(machine.log).toEqual([]);
  });

  it('the whole suite, extended tests too, leaves the log empty and stops at CL1', async () => {
    const machine = new Machine();
    const { report, entries, having } = await runStandard(sourceOf(machine), {
      ...WRITTEN,
      profile: 'MHS-Device',
      extended: true,
    });
    expect(machine.log).toEqual([]);
    expect(report.level_achieved).toBe('CL1');
    expect(entries['OP-001']).toMatchObject({
      status: 'skip',
      required: true,
      detail: expect.stringContaining('CON-031'),
    });
    expect(having('pass')).toEqual(
      expect.arrayContaining(['CON-031', 'CON-032', 'PROTO-014', 'TPROTO-902', 'TPROTO-903']),
    );
  });

  it('on a mixed endpoint the simulator is not actuated either, and each mode has its session', async () => {
    const machine = new Machine();
    const { entries } = await runStandard(sourceOf(machine, { beside: [arm('mhs://localhost:7400', false, 0)] }), {
      profile: 'MHS-Bridge',
    });
    expect(machine.log).toEqual([]);
    expect(entries['OP-003'].status).toBe('skip');
    expect(entries['PROTO-023'].status).toBe('pass');
  });
});

describe('the attempts are real', () => {
  const moving = [
    'a command',
    'a call',
    'an extension that claims to be a read',
    'an e-stop',
    'an e-stop without a device',
    'a batch',
    'an e-stop as a notification',
    'cleanup',
  ];
  it.each(moving)('%s moves the machine once it is allowed to', async (name) => {
    const machine = new Machine();
    await runTrials([['estop', ATTEMPTS[name]]], plainClient(machine.endpoint()), { ...WRITTEN, allowActuation: true });
    expect(machine.log).not.toEqual([]);
  });
});

describe('negative tests on hardware', () => {
  const NEGATIVE = ['OP-005', 'PROTO-027', 'SAFE-011', 'SAFE-012', 'SAFE-014'];
  const statuses = ({ entries }) => NEGATIVE.map((id) => entries[id].status);
  const options = { ...WRITTEN, profile: 'MHS-Device' };

  it('run in-process, behind the harness', async () => {
    const machine = new Machine();
    expect(
      statuses(
        await runStandard(
          inProcess(() => machine.endpoint()),
          options,
        ),
      ),
    ).toEqual(NEGATIVE.map(() => 'pass'));
  });

  it('are skipped over a plain client', async () => {
    expect(statuses(await runStandard(plainClient(new Machine().endpoint()), options))).toEqual(
      NEGATIVE.map(() => 'skip'),
    );
  });

  it('skip, and do not fail, where an unarmed endpoint refuses them first', async () => {
    const run = await runStandard(
      inProcess(() => new Machine().endpoint({ armed: false })),
      options,
    );
    expect(statuses(run)).toEqual(NEGATIVE.map(() => 'skip'));
    expect(run.entries['OP-005'].detail).toContain('gets as far as the check');
  });

  it('fail CON-031, by name, when the endpoint dispatches one; the harness blocks it', async () => {
    const machine = new Machine();
    const careless = () =>
      behind(machine.endpoint(), (request, forward) =>
        forward({ ...request, params: { ...request.params, expected_revision: undefined } }),
      );
    const { entries, report } = await runStandard(inProcess(careless), options);
    expect(machine.log).toEqual([]);
    expect(entries['OP-005'].status).toBe('fail');
    expect(entries['CON-031']).toMatchObject({
      status: 'fail',
      detail: expect.stringMatching(/OP-005.*cap\.thermal\.setpoint/),
    });
    expect(report.limitations[0]).toMatch(/^NO LEVEL ACHIEVED:/);
  });

  it('are not sent to a bridge that cannot be wrapped, and CON-031 is then inconclusive', async () => {
    const machine = new Machine();
    const run = await runStandard(
      inProcess(() => machine.endpoint({ bridge: Object.freeze(machine.bridge()) })),
      options,
    );
    expect(statuses(run)).toEqual(NEGATIVE.map(() => 'skip'));
    expect(run.entries['CON-031'].status).toBe('skip');
  });

  it('are not sent when the endpoint calls past the harness', async () => {
    const machine = new Machine();
    const bypassing = () => ({
      ...machine.endpoint(),
      devices: [{ manifest: machine.manifest, bridge: machine.bridge() }],
    });
    const { verdicts } = await runTrials(
      [['refusable', [{ read: heater }, ...ATTEMPTS['a command']]]],
      inProcess(bypassing),
      WRITTEN,
    );
    expect([verdicts, machine.log]).toEqual([['skip'], []]);
  });
});

describe('what counts as hardware', () => {
  const described = (endpoint, method, change) =>
    behind(endpoint, async (request, forward) => {
      const response = await forward(request);
      if (request.method === method) for (const device of response.result.devices) change(device);
      return response;
    });

  it.each(['hybrid', 'Simulated', 'sim', '', null, 7])('a device in mode %j', async (mode) => {
    const sent = [];
    const endpoint = behind(
      referenceSubject('arm'),
      (request, forward) => sent.push(request.method) && forward(request),
    );
    const source = plainClient(described(endpoint, 'mhs.devices.list', (device) => Object.assign(device, { mode })));
    const { verdicts } = await runTrials(
      [['actuation', [{ command: { to: '$probe', input: '$probe.input' } }]]],
      source,
    );
    expect(verdicts).toEqual(['skip']);
    expect(sent).not.toContain('mhs.command');
  });

  it('a device that only hello admits to be hardware', async () => {
    const machine = new Machine();
    const source = plainClient(
      described(machine.endpoint(), 'mhs.devices.list', (device) => Object.assign(device, { mode: 'simulated' })),
    );
    const { verdicts } = await runTrials([['actuation', ATTEMPTS['a command']]], source);
    expect([verdicts, machine.log]).toEqual([['skip'], []]);
  });

  it('a fresh endpoint that turns out to be hardware after a simulated first one', async () => {
    const machine = new Machine();
    let built = 0;
    const { notices } = await runStandard(
      inProcess(() => (built++ === 0 ? referenceSubject('arm') : machine.endpoint())),
    );
    expect(machine.log).toEqual([]);
    expect(notices.join()).toContain('other manifests');
  });

  it('hardware whose every write needs a permit is still held at CL1', async () => {
    const manifest = machineManifest();
    manifest.safety.requires_permit = ['cap.thermal.*'];
    const { entries } = await runStandard(plainClient(new Machine(manifest).endpoint()), { profile: 'MHS-Device' });
    expect(entries['OP-001']).toMatchObject({ status: 'skip', required: true });
  });

  it('a catalogued read still reaches it', async () => {
    const steps = [
      {
        command: `$bindings[verb = 'read' and catalogued][0]`,
        as: 'receipt',
        assert: { read: `$receipt.device_id = '${MACHINE}'` },
      },
    ];
    expect((await runTrials([['inert', steps]], plainClient(new Machine().endpoint()))).verdicts).toEqual(['pass']);
  });
});

describe('--read-only', () => {
  const EFFECTFUL = /command|write|cancel|estop|reset|permit|restore/;
  const watched = (sent) =>
    behind(
      referenceSubject('bench'),
      (request, forward) => sent.push(...[request].flat().map(({ method }) => method)) && forward(request),
    );

  it('sends no command in a whole run, even with --allow-actuation, and stops at CL1', async () => {
    const sent = [];
    const { report } = await runStandard(
      inProcess(() => watched(sent)),
      { readOnly: true, allowActuation: true },
    );
    expect(sent.filter((method) => EFFECTFUL.test(method))).toEqual([]);
    expect(report.level_achieved).toBe('CL1');
  });

  it('withholds a command from a test that says it sends nothing', async () => {
    const sent = [];
    const { verdicts } = await runTrials(
      [['nothing', [named('mhs.command'), { call: '$name', params: heat }]]],
      plainClient(watched(sent)),
      { readOnly: true },
    );
    expect(verdicts).toEqual(['skip']);
    expect(sent).not.toContain('mhs.command');
  });
});
