import { describe, expect, it } from 'vitest';
import { drift } from '../../catalogue/drift.js';
import { fixtureProblems } from '../../catalogue/fixture-problems.js';
import { resolveSubject } from '../../catalogue/subject.js';
import { bound, closed, DEVICE, device, EXTENSION, integer, needing, number, object, text } from './devices.js';

const [STEP, HEAT, VALVE, STOP] = ['world.step', 'thermal.setpoint', 'actuation.valve', 'motion.stop'].map(
  (name) => `cap.${name}.v1`,
);
const ids = (...list) =>
  list.map((capability_id) => ({
    capability_id,
    input_schema: capability_id.startsWith('x-') ? needing({ x: number }) : undefined,
  }));
const probeOf = (manifest, fixtures) => resolveSubject([manifest], { fixtures }).probe?.capability_id;

describe('a binding', () => {
  it("has the catalogue's verb, whatever it claims", () => {
    expect(bound({ capability_id: STEP, verb: 'read' })).toMatchObject({ verb: 'invoke', actuates: true });
  });

  it("has, as an extension, its own verb, else its summary's, else invoke", () => {
    const summaries = [device([{ verb: 'read' }])];
    expect(resolveSubject([device([{}])], { summaries }).bindings[0].verb).toBe('read');
    expect([bound({ verb: 'write' }).verb, bound({ verb: 'peek' }).verb]).toEqual(['write', 'invoke']);
  });

  it('is gated by itself, its class or a pattern', () => {
    const gated = [
      bound({ requires_permit: true }),
      bound({ capability_id: 'cap.optics.set_power.v1', requires_permit: false }),
      bound({}, { safety: { requires_permit: ['x-cap.test.*'] } }),
      bound({}),
    ];
    expect(gated.map((binding) => binding.gated)).toEqual([true, true, true, false]);
  });

  it.each([undefined, 'Simulated', 'hybrid'])('is hardware in mode %s', (mode) => {
    expect(bound({}, { mode }).hardware).toBe(true);
  });

  it("takes its device's fixture in place of the general one", () => {
    const fixtures = {
      capabilities: { [STEP]: { out_of_envelope: [{}] } },
      devices: { [DEVICE]: { [STEP]: { valid: { ticks: 2 } } } },
    };
    expect(resolveSubject([device(ids(STEP))], { fixtures }).probe).toMatchObject({
      input: { ticks: 2 },
      out_of_envelope: [],
    });
  });
});

describe('the probe', () => {
  it('goes by rank, never by order', () => {
    expect(probeOf(device(ids(EXTENSION, HEAT, STEP)))).toBe(STEP);
    expect(probeOf(device(ids(EXTENSION, HEAT, 'cap.fluid.aspirate.v1')))).toBe('cap.fluid.aspirate.v1');
    expect(probeOf(device(ids('cap.world.reset.v1', EXTENSION)))).toBe(EXTENSION);
    expect(probeOf(device(ids(STEP, HEAT)), { probe: HEAT })).toBe(HEAT);
  });

  it.each([
    device(ids(STOP, 'cap.motion.estop.v1', 'cap.world.restore.v1', 'cap.sensing.read.v1', 'x-cap.mhs-test.delay.v1')),
    device([{}]),
    device(ids(STEP), { mode: 'replay' }),
    device(ids(STEP), { safety: { requires_permit: ['cap.*'] } }),
    device(ids(STEP), { safety: { safe_state: { achieved_by: [STEP] } } }),
    device(ids(STEP), { safety: { estop: { reenable: STEP } } }),
  ])('is absent where nothing is eligible (%#)', (manifest) => {
    const { probe, primary, bindings } = resolveSubject([manifest]);
    expect(probe).toBeUndefined();
    expect(primary).toBe(bindings[0]);
  });
});

