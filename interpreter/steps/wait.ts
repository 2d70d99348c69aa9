import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { A_STEP, CONDITION, NUMBER, optional, required, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { Interrupted } from '../endpoint/errors.js';
import type { Frame } from '../frame/frame.js';
import { primitive } from './primitive.js';

const LONGEST_GAP_MS = 100;

export const WITHIN = optional(NUMBER, 'The longest that it waits; 2000 unless given.');

export async function duration(node: Node, frame: Frame, usualMs: number): Promise<number> {
  const ms = await frame.number(node, usualMs);
  if (ms > BOUNDS.waitMs) throw frame.wrongType(node, `within the limit of ${BOUNDS.waitMs} ms`, ms);
  return ms;
}

/** Starts the clock of `within_ms`; what it returns gives the time that is left. */
export async function patience(step: Node, frame: Frame): Promise<() => number> {
  const endsAt = performance.now() + (await duration(step.at('within_ms'), frame, 2000));
  return () => {
    if (frame.test.signal?.aborted) throw new Interrupted();
    return Math.max(endsAt - performance.now(), 0);
  };
}

async function pause(ms: number, { test: { signal } }: Frame): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {
    throw new Interrupted();
  });
}

export const wait = primitive('wait', NUMBER, {
  description: 'Lets this many milliseconds pass.',
  async run(step, frame) {
    await pause(await duration(step.at('wait'), frame, 0), frame);
  },
});

export const poll = primitive('poll', A_STEP, {
  description:
    'Repeats a step that only reads, until `until` holds or time is up, and names its last answer. Running out of time is no failure: assert what must hold.',
  beside: {
    until: required(CONDITION, 'When to stop waiting. It sees the name that `as` gives.'),
    within_ms: WITHIN,
  },
  names: 'answer',
  check(step, checker) {
    const { sends } = checker.context.findings;
    const before = sends.length;
    const shape = checker.context.checkStep(step.at('poll'), checker.inner());
    for (const { node } of sends.slice(before).filter(({ least }) => least !== 'nothing'))
      checker.refuse(node.keyNode, 'exceeds-sends', 'poll repeats only reads', 'send it once, and poll for its effect');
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
});

export const start = primitive('start', A_STEP, {
  description:
    'Begins a step and goes on without its answer; `as` names a handle for `await`. A test ends only after all that it began.',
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
});

export const awaitStarted = primitive('await', VALUE, {
  description: 'Waits for a step that `start` began, and names its answer.',
  names: 'answer',
  check: (step, checker) => checker.value(step.at('await')),
  async run(step, frame) {
    const handle = await frame.present(step.at('await'));
    const running = typeof handle === 'number' ? frame.test.started[handle] : undefined;
    if (!running) throw frame.wrongType(step.at('await'), 'what a start step named', handle);
    return running;
  },
});
