import { BOUNDS } from '../../schemas/bounds.js';
import type { Awaitable } from '../../schemas/json.js';
import { closure, evaluateCall, refuseAsValue } from './calls.js';
import { buildGroups, buildList, buildObject } from './constructors.js';
import { readDescendants, readField, readMembers } from './fields.js';
import { Callback } from './functions/callable.js';
import { applyOperator, finite, numeric } from './operators.js';
import { evaluatePath } from './paths.js';
import { findLocal, type Scope, withLocal } from './scope.js';
import type { Node, NodeOf } from './tree.js';
import { refuse } from './types.js';
import { matches, present, truth, type Value } from './values.js';

/**
 * Walks the tree here, not in JSONata, whose evaluator changes its input, takes some data for
 * functions, and lets a hook watch an operator but not change its answer.
 */
export async function evaluate(node: Node, scope: Scope, guarded = false): Promise<Value> {
  const { evaluation } = scope;
  if (performance.now() > evaluation.deadline) {
    refuse(node, 'bound-passed', `an expression may take at most ${BOUNDS.expressionMs} ms`);
  }
  const value = await dispatch(node, scope, guarded);
  if (scope.context === undefined) evaluation.seen?.set(node, value);
  return value;
}

function dispatch(node: Node, scope: Scope, guarded: boolean): Awaitable<Value> {
  switch (node.type) {
    case 'literal':
      return node.value;
    case 'variable':
      return readVariable(node, scope, guarded);
    case 'field':
      return readField(scope.context, node, guarded);
    case 'context':
      return scope.context;
    case 'wildcard':
      return matches(readMembers(scope.context, node, guarded));
    case 'descendants':
      return matches(readDescendants(scope.context));
    case 'path':
      return evaluatePath(node, scope, guarded, evaluate);
    case 'call':
      return evaluateCall(node, scope, guarded, evaluate);
    case 'list':
      return buildList(node, scope, evaluate);
    case 'object':
      return buildObject(node, scope, evaluate);
    case 'group':
      return buildGroups(node, scope, evaluate);
    case 'binary':
      return binary(node, scope);
    case 'negation':
      return negation(node, scope);
    case 'condition':
      return condition(node, scope, guarded);
    case 'fallback':
      return fallback(node, scope, guarded);
    case 'block':
      return block(node, scope, guarded);
    default:
      return refuseAsValue(node);
  }
}

async function readVariable(node: NodeOf<'variable'>, scope: Scope, guarded: boolean): Promise<Value> {
  const local = findLocal(scope, node.name);
  if (local) return local.value instanceof Callback ? refuseAsValue(node) : local.value;
  const { evaluation } = scope;
  if (!evaluation.variables.has(node.name)) {
    const started = performance.now();
    evaluation.variables.set(node.name, await evaluation.lookup(node.name));
    // What a lookup evaluates has a bound of its own.
    evaluation.deadline += performance.now() - started;
  }
  const value = evaluation.variables.get(node.name);
  if (value !== undefined || guarded) return value;
  return refuse(node, 'absent-value', `$${node.name} is absent`, 'use $exists(…) or ?? where it may be absent');
}

async function binary(node: NodeOf<'binary'>, scope: Scope): Promise<Value> {
  const left = await evaluate(node.left, scope);
  if (node.operator === 'and') return truth(left, node.left) && truth(await evaluate(node.right, scope), node.right);
  if (node.operator === 'or') return truth(left, node.left) || truth(await evaluate(node.right, scope), node.right);
  return applyOperator(node, left, await evaluate(node.right, scope));
}

async function negation({ operand }: NodeOf<'negation'>, scope: Scope): Promise<Value> {
  return finite(-numeric(present(await evaluate(operand, scope), operand), operand), operand);
}

async function condition(node: NodeOf<'condition'>, scope: Scope, guarded: boolean): Promise<Value> {
  const branch = truth(await evaluate(node.test, scope), node.test) ? node.whenTrue : node.whenFalse;
  return branch && evaluate(branch, scope, guarded);
}

async function fallback({ left, right }: NodeOf<'fallback'>, scope: Scope, guarded: boolean): Promise<Value> {
  const value = await evaluate(left, scope, true);
  // Null is a value, so JavaScript's own ?? will not do.
  return value === undefined ? evaluate(right, scope, guarded) : value;
}

async function block({ bindings, result }: NodeOf<'block'>, outer: Scope, guarded: boolean): Promise<Value> {
  let scope = outer;
  for (const { target, value } of bindings) {
    const bound = value.type === 'lambda' ? closure(value, () => scope, evaluate) : await evaluate(value, scope);
    scope = withLocal(scope, target.name, bound);
  }
  return evaluate(result, scope, guarded);
}
