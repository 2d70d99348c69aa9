import { configure, STOP, stop } from '../simulation/common-operations.js';
import { restoreInto } from '../simulation/machine.js';
import { door, type Model, type Operation } from '../simulation/model.js';
import { rounded } from '../simulation/noise.js';
import { closed, quantity, range } from '../simulation/shapes.js';

const PUMP_RUN_MS = 600;
const DEFAULT_SEED = 0;

const initial = {
  world: { seed: DEFAULT_SEED },
  selector: { pin: 0, value: 0 },
  pump: { running: false, moved_volume: 0 },
  plunger: { dosed_volume: 0, purged_volume: 0, soaks: 0 },
  inlet: { position: 0 },
  outlet: { position: 0 },
  heater: { setpoint: 25, fan: false, rated_power: 40 },
  lamp: { intensity: 0, wavelength: 365 },
};
type State = typeof initial;

const select: Operation<State> = {
  id: 'cap.actuation.gpio.v1',
  resource: 'selector',
  fields: { pin: {}, value: {} },
  limits: { pin: range(0, 15), value: range(0, 1, '1') },
  run(input, { state }) {
    state.selector = { pin: Number(input.pin), value: Number(input.value) };
    return { ...state.selector, applied: true };
  },
};

// Slow operations book their effect only when they finish, so no state depends on timing (FID-009).
const pump: Operation<State> = {
  id: 'cap.actuation.pump.v1',
  resource: 'pump',
  fields: { flow_rate: {}, volume: {}, direction: {} },
  required: ['volume'],
  limits: { flow_rate: range(1, 500, 'uL/s'), volume: range(1, 1000, 'uL') },
  constraints: { long_running: true, cancellable: true, max_duration_ms: 10_000 },
  async run(input, { state, elapse }) {
    const volume = Number(input.volume);
    state.pump.running = true;
    try {
      await elapse(PUMP_RUN_MS);
    } finally {
      state.pump.running = false;
    }
    state.pump.moved_volume = rounded(state.pump.moved_volume + (input.direction === 'forward' ? volume : -volume));
    return { dispensed_volume: volume, duration_s: volume / Number(input.flow_rate) };
  },
};

const soak: Operation<State> = {
  id: 'x-cap.mhs-run.soak.v1',
  resource: 'plunger',
  extension: {
    title: 'Soak the line',
    summary: 'Holds liquid in the line for a time. A soak longer than the maximum duration is cut short.',
    tags: ['fluidics', 'soak', 'timed'],
    effects: ['sample.state_change', 'x-mhs-run.wetting'],
    notes: 'A private class. Its effect x-mhs-run.wetting means that liquid stays on the walls of the line.',
    typical_duration_ms: 1000,
    hazards: ['spill'],
    input: closed({ duration_ms: quantity('ms', 'integer') }),
    output: closed({ soaks: quantity('1', 'integer') }),
  },
  limits: { duration_ms: range(300, 2000, 'ms') },
  constraints: { long_running: true, cancellable: true, max_duration_ms: 800 },
  async run(input, { state, elapse }) {
    await elapse(Number(input.duration_ms));
    state.plunger.soaks += 1;
    return { soaks: state.plunger.soaks };
  },
};

function valve(resource: 'inlet' | 'outlet'): Operation<State> {
  return {
    id: 'cap.actuation.valve.v1',
    resource,
    fields: { position: {} },
    required: ['position'],
    limits: { position: range(0, 80, '%') },
    requiresPermit: true,
    run(input, { state }) {
      state[resource].position = Number(input.position);
      return { ...state[resource] };
    },
  };
}

function stroke(verb: 'dose' | 'purge', summary: string): Operation<State> {
  const total = verb === 'dose' ? 'dosed_volume' : 'purged_volume';
  const volume = closed({ volume: quantity('uL') });
  return {
    id: `x-cap.mhs-run.${verb}.v1`,
    resource: 'plunger',
    extension: {
      title: `One ${verb} stroke`,
      summary,
      tags: ['fluidics', 'plunger', verb],
      effects: ['material.transfer'],
      hazards: ['spill'],
      input: volume,
      output: volume,
    },
    limits: { volume: range(1, 100, 'uL') },
    run(input, { state: { plunger } }) {
      plunger[total] = rounded(plunger[total] + Number(input.volume));
      return { volume: input.volume };
    },
  };
}

const dose = stroke('dose', 'Pushes reagent into the line, within a budget for the session.');
const purge = stroke('purge', 'Pushes liquid to waste, within a budget for the hour.');

const reset: Operation<State> = {
  id: 'cap.world.reset.v1',
  resource: 'world',
  fields: { seed: {} },
  run({ seed = DEFAULT_SEED }, { state }) {
    restoreInto(state, { ...initial, world: { seed } });
    return { observation: state, seed };
  },
};

/** The endpoint adds the digest: it alone knows the manifest as served. */
const describe: Operation<State> = {
  id: 'cap.device.describe.v1',
  resource: 'world',
  run: (_input, { context, capabilityIds }) => ({
    device_id: context.device_id,
    mode: 'simulated',
    capabilities: capabilityIds,
  }),
};

export const fluidics: Model<State> = {
  path: 'bench/fluidics',
  title: 'Fluidics rig',
  summary: 'A pump, a plunger, two valves, a heater, a lamp, and a selector that drives one of 16 pins at a time.',
  tags: ['fluidics', 'pump', 'simulation'],
  risk: 'R1',
  gaps: [`a pump run takes ${PUMP_RUN_MS} ms whatever its volume`, 'an interrupted run moves no liquid'],
  initial,
  resources: {
    world: { kind: 'world.sim' },
    selector: { kind: 'io.gpio', units: { value: '1' } },
    pump: { kind: 'actuation.pump', units: { moved_volume: 'uL' } },
    plunger: { kind: 'motion.axis', units: { dosed_volume: 'uL', purged_volume: 'uL' } },
    inlet: { kind: 'actuation.valve', units: { position: '%' } },
    outlet: { kind: 'actuation.valve', units: { position: '%' } },
    heater: { kind: 'thermal.zone', units: { setpoint: 'Cel', rated_power: 'W' }, writable: ['setpoint', 'fan'] },
    lamp: { kind: 'light.source', units: { intensity: '%', wavelength: 'nm' }, writable: ['intensity'] },
  },
  operations: [
    select,
    pump,
    valve('inlet'),
    valve('outlet'),
    configure('heater', { setpoint: range(10, 60, 'Cel') }),
    { ...configure<State>('lamp', { intensity: range(0, 80, '%') }), requiresPermit: true },
    stop('plunger'),
    reset,
    describe,
    dose,
    purge,
    soak,
  ],
  interlocks: [
    door('cap.actuation.*', dose.id, purge.id, soak.id),
    { id: 'key_turned', description: 'An operator has turned the key', source: 'operator', required_for: [pump.id] },
    {
      id: 'waste_has_room',
      description: 'The waste bottle is not full',
      source: 'simulated',
      required_for: [purge.id],
      reset_exempt: true,
    },
    { id: 'drip_tray_seated', description: 'The drip tray is in place', source: 'simulated' },
  ],
  safety: {
    envelope: {
      [dose.id]: { volume: { max: 1000, unit: 'uL', per: 'session' } },
      [purge.id]: { volume: { max: 1000, unit: 'uL', per: 'rolling_1h' } },
    },
  },
  safeState: {
    description: 'The pump stands still, both valves are shut and the lamp is off',
    achievedBy: [STOP],
    values: { pump: { running: false }, inlet: { position: 0 }, outlet: { position: 0 }, lamp: { intensity: 0 } },
  },
};
