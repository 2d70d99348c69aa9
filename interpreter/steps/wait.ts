import { setTimeout as sleep } from 'node:timers/promises';
import { BOUNDS } from '../../schemas/bounds.js';
import { NUMBER, optional, required } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { Interrupted } from '../endpoint/client.js';
import { wrongType } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import type { Primitive } from './primitive.js';

export const WITHIN = optional(NUMBER, 'The longest that it waits; 2000 unless given.');

export async function duration(node: Node, frame: Frame, usualMs: number): Promise<number> {
  const ms = await frame.number(node, usualMs);
  if (ms > BOUNDS.waitMs) throw wrongType(node, `within the limit of ${BOUNDS.waitMs} ms`, ms);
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

export async function pause(ms: number, { test: { signal } }: Frame): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {
    throw new Interrupted();
  });
}

export const wait: Primitive = {
  name: 'wait',
  fields: { wait: required(NUMBER, 'Lets this many milliseconds pass.') },
  async run(step, frame) {
    await pause(await duration(step.at('wait'), frame, 0), frame);
  },
};
