import { required, VALUES } from '../compile/field.js';
import type { Primitive } from './primitive.js';

export const letValues: Primitive = {
  name: 'let',
  fields: { let: required(VALUES, 'Names values. One may use those above it.') },
  check(step, checker) {
    checker.bindEach(step.at('let'));
    return undefined;
  },
  async run(step, frame) {
    for (const named of step.at('let').members()) frame.scope.bind(named.name, await frame.value(named));
    return undefined;
  },
};
