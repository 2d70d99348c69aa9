import type { Awaitable, Json } from '../../schemas/json.js';
import type { Node } from './tree.js';

/** The members of a value; a list has the shape of its items. An `open` one may have others, so only a slip is refused. */
export type Shape = { name: string; members: Record<string, Member>; open?: boolean };

/** A member without a `shape` is the endpoint's own data, checked only when it is read. */
export type Member = { description: string; shape?: Shape };

export type FunctionDefinition = {
  name: string;
  /** The names of its arguments; a final `?` marks an optional one. */
  takes: string[];
  description: string;
  /** `argument` is the shape of the first argument, and `altered` that with other members. */
  gives?: Shape | 'argument' | 'altered';
  /** Each argument arrives as a list, whether a filter matched none, one or many. Otherwise none is an error. */
  takesLists?: boolean;
  /** Arguments must not be changed. A thrown error fails the test with its message; undefined is an absent value. */
  run(...values: (Json | undefined)[]): Json | undefined;
};

type Values = (Json | undefined)[];

/** One of our functions or, without `run`, of JSONata's. */
export type Callable = Partial<Pick<FunctionDefinition, 'takesLists' | 'run'>> & {
  name: string;
  takes: string[];
  /** `arguments` is the shape of any of them; `mapped` is the shape that the callback gives. */
  gives?: FunctionDefinition['gives'] | 'arguments' | 'mapped';
  takesContext?: boolean;
  /** Which of the callback's parameters are items of the first argument. */
  items?: boolean[];
  /** Stands between a call and JSONata's `own` function. */
  around?(values: Values, own: (...values: Values) => Awaitable<Values[0]>): Awaitable<Values[0]>;
};

export type FunctionTable = ReadonlyMap<string, Callable>;

/** Offsets into the expression's text; `end` is exclusive. */
export type Span = { start: number; end: number };

export type ExpressionFault = Span & { code: string; message: string; suggestion?: string };

/** The variables in scope, by name without the `$`, each with its shape where it has one. */
export type StaticScope = ReadonlyMap<string, Shape | undefined>;

/** Called when a variable is first read, so that a `let` is evaluated only if it is needed. */
export type Lookup = (name: string) => Awaitable<Json | undefined>;

/** An operand of the comparison that made a condition false; `shown` gives its value and type. */
export type Operand = Span & { shown: string };

export type Judgement = { holds: boolean; operands: Operand[] };

/** An expression that could not be evaluated: an absent field, mismatched types, a bound passed. */
export class ExpressionError extends Error {
  override readonly name = 'ExpressionError';

  constructor(readonly fault: ExpressionFault) {
    super(fault.message);
  }
}

export interface Expressions {
  check(source: string, scope: StaticScope): { faults: ExpressionFault[]; shape?: Shape };
  /** Plain JSON, or undefined when a filter matched nothing or, with `optional`, the value is absent. With `asList`, matches are a list however many. */
  evaluate(
    source: string,
    lookup: Lookup,
    options?: { optional?: boolean; asList?: boolean },
  ): Promise<Json | undefined>;
  /** Throws unless the value is exactly true or false. */
  judge(source: string, lookup: Lookup): Promise<Judgement>;
  /** Does ahead of time what its likeliest use would have to. */
  prepare(source: string): void;
  /** The same text for sources that differ only in spacing, quoting and comments. */
  normalise(source: string): string;
  /** Whether a variable of this name would hide a function. */
  isReserved(name: string): boolean;
}

/** A fault whose place is still a node, or the end of a token. Its span is worked out only when it is shown. */
export class Refusal extends Error {
  constructor(
    readonly at: Node | Span | number,
    readonly code: string,
    message: string,
    readonly suggestion?: string,
  ) {
    super(message);
  }
}

export function refuse(at: Refusal['at'], code: string, message: string, suggestion?: string): never {
  throw new Refusal(at, code, message, suggestion);
}
