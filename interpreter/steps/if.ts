import { CONDITION, optional, required, STEPS } from '../compile/field.js';
import type { Primitive } from './primitive.js';

export const branch: Primitive = {
  name: 'if',
  fields: {
    if: required(CONDITION, 'Takes one of two branches. Names stay inside their branch.'),
    // biome-ignore lint/suspicious/noThenProperty: a key of the language, and no function
    then: required(STEPS, 'The steps for when it holds.'),
    else: optional(STEPS, 'The steps for when it does not.'),
  },
  async run(step, frame) {
    await frame.inner().run(step.at((await frame.holds(step.at('if'))) ? 'then' : 'else'));
  },
};
