import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkValue } from '../../schemas/device-schema.js';
import { validatorOf } from '../../schemas/fixed-validators.js';
import { expressions } from '../expression/expressions.js';
import { prebuiltTrees } from '../expression/parse.js';

function* allChores(): Generator {
  yield validatorOf('manifest');
  yield checkValue({ type: 'object', required: ['a'], properties: { a: { type: 'number', minimum: 0 } } }, {});
  for (const source of prebuiltTrees().keys()) yield expressions.prepare(source);
}

const chores = allChores();

/** Readies what every run soon needs, for as long as this one would only sit and wait for its endpoint to start. */
export async function warmUpUntil(started: Promise<unknown>): Promise<void> {
  const isOver = Promise.allSettled([started]);
  while (!chores.next().done) if (await Promise.race([isOver, nextTurn()])) return;
}
