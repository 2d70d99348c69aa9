import { required, STEPS } from '../compile/field.js';
import type { Primitive } from './primitive.js';

export const cleanup: Primitive = {
  name: 'finally',
  fields: {
    finally: required(
      STEPS,
      'Registers steps that run when the test ends, however it ends; the last registered runs first.',
    ),
  },
  async run(step, frame) {
    frame.test.cleanups.push(() => frame.inner({ labels: [...frame.trail.labels, 'cleanup'] }).run(step.at('finally')));
  },
};
