type Group = { lhs: [Raw, Raw][]; position: number };
export type RawStage = { position: number } & ({ type: 'filter'; expr: Raw } | { type: 'index'; value: string });

/** JSONata's syntax tree, as the pinned version builds it; its own typings lack most of this. */
export type Raw = {
  position?: number;
  predicate?: RawStage[];
  stages?: RawStage[];
  group?: Group;
  focus?: string;
  index?: string;
  keepArray?: boolean;
} & (
  | { type: 'string' | 'number' | 'value'; value: string | number | boolean | null }
  | { type: 'regex'; value: RegExp }
  | { type: 'name' | 'variable'; value: string }
  | { type: 'path'; steps: Raw[]; keepSingletonArray?: boolean }
  | { type: 'sort'; terms: { expression: Raw; descending: boolean }[] }
  | { type: 'binary' | 'bind' | 'apply'; value: string; lhs: Raw; rhs: Raw }
  | { type: 'unary'; value: '-'; expression: Raw }
  | { type: 'unary'; value: '['; expressions: Raw[] }
  | { type: 'unary'; value: '{'; lhs: [Raw, Raw][] }
  | { type: 'condition'; condition: Raw; then: Raw; else?: Raw }
  | { type: 'block'; expressions: Raw[] }
  | { type: 'function'; procedure: Raw; arguments: Raw[] }
  | { type: 'lambda'; arguments: { value: string; position: number }[]; body: Raw; thunk?: boolean; signature?: object }
  | { type: 'wildcard' | 'descendant' | 'parent' | 'partial' | 'template' | 'transform' | 'operator' }
);

export type RawOf<Type extends Raw['type']> = Raw & { type: Type };
