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
  check(step, checker) {
    checker.check(CONDITION, step.at('if'));
    for (const key of ['then', 'else']) checker.inner().check(STEPS, step.at(key));
    return undefined;
  },
  async run(step, frame) {
    await frame.inner().run(step.at((await frame.holds(step.at('if'))) ? 'then' : 'else'));
    return undefined;
  },
};
