import { required, VALUES } from '../compile/field.js';
import type { Primitive } from './primitive.js';

export const letValues: Primitive = {
  name: 'let',
  fields: { let: required(VALUES, 'Names values. One may use those above it.') },
  check: (step, checker) => void checker.bindEach(step.at('let')),
  async run(step, frame) {
    for (const named of step.at('let').members()) frame.scope.bind(named.name, await frame.value(named));
  },
};