describe('interlocks and fixtures', () => {
  const interlocks = [{ id: 'door', required_for: ['cap.*', 'x-cap.*'] }, { id: 'lamp' }];
  const manifest = device(ids(EXTENSION, 'cap.sensing.read.v1', VALVE, STEP, HEAT), {
    safety: { interlocks, requires_permit: [VALVE] },
  });
  const command = { capability_id: EXTENSION };
  const hooks = { interlocks: { door: { open: command, close: command } } };
  const problems = (fixtures) => fixtureProblems(fixtures, resolveSubject([manifest], { fixtures }).bindings);

  it('aims at the first binding that needs no permit and is no hook', () => {
    expect(resolveSubject([manifest], { fixtures: hooks }).interlocks).toMatchObject([
      { id: 'door', target: { capability_id: HEAT } },
    ]);
    expect(resolveSubject([{ ...manifest, mode: 'replay' }]).interlocks).toEqual([]);
  });

  it('aims past the stops that its pattern names', () => {
    const [ESTOP, JOG] = ['cap.motion.estop.v1', 'cap.motion.jog.v1'];
    const safety = { interlocks: [{ id: 'door', required_for: ['cap.motion.*'] }], requires_permit: [JOG] };
    expect(resolveSubject([device(ids(ESTOP, JOG, STOP), { safety })]).interlocks).toMatchObject([
      { target: { capability_id: JOG }, others: [] },
    ]);
  });

  it('refuses a probe that cannot be one, and a hook that is not bound', () => {
    expect(problems({ probe: VALVE }).errors).toEqual([expect.stringContaining('it needs a permit')]);
    expect(problems({ probe: STOP }).errors).toEqual([expect.stringContaining('no device binds it')]);
    const door = { open: command, close: { capability_id: STOP } };
    expect(problems({ interlocks: { door } }).errors).toEqual([expect.stringContaining(STOP)]);
    expect(problems({ probe: HEAT, ...hooks })).toEqual({ errors: [], warnings: [] });
  });

  it('takes only hardware for unarmed', () => {
    const fixtures = { unarmed: [DEVICE] };
    const machine = resolveSubject([{ ...manifest, mode: 'hardware' }]).bindings;
    expect(fixtureProblems(fixtures, machine)).toEqual({ errors: [], warnings: [] });
    expect(fixtureProblems({ unarmed: ['other'] }, machine).errors).toEqual([expect.stringContaining('other')]);
    expect(problems(fixtures).warnings).toEqual([expect.stringContaining('of mode hardware')]);
  });

  it('warns of an entry that nothing uses', () => {
    const unused = {
      capabilities: { [STOP]: {} },
      devices: { other: {}, [DEVICE]: { [STOP]: {} } },
      interlocks: { lid: hooks.interlocks.door },
    };
    expect(problems(unused).errors).toEqual([]);
    expect(problems(unused).warnings).toHaveLength(4);
  });
});

describe('drift', () => {
  const heat = (field, more) => ({ input_schema: object({ target_temperature: number, rate: field }, more) });

  it.each([
    [heat(text), 'type input_schema.rate'],
    [heat({ 'x-mhs-unit': 'K/s' }), 'unit input_schema.rate'],
    [heat({ minimum: -1 }), 'bound input_schema.rate'],
    [heat(number, { additionalProperties: true }), 'open input_schema'],
    [heat(number, { required: ['rate'] }), 'required input_schema.target_temperature'],
    [{ input_schema: closed({ rate: number }) }, 'required input_schema.target_temperature'],
    [{ input_schema: { anyOf: [object({ fan: number })] } }, 'property input_schema.fan'],
    [{ output_schema: object({ fan: number }) }, 'property output_schema.fan'],
    [
      { capability_id: 'cap.device.describe.v1', input_schema: object({ detail: { enum: ['all'] } }) },
      'enum input_schema.detail',
    ],
    [{ verb: 'read' }, 'verb verb'],
    [{ limits: { target_temperature: { max: 301 } } }, 'limits limits.target_temperature'],
  ])('finds %j', (binding, expected) => {
    expect(drift(bound({ capability_id: HEAT, ...binding })).map(({ rule, path }) => `${rule} ${path}`)).toEqual([
      expected,
    ]);
  });

  it.each([heat({ ...integer, minimum: 1 }), { input_schema: object({}) }, { capability_id: EXTENSION, verb: 'read' }])(
    'finds none in %j',
    (binding) => expect(drift(bound({ capability_id: HEAT, ...binding }))).toEqual([]),
  );
});
