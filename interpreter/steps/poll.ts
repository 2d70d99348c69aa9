import { CONDITION, required } from '../compile/field.js';
import type { Primitive } from './primitive.js';
import { patience, pause, WITHIN } from './wait.js';

const LONGEST_GAP_MS = 100;

export const poll: Primitive = {
  name: 'poll',
  fields: {
    poll: required(
      { kind: 'step' },
      'Repeats a step that only reads, until `until` holds or time is up, and names its last answer. Running out of time is no failure: assert what must hold.',
    ),
    until: required(CONDITION, 'When to stop waiting. It sees the name that `as` gives.'),
    within_ms: WITHIN,
  },
  names: 'answer',
  check(step, checker) {
    const { sends } = checker.context.findings;
    const before = sends.length;
    const shape = checker.context.checkStep(step.at('poll'), checker.inner());
    for (const { node } of sends.slice(before).filter(({ least }) => least !== 'nothing'))
      checker.refuseKey(node, 'exceeds-sends', 'poll repeats only reads', 'send it once, and poll for its effect');
    checker.value(step.at('within_ms'));
    return shape;
  },
  async run(step, frame) {
    const timeLeft = await patience(step, frame);
    for (let gapMs = 2; ; gapMs = Math.min(gapMs * 2, LONGEST_GAP_MS)) {
      const named = await frame.test.runStep(step.at('poll'), frame.inner({ readsOnly: true }));
      if ((await frame.inner().name(step, named).holds(step.at('until'))) || timeLeft() === 0) return named;
      await pause(Math.min(gapMs, timeLeft()), frame);
    }
  },
};
