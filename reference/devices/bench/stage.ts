import type { JsonObject } from '../../../schemas/json.js';
import { STOP, stop } from '../simulation/common-operations.js';
import { unmet } from '../simulation/machine.js';
import type { Extension, Model, Operation } from '../simulation/model.js';
import { closed, quantity, range } from '../simulation/shapes.js';

const HOMING_MS = 400;
const SLIDE_V1 = 'x-cap.mhs-run.slide.v1';
const SLIDE_V2 = 'x-cap.mhs-run.slide.v2';

const initial = { axis: { position: 0, moving: false, enabled: true, clamped: true } };
type State = typeof initial;

function requireDrive({ axis }: State): void {
  if (!axis.enabled) throw unmet('an e-stop switched the drive off; enable it first');
}

function stageClass(title: string, summary: string, input: JsonObject, output: JsonObject): Extension {
  const tags = ['linear stage', 'axis', 'drive'];
  return { title, summary, tags, effects: ['motion.joint'], hazards: ['pinch'], input, output };
}

function slide(id: string, lifecycle: JsonObject): Operation<State> {
  const position = closed({ position: quantity('mm') });
  return {
    id,
    resource: 'axis',
    extension: { ...stageClass('Slide', 'Moves the carriage to an absolute position.', position, position), lifecycle },
    limits: { position: range(0, 100, 'mm') },
    run(input, { state }) {
      requireDrive(state);
      state.axis.position = Number(input.position);
      return { position: state.axis.position };
    },
  };
}

const home: Operation<State> = {
  id: 'cap.motion.home.v1',
  resource: 'axis',
  fields: { speed_scale: {} },
  constraints: { long_running: true, cancellable: true, max_duration_ms: 10_000 },
  async run(_input, { state, elapse }) {
    requireDrive(state);
    state.axis.moving = true;
    try {
      await elapse(HOMING_MS);
    } finally {
      state.axis.moving = false;
    }
    state.axis.position = 0;
    return { homed: true };
  },
};

function toggle(name: string, summary: string, field: 'enabled' | 'clamped', value: boolean): Operation<State> {
  return {
    id: `x-cap.mhs-run.${name}.v1`,
    resource: 'axis',
    extension: stageClass(`Stage: ${name}`, summary, closed({}), closed({ [field]: { type: 'boolean' } })),
    run(_input, { state: { axis } }) {
      axis[field] = value;
      return { [field]: value };
    },
  };
}

const enable = toggle('enable', 'Switches the drive on again after an e-stop and a reset.', 'enabled', true);

export const stage: Model<State> = {
  path: 'bench/stage',
  title: 'Linear stage',
  summary: 'A carriage with a sample clamp on a 100 mm axis. An e-stop switches its drive off.',
  tags: ['linear stage', 'axis', 'simulation'],
  risk: 'R1',
  gaps: [`homing takes ${HOMING_MS} ms from anywhere`, 'interrupted homing leaves the carriage where it started'],
  initial,
  resources: { axis: { kind: 'motion.axis', units: { position: 'mm' } } },
  operations: [
    slide(SLIDE_V1, { status: 'deprecated', 'x-vendor': { replaced_by: SLIDE_V2 } }),
    slide(SLIDE_V2, { supersedes: SLIDE_V1 }),
    home,
    { ...stop<State>('axis'), limits: { deceleration: range(0, 10, 'm/s2') } },
    { ...stop<State>('axis'), id: 'cap.motion.estop.v1' },
    enable,
    { ...toggle('unclamp', 'Opens the clamp that holds the sample.', 'clamped', false), requiresPermit: true },
  ],
  estop: { reenable: enable.id },
  safeState: {
    description: 'The carriage stands still and the clamp is shut',
    achievedBy: [STOP],
    values: { axis: { moving: false, clamped: true } },
  },
  onEstop({ axis }) {
    axis.enabled = false;
  },
};
