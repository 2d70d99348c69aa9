import type { Awaitable } from '../../schemas/json.js';
import type { Callback, FunctionTable } from './functions/callable.js';
import type { Node } from './tree.js';
import type { Lookup } from './types.js';
import type { Value } from './values.js';

/** The state of one evaluation. Parsed expressions are shared, so nothing of this is kept on them. */
type Evaluation = {
  functions: FunctionTable;
  lookup: Lookup;
  variables: Map<string, Value>;
  /** The latest value of each node, from which a failure is explained. */
  seen?: Map<Node, Value>;
  deadline: number;
  callDepth: number;
};

type Local = { name: string; value: Value | Callback; outer?: Local };

export type Scope = { evaluation: Evaluation; context?: Value; locals?: Local };

/** `guarded` says that an absent value is expected here: under `$exists` or left of `??`. */
export type Evaluate = (node: Node, scope: Scope, guarded?: boolean) => Awaitable<Value>;

export function withContext({ evaluation, locals }: Scope, context: Value): Scope {
  return { evaluation, context, locals };
}

export function withLocal({ evaluation, context, locals }: Scope, name: string, value: Value | Callback): Scope {
  return { evaluation, context, locals: { name, value, outer: locals } };
}

export function findLocal(scope: Scope, name: string): Local | undefined {
  let local = scope.locals;
  while (local && local.name !== name) local = local.outer;
  return local;
}
