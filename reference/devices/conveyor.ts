import type { Device } from '../../schemas/bridge.js';
import { stateHash } from '../../schemas/digest.js';
import { STOP, stop, worldOperations } from './simulation/common-operations.js';
import { hookId } from './simulation/hooks.js';
import { door, type Model, type Operation, TIMESTEP_MS } from './simulation/model.js';
import { closed, quantity, range } from './simulation/shapes.js';
import { simulate } from './simulation/simulate.js';

const PART_PITCH_UM = 100_000;
const UNHASHED = ['/mono_ms'];

const initial = {
  workcell: { tick: 0, mono_ms: 0, parts_queued: 0, parts_delivered: 0, parts_diverted: 0 },
  belt: { speed_mm_s: 0, travel_um: 0 },
  diverter: { outlet: 'main', state: 'open' },
};
type State = typeof initial;

const step: Operation<State> = {
  id: 'cap.world.step.v1',
  resource: 'workcell',
  fields: { ticks: {} },
  required: ['ticks'],
  limits: { ticks: range(1, 10_000) },
  run(input, { state: { workcell, belt, diverter }, context }) {
    const ticks = Number(input.ticks);
    const simulatedMs = ticks * TIMESTEP_MS;
    const travel = belt.travel_um + belt.speed_mm_s * simulatedMs;
    const parts = diverter.state === 'open' ? Math.min(workcell.parts_queued, Math.floor(travel / PART_PITCH_UM)) : 0;
    belt.travel_um = travel % PART_PITCH_UM;
    workcell.parts_queued -= parts;
    workcell[diverter.outlet === 'main' ? 'parts_delivered' : 'parts_diverted'] += parts;
    workcell.tick += ticks;
    workcell.mono_ms += simulatedMs;
    context.progress({ percent: 100, ticks });
    return {
      observation: { ticks, simulated_duration_ms: simulatedMs, parts_passed: parts },
      tick: workcell.tick,
      state_hash: stateHash(workcell, UNHASHED),
    };
  },
};

const valve: Operation<State> = {
  id: 'cap.actuation.valve.v1',
  resource: 'diverter',
  fields: { outlet: {}, state: {} },
  required: ['outlet'],
  limits: { outlet: { allowed: ['main', 'divert'] } },
  requiresPermit: true,
  run(input, { state: { diverter } }) {
    diverter.outlet = String(input.outlet);
    diverter.state = String(input.state ?? 'open');
    return { position: diverter.state === 'open' ? 100 : 0, state: diverter.state };
  },
};

const start: Operation<State> = {
  id: 'x-cap.mhs-reference.start.v1',
  resource: 'belt',
  extension: {
    title: 'Run the belt',
    summary: 'Sets the speed at which the belt runs during the steps that follow.',
    tags: ['conveyor', 'belt', 'speed'],
    effects: ['material.move'],
    hazards: ['pinch'],
    input: closed({ speed_mm_s: quantity('mm/s', 'integer') }),
    output: closed({ speed_mm_s: quantity('mm/s', 'integer') }),
  },
  limits: { speed_mm_s: range(0, 200, 'mm/s') },
  run(input, { state: { belt } }) {
    belt.speed_mm_s = Number(input.speed_mm_s);
    return { speed_mm_s: belt.speed_mm_s };
  },
};

const feed: Operation<State> = {
  id: 'x-cap.mhs-reference.feed.v1',
  resource: 'workcell',
  extension: {
    title: 'Queue parts',
    summary: 'Adds parts to the queue at the head of the belt.',
    tags: ['conveyor', 'parts', 'loading'],
    effects: ['material.move'],
    hazards: ['jam'],
    input: closed({ count: quantity('1', 'integer') }),
    output: closed({ parts_queued: quantity('1', 'integer') }),
  },
  limits: { count: range(1, 32, '1') },
  run({ count }, { state: { workcell } }) {
    workcell.parts_queued += Number(count);
    return { parts_queued: workcell.parts_queued };
  },
};

export function conveyor(endpointId: string, testProfile: boolean): Device {
  const model: Model<State> = {
    path: 'lab/conveyor-workcell',
    title: 'Conveyor workcell',
    summary: 'A belt behind a guard door carries queued parts to one of two outlets, one for every 100 mm of travel.',
    tags: ['conveyor', 'workcell', 'simulation'],
    risk: 'R1',
    gaps: ['parts are counted, not placed', 'the belt changes speed at once'],
    initial,
    resources: {
      workcell: { kind: 'world.sim', units: { mono_ms: 'ms' }, hashExclusions: UNHASHED },
      belt: { kind: 'motion.axis', units: { speed_mm_s: 'mm/s', travel_um: 'um' } },
      diverter: { kind: 'actuation.valve' },
    },
    operations: [step, valve, stop('belt'), ...worldOperations<State>('workcell', UNHASHED), start, feed],
    interlocks: [door(step.id, 'cap.actuation.*', start.id, feed.id, ...(testProfile ? [hookId('delay')] : []))],
    safety: { requires_permit: ['cap.actuation.*'] },
    safeState: {
      description: 'The belt stands still and the diverter points to the main outlet',
      achievedBy: [STOP],
      values: { belt: { speed_mm_s: 0 }, diverter: { outlet: 'main' } },
    },
  };
  return simulate(model, endpointId, testProfile ? ['set_door', 'fault_inject', 'delay'] : []);
}
