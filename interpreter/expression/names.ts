import { arityOf, FUNCTIONS, functionNamed } from './functions/table.js';
import { type Node, type NodeOf, nodesIn, stagesOf } from './tree.js';

/** What each name that an expression binds may hold. None hides a variable of the spec, so one table serves all its scopes. */
export type Locals = ReadonlyMap<string, Holds>;
type Holds = 'item' | 'matches' | 'function';

export function localsOf(tree: Node): Locals {
  const locals = new Map<string, Holds>();
  const nodes = nodesIn(tree);
  const callbacks = nodes.flatMap((node) =>
    node.type === 'function' && functionNamed(node.procedure) ? node.arguments : [],
  );
  const note = (name: string | undefined, holds: Holds): void => {
    if (name && locals.get(name) !== 'matches') locals.set(name, holds);
  };
  for (const node of nodes) {
    for (const name of [node.focus, node.index]) note(name, 'item');
    for (const stage of stagesOf(node)) if (stage.type === 'index') note(stage.value, 'item');
    if (node.type === 'bind') note(node.lhs.value, isFunctionNode(node.rhs, locals) ? 'function' : 'matches');
    if (node.type === 'lambda')
      for (const { value } of node.arguments) note(value, callbacks.includes(node) ? 'item' : 'matches');
  }
  return locals;
}

function isFunctionNode(node: Node, locals: Locals): boolean {
  if (node.type === 'apply') return isFunctionNode(node.lhs, locals);
  if (node.type === 'variable') return FUNCTIONS.has(node.value) || locals.get(node.value) === 'function';
  return node.type === 'lambda' || node.type === 'regex' || node.type === 'transform';
}

/** `value ~> $name` as the call that it is, unless it chains two functions. */
export function calleeOf(node: NodeOf<'apply'>, locals: Locals): NodeOf<'function'> | undefined {
  if (!functionNamed(node.rhs) || isFunctionNode(node.lhs, locals)) return undefined;
  return { type: 'function', procedure: node.rhs, arguments: [node.lhs] };
}

/** The kinds of node that read the item only through their operands, and where JSONata keeps those. */
const BY_OPERANDS = /^(string|number|value|regex|binary|fallback|apply|bind|unary|condition|block|lambda|function)$/;
const OPERANDS = /^(lhs|rhs|expressions?|condition|then|else|body|procedure|arguments)$/;

/** Whether a node's value may depend on the item in whose context it is evaluated. */
export function readsItem(node: Node): boolean {
  if (node.type === 'variable') return node.value === '';
  if (node.type === 'path') {
    const looksBack = node.steps.some((step) => step.focus) || nodesIn(node).some(({ type }) => type === 'parent');
    return looksBack || node.steps.slice(0, 1).some(readsItem);
  }
  if (!BY_OPERANDS.test(node.type)) return true;
  const callable = node.type === 'function' && functionNamed(node.procedure);
  if (callable && node.arguments.length < arityOf(callable).least) return true;
  const operands = Object.entries(node).flatMap(([key, part]) => (OPERANDS.test(key) ? [part].flat(2) : []));
  return operands.some((operand) => operand && readsItem(operand as Node));
}
