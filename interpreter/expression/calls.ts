import { BOUNDS } from '../../schemas/bounds.js';
import { asObject } from '../../schemas/json.js';
import { type Argument, arityOf, type Callable, Callback } from './functions/callable.js';
import { finite } from './operators.js';
import { type Evaluate, findLocal, type Scope, withLocal } from './scope.js';
import type { Name, Node, NodeOf } from './tree.js';
import { ExpressionError, refuse, type Span } from './types.js';
import { isMany, itemsOf, Matches, matches, plain, present, show, truth, type Value } from './values.js';

export async function evaluateCall(
  call: NodeOf<'call'>,
  scope: Scope,
  guarded: boolean,
  evaluate: Evaluate,
): Promise<Value> {
  const { callee, args } = call;
  const [first] = args;
  if (first && callee.name === 'exists') return (await evaluate(first, scope, true)) !== undefined;
  if (first && callee.name === 'not') return !truth(await evaluate(first, scope), first);
  if (first && callee.name === 'count') return count(await evaluate(first, scope), first);
  const callable = scope.evaluation.functions.get(callee.name);
  if (!callable) {
    const values: Value[] = [];
    for (const arg of args) values.push(await evaluate(arg, scope));
    return toCallback(callee, scope).call(values);
  }
  const values: Argument[] = [];
  for (const [position, arg] of args.entries()) {
    if (arg.type === 'lambda') values.push(closure(arg, () => scope, evaluate));
    else if (arg.type === 'regex') values.push(new RegExp(arg.pattern, arg.flags));
    else if (arg.type === 'variable' && callable.callback?.position === position) values.push(toCallback(arg, scope));
    else {
      // Where none counts as an empty list, an absent field must not be taken for none.
      const value = await evaluate(arg, scope, guarded && !callable.takesLists);
      if (value === undefined && guarded && !callable.takesLists) return undefined;
      values.push(toArgument(callable, position, value, arg));
    }
  }
  return invoke(callable, values, call, guarded);
}

function count(value: Value, span: Span): number {
  if (value === undefined || isMany(value)) return itemsOf(value).length;
  return refuse(
    span,
    'type-mismatch',
    `$count needs a list, found ${show(value)}`,
    'use $list(…) where a single match was named',
  );
}

function toArgument(callable: Callable, position: number, value: Value, span: Span): Argument {
  if (callable.takesLists) return itemsOf(value);
  const json = present(value, span);
  return callable.listArguments?.includes(position) ? itemsOf(value) : json;
}

async function invoke(callable: Callable, values: Argument[], span: Span, guarded: boolean): Promise<Value> {
  let result: Value;
  try {
    result = await callable.run(...values);
  } catch (error) {
    if (error instanceof ExpressionError || values.some((value) => value instanceof Callback && value.threw))
      throw error;
    refuse(span, 'function-failed', `$${callable.name}: ${asObject(error).message ?? error}`);
  }
  if (result === undefined && !guarded) {
    refuse(
      span,
      'absent-value',
      `$${callable.name} gives no value here`,
      'use $exists(…) or ?? where it may be absent',
    );
  }
  if (typeof result === 'number') return finite(result, span);
  return result instanceof Matches ? matches(result.items) : result;
}

/** `home` is asked for late, so that a function bound with `:=` can call itself. */
export function closure(lambda: NodeOf<'lambda'>, home: () => Scope, evaluate: Evaluate): Callback {
  return new Callback(lambda.parameters.length, lambda.body, async (values) => {
    const scope = lambda.parameters.reduce(
      (outer, { name }, position) => withLocal(outer, name, values[position]),
      home(),
    );
    if (++scope.evaluation.callDepth > BOUNDS.nesting)
      refuse(lambda, 'bound-passed', `functions may nest at most ${BOUNDS.nesting} calls deep`);
    const result = await evaluate(lambda.body, scope);
    scope.evaluation.callDepth--;
    return result;
  });
}

function toCallback(reference: Name, scope: Scope): Callback {
  const local = findLocal(scope, reference.name)?.value;
  if (local instanceof Callback) return local;
  const callable = scope.evaluation.functions.get(reference.name);
  if (!callable) return refuse(reference, 'unknown-function', `there is no function $${reference.name}`);
  const arity = arityOf(callable).least;
  return new Callback(arity, reference, (values) => {
    const args = values
      .slice(0, arity)
      .map((value, position) => toArgument(callable, position, plain(value), reference));
    return invoke(callable, args, reference, false);
  });
}

export function refuseAsValue(node: Node): never {
  return refuse(node, 'function-as-value', 'a function is used as a value');
}
