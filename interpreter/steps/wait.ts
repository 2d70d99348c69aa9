import { NUMBER, required } from '../compile/field.js';
import { duration, pause } from './patience.js';
import type { Primitive } from './primitive.js';

export const wait: Primitive = {
  name: 'wait',
  fields: { wait: required(NUMBER, 'Lets this many milliseconds pass.') },
  async run(step, frame) {
    await pause(await duration(step.at('wait'), frame, 0), frame);
    return undefined;
  },
};
