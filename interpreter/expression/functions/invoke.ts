import { type Awaitable, asObject, type Json } from '../../../schemas/json.js';
import type { Check, Checked } from '../evaluate.js';
import { DEMANDS, finite, MAY_BE_ABSENT } from '../rules.js';
import { type Node, variable } from '../tree.js';
import { type Callable, Refusal, refuse } from '../types.js';
import { isMatches, itemsOf, plain, refuseImitations, show, unwrapped, type Value } from '../values.js';
import { arityOf, parameterOf } from './table.js';

/** What JSONata gives a function as `this`. */
type Focus = { input: Value; environment: { lookup(name: string): Native } };
type Native = {
  implementation(this: Focus, ...values: unknown[]): Awaitable<Value>;
  signature: { validate(values: unknown[], context: Value): Value[] };
};
type Callback = ((...values: Value[]) => Promise<Value>) & { arity: number };

/** A function as JSONata holds one. */
function procedure(implementation: (this: Focus, ...values: Json[]) => unknown, arity?: number): Node {
  return { type: 'value', value: { _jsonata_function: true, implementation, arity } };
}

/** One use of a function in an expression. An argument is absent only where the call is `guarded`. */
export function strictProcedure(callable: Callable, at: Node, guarded = false): Node {
  const { name, run, takesLists } = callable;
  if (name === 'count') return procedure((value) => count(value, at), 1);
  const parameters = callable.takes.map((_, position) => parameterOf(callable, position));
  return procedure(async function (...values: Value[]) {
    let result: Value;
    try {
      if (!takesLists && values.includes(undefined)) result = undefined;
      else if (run) result = run(...values.map((value) => plain(takesLists ? itemsOf(value) : unwrapped(value), at)));
      else result = await callNative(callable, parameters, values, this, at);
    } catch (error) {
      if (error instanceof Error && !(error instanceof Refusal))
        refuse(at, 'function-failed', `$${name}: ${error.message}`);
      // JSONata words its own errors only when they reach the top.
      throw 'position' in asObject(error) ? error : Object.assign(asObject(error), { call: { name, at } });
    }
    if (result === undefined && !guarded && name !== 'sift')
      refuse(at, 'absent-value', `$${name} gives no value here`, MAY_BE_ABSENT);
    finite(result, at);
    return refuseImitations(result, at, 0);
  }, arityOf(callable).least);
}

function count(value: Value, at: Node): number {
  if (value === undefined || Array.isArray(value)) return itemsOf(value).length;
  const list = (at.type === 'function' && at.arguments[0]) || at;
  const suggestion = 'use $list(…) where a single match was named';
  return refuse(list, 'type-mismatch', `$count needs a list, found ${show(value)}`, suggestion);
}

function callNative(callable: Callable, names: string[], given: Value[], focus: Focus, at: Node): Awaitable<Value> {
  const { implementation, signature } = focus.environment.lookup(callable.name);
  let values = given.map((value, position) => ((names[position] ?? 'list') === 'list' ? value : unwrapped(value)));
  try {
    values = signature.validate(values, focus.input);
  } catch (error) {
    const { index, value = null } = asObject(error);
    throw new Error(`argument ${index} cannot be ${show(value)}`);
  }
  values = values.map((value, position) => {
    const parameter = names[position];
    if (typeof value === 'function' && parameter !== 'pattern') return strictCallback(value, parameter === 'test', at);
    refuseImitations(value, at, callable.name === 'string' ? Number.POSITIVE_INFINITY : 1);
    return isMatches(value) ? [...value] : value;
  });
  const own = (...all: Value[]): Awaitable<Value> => implementation.apply(focus, all);
  return callable.around ? callable.around(values, own) : own(...values);
}

function strictCallback(callback: Callback, isTest: boolean, at: Node): Value {
  const strict = async (...values: Value[]): Promise<Value> => {
    const answer = unwrapped(await callback(...values));
    if (isTest) DEMANDS.boolean(answer, at);
    return answer;
  };
  return Object.assign(strict, { arity: callback.arity }) as never;
}

export const HELD = variable('?');

export const call = (run: Parameters<typeof procedure>[0], ...args: Node[]): Checked => ({
  type: 'function',
  procedure: procedure(run),
  arguments: args,
});
export const listed = (node: Node): Checked =>
  call((value: Value) => (value === undefined ? value : isMatches(value) ? [...value] : itemsOf(value)), node);
/** Unwraps a single match that a name or a function has kept as a list. */
export const single = (node: Node, at: Node): Checked =>
  call((value) => refuseImitations(unwrapped(value), at, 0), node);
export const checking = (node: Checked, check: Check): Checked =>
  Object.assign(node, { checks: [...(node.checks ?? []), check] });

/** Evaluates `value` once, for the nodes that read `HELD`. */
export function holding(value: Node, condition: Node, then: Node, otherwise?: Node): Node {
  const bind: Node = { type: 'bind', lhs: HELD, rhs: value };
  return { type: 'block', expressions: [bind, { type: 'condition', condition, then, else: otherwise }] };
}
