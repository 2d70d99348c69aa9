import type { Device } from '../../schemas/bridge.js';
import { asList, asObject } from '../../schemas/json.js';
import { STOP, stop, worldOperations } from './simulation/common-operations.js';
import type { Model } from './simulation/model.js';
import { draw, type Generator, rounded } from './simulation/noise.js';
import { range } from './simulation/shapes.js';
import { simulate } from './simulation/simulate.js';

const LINK_MM = 250;
/** 135 degrees. */
const TRAVEL_RAD = 2.356;
const NOISE_RAD = 0.002;

/** The joints carry their generator, because a receipt names the seed of the resource that was commanded (FID-011). */
type State = {
  arm: Generator & { joint_positions: number[]; holding: boolean; moves: number };
  world: { seed: number };
};

/** Shoulder and elbow angles that put the tool at a point of the plane, if the joints' travel allows any. */
function anglesFor(x: number, y: number): number[] | undefined {
  const half = Math.acos(Math.hypot(x, y) / (2 * LINK_MM));
  return [half, -half]
    .map((bend) => [Math.atan2(y, x) - bend, 2 * bend])
    .find((angles) => angles.every((angle) => Math.abs(angle) <= TRAVEL_RAD));
}

function armModel(noise: boolean, seed: number): Model<State> {
  const tolerance = noise ? NOISE_RAD : 0;

  function moveTo({ arm }: State, angles: number[]): number[] {
    // Noise pulls toward zero, so it never takes a joint past its travel.
    const error = (angle: number): number => (noise ? Math.abs(draw(arm)) * NOISE_RAD * (angle > 0 ? -1 : 1) : 0);
    arm.joint_positions = angles.map((angle) => rounded(angle + error(angle)));
    arm.holding = false;
    arm.moves += 1;
    return arm.joint_positions;
  }

  return {
    path: 'robot/arm-2dof',
    title: 'Two-joint arm',
    summary: `A shoulder and an elbow, in that order, turn two ${LINK_MM} mm links in a plane. Targets are absolute.`,
    tags: ['robot arm', 'planar', 'simulation'],
    risk: 'R1',
    gaps: ['moves take no time', 'the height of a target is ignored', noise ? 'noise is uniform' : 'no joint noise'],
    ...(noise && { seedControl: 'parameter' }),
    initial: { arm: { joint_positions: [0, 0], holding: true, moves: 0, seed, draws: 0 }, world: { seed } },
    resources: { arm: { kind: 'robot.arm', units: { joint_positions: 'rad' } }, world: { kind: 'world.sim' } },
    operations: [
      {
        id: 'cap.motion.joint_position.v1',
        resource: 'arm',
        fields: { joint_positions: { minItems: 2, maxItems: 2 } },
        limits: { joint_positions: range(-TRAVEL_RAD, TRAVEL_RAD, 'rad') },
        run: (input, { state }) => ({
          reached: true,
          joint_positions: moveTo(state, asList(input.joint_positions).map(Number)),
          tolerance_rad: tolerance,
        }),
      },
      {
        id: 'cap.motion.cartesian_pose.v1',
        resource: 'arm',
        fields: { position: {} },
        limits: { 'position.x': range(-450, 450, 'mm'), 'position.y': range(-450, 450, 'mm') },
        run(input, { state }) {
          const { x, y } = asObject(input.position);
          const angles = anglesFor(Number(x), Number(y));
          if (!angles) return { reached: false };
          moveTo(state, angles);
          return { reached: true, position: { x, y }, tolerance_mm: 3 * LINK_MM * tolerance };
        },
      },
      {
        id: 'cap.motion.home.v1',
        resource: 'arm',
        fields: { speed_scale: {} },
        run: (_input, { state }) => ({ homed: true, joint_positions: moveTo(state, [0, 0]) }),
      },
      stop('arm'),
      ...worldOperations<State>('world'),
      {
        id: 'cap.world.seed.v1',
        resource: 'world',
        run(input, { state }) {
          state.world.seed = Number(input.seed);
          Object.assign(state.arm, state.world, { draws: 0 });
          return { seed: state.world.seed, accepted: true };
        },
      },
    ],
    safeState: { description: 'Both joints hold still', achievedBy: [STOP], values: { arm: { holding: true } } },
  };
}

export function arm(endpointId: string, noise: boolean, seed: number): Device {
  return simulate(armModel(noise, seed), endpointId);
}
