import { type Context, createContext, Script } from 'node:vm';
import { BOUNDS } from '../bounds.js';
import { isObject } from '../json.js';
import { Unusable } from './unusable.js';

export const TIME_LIMIT = `the limit of ${BOUNDS.schemaCheckMs} ms for a schema check`;

export class TimedOut extends Unusable {}

let sandbox: { context: Context; script: Script } | undefined;

/** Only `node:vm` can interrupt a running regular expression. It is used as a timer, not for isolation. */
export function withinTimeLimit<T>(work: () => T): T {
  sandbox ??= { context: createContext({}), script: new Script('work()') };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: BOUNDS.schemaCheckMs });
  } catch (error) {
    const timedOut = isObject(error) && error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw timedOut ? new TimedOut(`it ran past ${TIME_LIMIT}`) : error;
  } finally {
    sandbox.context.work = undefined;
  }
}
