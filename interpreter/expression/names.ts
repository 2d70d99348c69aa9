import { arityOf } from './functions/table.js';
import { type Node, type NodeOf, nodesIn, stagesOf } from './tree.js';
import type { FunctionTable } from './types.js';

/** What each name that an expression binds may hold. None hides a variable of the spec, so one table serves all its scopes. */
export type Locals = ReadonlyMap<string, 'item' | 'matches' | 'function'>;

export function localsOf(tree: Node, functions: FunctionTable): Locals {
  const locals = new Map<string, 'item' | 'matches' | 'function'>();
  const nodes = nodesIn(tree);
  const callbacks = nodes.flatMap((node) =>
    node.type === 'function' && isNamed(node.procedure, functions) ? node.arguments : [],
  );
  const note = (name: string | undefined, holds: 'item' | 'matches' | 'function'): void => {
    if (name && locals.get(name) !== 'matches') locals.set(name, holds);
  };
  for (const node of nodes) {
    for (const name of [node.focus, node.index]) note(name, 'item');
    for (const stage of stagesOf(node)) if (stage.type === 'index') note(stage.value, 'item');
    if (node.type === 'bind')
      note(node.lhs.value, isFunctionNode(node.rhs, locals, functions) ? 'function' : 'matches');
    if (node.type === 'lambda')
      for (const { value } of node.arguments) note(value, callbacks.includes(node) ? 'item' : 'matches');
  }
  return locals;
}

function isNamed(node: Node, functions: FunctionTable): boolean {
  return node.type === 'variable' && functions.has(node.value);
}

function isFunctionNode(node: Node, locals: Locals, functions: FunctionTable): boolean {
  if (node.type === 'apply') return isFunctionNode(node.lhs, locals, functions);
  if (node.type === 'variable') return functions.has(node.value) || locals.get(node.value) === 'function';
  return node.type === 'lambda' || node.type === 'regex' || node.type === 'transform';
}

/** `value ~> $name` as the call that it is, unless it chains two functions. */
export function calleeOf(
  node: NodeOf<'apply'>,
  locals: Locals,
  functions: FunctionTable,
): NodeOf<'function'> | undefined {
  if (!isNamed(node.rhs, functions) || isFunctionNode(node.lhs, locals, functions)) return undefined;
  return { type: 'function', procedure: node.rhs, arguments: [node.lhs] };
}

/** Whether a node's value may depend on the item in whose context it is evaluated. */
export function readsItem(node: Node, functions: FunctionTable): boolean {
  const any = (...parts: (Node | undefined)[]): boolean => parts.some((part) => part && readsItem(part, functions));
  switch (node.type) {
    case 'string':
    case 'number':
    case 'value':
    case 'regex':
      return false;
    case 'variable':
      return node.value === '';
    case 'path':
      return (
        any(node.steps[0]) ||
        node.steps.some((step) => step.focus) ||
        nodesIn(node).some(({ type }) => type === 'parent')
      );
    case 'binary':
    case 'fallback':
    case 'apply':
    case 'bind':
      return any(node.lhs, node.rhs);
    case 'unary':
      return node.value === '-'
        ? any(node.expression)
        : any(...(node.value === '[' ? node.expressions : node.lhs.flat()));
    case 'condition':
      return any(node.condition, node.then, node.else);
    case 'block':
      return any(...node.expressions);
    case 'lambda':
      return any(node.body);
    case 'function': {
      const callable = node.procedure.type === 'variable' ? functions.get(node.procedure.value) : undefined;
      return (
        (callable !== undefined && node.arguments.length < arityOf(callable).least) ||
        any(node.procedure, ...node.arguments)
      );
    }
    default:
      return true;
  }
}
