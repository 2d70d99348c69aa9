import { setImmediate as nextTurn } from 'node:timers/promises';
import { required, VALUE } from '../compile/field.js';
import { wrongType } from '../frame/evaluator.js';
import type { Primitive } from './primitive.js';

export const start: Primitive = {
  name: 'start',
  fields: {
    start: required(
      { kind: 'step' },
      'Begins a step and goes on without its answer; `as` names a handle for `await`. A test ends only after all that it began.',
    ),
  },
  names: 'value',
  // The handle has the shape of the answer, which `await` passes on.
  check: (step, checker) => checker.context.checkStep(step.at('start'), checker.inner()),
  async run(step, frame) {
    const running = frame.test.runStep(step.at('start'), frame.inner());
    // A failure is in the test's record already, whether or not it is awaited.
    running.catch(() => undefined);
    const value = frame.test.started.push(running) - 1;
    await nextTurn();
    return { value };
  },
};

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
