export type Pair = [key: Node, value: Node];
export type Stage = { position: number } & ({ type: 'filter'; expr: Node } | { type: 'index'; value: string });

/** JSONata's syntax tree, as the pinned version builds it; its own typings lack most of this. `fallback` is our `??`. */
export type Node = {
  /** Where the node's own token ends. */
  position?: number;
  predicate?: Stage[];
  stages?: Stage[];
  group?: { lhs: Pair[]; position?: number };
  focus?: string;
  index?: string;
  ancestor?: object;
  /** From this step on, the path carries variables with each item. */
  tuple?: boolean;
  keepArray?: boolean;
  keepSingletonArray?: boolean;
  consarray?: boolean;
} & (
  | { type: 'string' | 'number' | 'value' | 'regex'; value: unknown }
  | { type: 'name'; value: string }
  | Name
  | { type: 'path'; steps: Node[] }
  | { type: 'sort'; terms: { expression: Node; descending: boolean }[] }
  | { type: 'binary'; value: string; lhs: Node; rhs: Node }
  | { type: 'apply'; lhs: Node; rhs: Node }
  | { type: 'fallback'; lhs: Node; rhs: Node }
  | { type: 'bind'; lhs: Name; rhs: Node }
  | { type: 'unary'; value: '-'; expression: Node }
  | { type: 'unary'; value: '['; expressions: Node[] }
  | { type: 'unary'; value: '{'; lhs: Pair[] }
  | { type: 'condition'; condition: Node; then: Node; else?: Node }
  | { type: 'block'; expressions: Node[] }
  | { type: 'function'; procedure: Node; arguments: Node[] }
  | { type: 'partial'; procedure: Node; arguments: Node[] }
  | { type: 'lambda'; arguments: Name[]; body: Node; thunk?: boolean }
  | { type: 'template'; parts: (string | { expression: Node })[] }
  | { type: 'transform'; pattern: Node; update: Node; delete?: Node }
  | { type: 'wildcard' | 'descendant' }
  | { type: 'parent' | 'operator' }
);

export type Name = { type: 'variable'; value: string; position?: number };
export type NodeOf<Type extends Node['type']> = Node & { type: Type };

export const COMPARISONS: ReadonlySet<string> = new Set(['=', '!=', '<', '<=', '>', '>=', 'in']);

export function variable(value: string, position?: number): Name {
  return { type: 'variable', value, position };
}

/** The filters that follow a node, which JSONata keeps in two places. */
export function stagesOf({ predicate = [], stages = [] }: Node): Stage[] {
  return [...predicate, ...stages];
}

/** Every node of a tree, each after its parts. */
export function nodesIn(tree: object, found: Node[] = []): Node[] {
  for (const part of Object.values(tree)) if (typeof part === 'object' && part !== null) nodesIn(part, found);
  if ('type' in tree) found.push(tree as Node);
  return found;
}
