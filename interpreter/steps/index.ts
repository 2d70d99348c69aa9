import { CONDITION, type Fields, NAME, optional } from '../compile/field.js';
import { ASSERTIONS } from '../compile/sentence-forms.js';
import { askDriver } from './ask-driver.js';
import { assert } from './assert.js';
import { awaitStarted } from './await.js';
import { call } from './call.js';
import { command } from './command.js';
import { estop } from './estop.js';
import { cleanup } from './finally.js';
import { forEach } from './for-each.js';
import { rawFrame } from './frame.js';
import { hangUp } from './hang-up.js';
import { branch } from './if.js';
import { inject } from './inject.js';
import { letValues } from './let.js';
import { listen } from './listen.js';
import { needs } from './needs.js';
import { note } from './note.js';
import { openSession } from './open-session.js';
import { permit } from './permit.js';
import { pick, pickAll } from './pick.js';
import { poll } from './poll.js';
import { prepare } from './prepare.js';
import type { Primitive } from './primitive.js';
import { read } from './read.js';
import { receive } from './receive.js';
import { reset } from './reset.js';
import { restart } from './restart.js';
import { start } from './start.js';
import { stopListening } from './stop-listening.js';
import { untested } from './untested.js';
import { use } from './use.js';
import { wait } from './wait.js';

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
