import type { Awaitable, Json } from '../../schemas/json.js';
import type { Node } from './tree.js';

/** The members of a value; a list has the shape of its items. An `open` one may have others, so only a slip is refused. */
export type Shape = { name: string; members: Record<string, Member>; open?: boolean };

/** A member without a `shape` is the endpoint's own data, checked only when it is read. */
export type Member = { description?: string; shape?: Shape };

type Values = (Json | undefined)[];

/** One of our functions or, without `run`, of JSONata's. */
export type Callable = {
  name: string;
  /** The names of its arguments; a final `?` marks an optional one. */
  takes: string[];
  description?: string;
  /** The shape of the first `argument`, that `altered` with other members, of any of the `arguments`, or `mapped` by the callback. */
  gives?: Shape | 'argument' | 'altered' | 'arguments' | 'mapped';
  /** Each argument arrives as a list, whether a filter matched none, one or many. Otherwise none is an error. */
  takesLists?: boolean;
  takesContext?: boolean;
  /** Which of the callback's parameters are items of the first argument. */
  items?: boolean[];
  /** Arguments must not be changed. A thrown error fails the test with its message; undefined is an absent value. */
  run?(...values: Values): Json | undefined;
  /** Stands between a call and JSONata's `own` function. */
  around?(values: Values, own: (...values: Values) => Awaitable<Values[0]>): Awaitable<Values[0]>;
};

/** Functions by their signatures. One that needs no more is given by its description. */
export type Definitions<Name extends string = string> = Record<`${Name}(${string})`, string | Partial<Callable>>;

/** Offsets into the expression's text; `end` is exclusive. */
export type Span = { start: number; end: number };

export type LabelledSpan = Span & { label?: string };

export type ExpressionFault = Span & { code: string; message: string; suggestion?: string };

/** The variables in scope, by name without the `$`, each with its shape where it has one. */
export type StaticScope = ReadonlyMap<string, Shape | undefined>;

/** Called when a variable is first read, so that a `let` is evaluated only if it is needed. */
export type Lookup = (name: string) => Awaitable<Json | undefined>;

/** `operands` are those of the comparison that made a condition false; `shown` gives the value and its type. */
export type Judgement = { holds: boolean; operands: (Span & { shown: string })[] };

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
