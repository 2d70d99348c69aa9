import { required, VALUE } from '../compile/field.js';
import { wrongType } from '../frame/evaluator.js';
import type { Primitive } from './primitive.js';

export const awaitStarted: Primitive = {
  name: 'await',
  fields: { await: required(VALUE, 'Waits for a step that `start` began, and names its answer.') },
  names: 'answer',
  check: (step, checker) => checker.value(step.at('await')),
  async run(step, frame) {
    const handle = await frame.present(step.at('await'));
    const running = typeof handle === 'number' ? frame.test.started[handle] : undefined;
    if (!running) throw wrongType(step.at('await'), 'what a start step named', handle);
    return running;
  },
};
