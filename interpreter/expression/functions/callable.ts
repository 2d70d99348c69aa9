import type { Awaitable, Json } from '../../../schemas/json.js';
import type { Shape, Span } from '../types.js';
import { show, truth, type Value } from '../values.js';

/** A function that an expression passes to another, as to `$map`. */
export class Callback {
  /** Set when an error came from inside, a lookup's included, which is not the fault of the function that called. */
  threw = false;

  constructor(
    readonly arity: number,
    readonly span: Span,
    private readonly body: (values: Value[]) => Promise<Value>,
  ) {}

  async call(values: Value[]): Promise<Value> {
    try {
      return await this.body(values);
    } catch (error) {
      this.threw = true;
      throw error;
    }
  }

  async holds(values: Value[]): Promise<boolean> {
    return truth(await this.call(values), this.span);
  }
}

export type Argument = Json | Callback | RegExp | undefined;

/** A built-in function, which may do more than a `FunctionDefinition`. Positions count from 0. */
export type Callable = {
  name: string;
  takes: string[];
  /** `arguments` is the shape that all share; `mapped` is the shape that the callback gives. */
  gives?: Shape | 'argument' | 'arguments' | 'mapped';
  takesLists?: boolean;
  /** The arguments that arrive as lists although a single item was given. */
  listArguments?: number[];
  regexArgument?: number;
  /** `items` says which of the callback's parameters are items of the first argument. */
  callback?: { position: number; items: boolean[] };
  run(...values: Argument[]): Awaitable<Value>;
};

export type FunctionTable = ReadonlyMap<string, Callable>;

export function arityOf({ takes }: Pick<Callable, 'takes'>): { least: number; most: number } {
  return { least: takes.filter((name) => !name.endsWith('?')).length, most: takes.length };
}

export function textArgument(value: Json | undefined): string {
  if (typeof value !== 'string') throw new Error(`expected text, found ${show(value ?? null)}`);
  return value;
}
