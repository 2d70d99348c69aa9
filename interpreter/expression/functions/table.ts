import type { Node } from '../tree.js';
import type { Callable, FunctionDefinition, FunctionTable } from '../types.js';
import { STANDARD_FUNCTIONS } from './standard.js';

/** JSONata's functions that a test may not use, each with what to do instead. */
export const BANNED_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['eval', 'write the expression out, so that it can be checked'],
  ['now', 'use $clock()'],
  ['millis', 'use $toMillis($clock())'],
  ['random', 'use a fixed value, or $ulid() for a fresh id'],
  ['shuffle', 'use a fixed order'],
  ['clone', 'values never change; use $set for an altered copy'],
  ['assert', 'write an assertion'],
]);

export function functionTable(definitions: FunctionDefinition[]): FunctionTable {
  const all: Callable[] = [...STANDARD_FUNCTIONS, ...definitions];
  const table = new Map(all.map((callable) => [callable.name, callable]));
  const repeated = all.find((callable) => table.get(callable.name) !== callable);
  if (repeated) throw new Error(`the function $${repeated.name} is defined twice`);
  return table;
}

export function arityOf({ takes }: Pick<Callable, 'takes'>): { least: number; most: number } {
  const most = takes.at(-1)?.includes('…') ? Number.POSITIVE_INFINITY : takes.length;
  return { least: takes.filter((name) => !name.endsWith('?')).length, most };
}

/** The name of an argument of one of JSONata's functions, which says how it is evaluated. Ours take values. */
export function parameterOf({ takes, run }: Callable, position: number, given: Node[] = []): string {
  const fromContext = given.length > 0 && (given.length < arityOf({ takes }).least || given[0]?.type === 'regex');
  return run ? 'value' : ((takes[position + Number(fromContext)] ?? takes.at(-1))?.replace(/\W+$/, '') ?? 'value');
}

export const FUNCTION_PARAMETERS: ReadonlySet<string> = new Set(['function', 'test', 'pattern', 'replacement']);
