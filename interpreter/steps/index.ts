import { ASSERTIONS, CONDITION, type Fields, type Form, NAME, optional, record } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { askDriver, inject } from './driver.js';
import { branch, cleanup, forEach, letValues, use } from './flow.js';
import { rawFrame } from './frame.js';
import { hangUp, restart } from './lifetime.js';
import { listen, receive, stopListening } from './listen.js';
import type { Primitive } from './primitive.js';
import { call, command, estop, openSession, permit, prepare, read, reset } from './requests.js';
import { assert, needs, note, pick, pickAll, untested } from './verdict.js';
import { awaitStarted, poll, start, wait } from './wait.js';

/** In the order in which the docs give them. */
export const PRIMITIVES: ReadonlyMap<string, Primitive> = new Map(
  [
    ...[command, read, estop, reset, permit, openSession, call],
    ...[prepare, rawFrame, listen, receive, stopListening, hangUp, restart, inject, askDriver],
    ...[assert, pick, pickAll, needs, letValues, branch, use, forEach],
    ...[poll, wait, start, awaitStarted, cleanup, note, untested],
  ].map((primitive) => [primitive.name, primitive]),
);

export const COMMON_FIELDS: Fields = {
  when: optional(CONDITION, 'The step runs only when this holds; otherwise its name is absent.'),
  as: optional(NAME, "Names the step's result, exactly as the endpoint gave it, for later expressions."),
  assert: optional(ASSERTIONS, 'Sentences that must hold after this step. If one fails, the test ends here.'),
};

/** `assert` is a primitive only when it stands alone, and `needs` only where it is not a key of another. */
export function primitivesOf(step: Node): Primitive[] {
  const named = Object.keys(step.object)
    .map((key) => PRIMITIVES.get(key))
    .filter((primitive) => primitive !== undefined);
  if (named.length < 2) return named;
  return named.filter(({ name }) => name !== 'assert' && !named.some((by) => by.name !== name && name in by.fields));
}

export function stepForm(step: Node): Form {
  return record({ ...COMMON_FIELDS, ...primitivesOf(step)[0]?.fields });
}
