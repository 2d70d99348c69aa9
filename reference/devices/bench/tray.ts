import type { Model } from '../simulation/model.js';
import { draw, rounded } from '../simulation/noise.js';

const HALF_WIDTH_MM = 50;

export const tray: Model<{ world: { seed: number; part_position: number[] } }> = {
  path: 'bench/tray',
  title: 'Part tray',
  summary: 'A tray on which each reset drops one part, at a place that the seed decides.',
  tags: ['tray', 'seeded', 'simulation'],
  risk: 'R0',
  gaps: ['the part is a point'],
  seedControl: 'reset_required',
  initial: { world: { seed: 0, part_position: [0, 0] } },
  resources: { world: { kind: 'world.sim', units: { part_position: 'mm' } } },
  operations: [
    {
      id: 'cap.world.reset.v1',
      resource: 'world',
      fields: { seed: {} },
      run(input, { state }) {
        const seed = Number(input.seed);
        const generator = { seed, draws: 0 };
        state.world = {
          seed,
          part_position: [draw(generator), draw(generator)].map((at) => rounded(at * HALF_WIDTH_MM)),
        };
        return { observation: state.world, seed };
      },
    },
  ],
  safeState: { description: 'Nothing on the tray moves', achievedBy: [], values: {} },
};
