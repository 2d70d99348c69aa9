import type { Span } from './types.js';

export type Name = Span & { name: string };
export type Pair = { key: Node; value: Node };
export type SortTerm = { node: Node; descending: boolean };

/** `perItem` is false when the condition never reads the item, as in `[0]`, so that it is evaluated once. */
export type Filter = { node: Node; perItem: boolean };

/** The filters of a `map` see what one item gave; a `filter` step sees all that the path has reached. */
export type Step =
  | { type: 'map'; node: Node; filters: Filter[]; focus?: Name; index?: Name }
  | { type: 'filter'; filter: Filter }
  | { type: 'index'; index: Name }
  | { type: 'sort'; terms: SortTerm[] };

/** A path such as `$a.b.c`, the commonest kind, which needs no mapping unless it meets a list. */
type PlainRead = { root: Node; fields: Name[] };

/** The part of JSONata that we accept, each node with the span of its whole text. */
export type Node = Span &
  (
    | { type: 'literal'; value: string | number | boolean | null }
    | { type: 'regex'; pattern: string; flags: string }
    | { type: 'variable'; name: string }
    | { type: 'field'; name: string }
    | { type: 'context' | 'wildcard' | 'descendants' }
    | { type: 'path'; steps: Step[]; keepList: boolean; plainRead?: PlainRead }
    | { type: 'binary'; operator: string; left: Node; right: Node }
    | { type: 'negation'; operand: Node }
    | { type: 'list'; items: Node[] }
    | { type: 'object'; pairs: Pair[] }
    | { type: 'group'; input: Node; pairs: Pair[] }
    | { type: 'condition'; test: Node; whenTrue: Node; whenFalse?: Node }
    | { type: 'fallback'; left: Node; right: Node }
    | { type: 'block'; bindings: { target: Name; value: Node }[]; result: Node }
    | { type: 'call'; callee: Name; args: Node[] }
    | { type: 'lambda'; parameters: Name[]; body: Node }
  );

export type NodeOf<Type extends Node['type']> = Extract<Node, { type: Type }>;

export const COMPARISONS: ReadonlySet<string> = new Set(['=', '!=', '<', '<=', '>', '>=', 'in']);

export function asPlainRead(steps: Step[]): PlainRead | undefined {
  const [root, ...rest] = steps.map((step) =>
    step.type === 'map' && step.filters.length === 0 && !step.focus && !step.index ? step.node : undefined,
  );
  const fields = rest.filter((node) => node?.type === 'field');
  return root?.type === 'variable' && fields.length === rest.length ? { root, fields } : undefined;
}

/** Whether a node's value depends on the item in whose context it is evaluated. */
export function readsContext(node: Node): boolean {
  switch (node.type) {
    case 'literal':
    case 'regex':
    case 'variable':
      return false;
    case 'path':
      return node.steps.some(
        (step, position) =>
          step.type === 'map' && (step.focus !== undefined || (position === 0 && readsContext(step.node))),
      );
    case 'binary':
    case 'fallback':
      return readsContext(node.left) || readsContext(node.right);
    case 'negation':
      return readsContext(node.operand);
    case 'list':
      return node.items.some(readsContext);
    case 'object':
      return node.pairs.some(({ key, value }) => readsContext(key) || readsContext(value));
    case 'group':
      return readsContext(node.input);
    case 'condition':
      return [node.test, node.whenTrue, node.whenFalse].some((part) => part && readsContext(part));
    case 'block':
      return node.bindings.some(({ value }) => readsContext(value)) || readsContext(node.result);
    case 'call':
      return node.args.some(readsContext);
    case 'lambda':
      return readsContext(node.body);
    default:
      return true;
  }
}
