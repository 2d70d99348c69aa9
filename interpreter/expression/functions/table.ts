import type { Node } from '../tree.js';
import type { Callable, Definitions } from '../types.js';
import * as facts from './facts.js';
import { GENERAL_FUNCTIONS } from './general.js';
import { PROTOCOL_FUNCTIONS } from './protocol.js';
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

const CODE: Record<string, Callable['run']> = facts;

function defined([signature, rest]: [string, Definitions[keyof Definitions]]): Callable {
  const [name = '', ...takes] = signature.match(/\w+/g) ?? [];
  return { name, takes, run: CODE[name], ...(typeof rest === 'string' ? { description: rest } : rest) };
}

const OURS = [...Object.entries(GENERAL_FUNCTIONS), ...Object.entries(PROTOCOL_FUNCTIONS).sort()];
const ALL = [...STANDARD_FUNCTIONS, ...OURS.map(defined)];
export const FUNCTIONS: ReadonlyMap<string, Callable> = new Map(ALL.map((callable) => [callable.name, callable]));
const repeated = ALL.find((callable) => FUNCTIONS.get(callable.name) !== callable);
if (repeated) throw new Error(`the function $${repeated.name} is defined twice`);

/** The function that a node names, if it is one of the table's. */
export function functionNamed(node: Node): Callable | undefined {
  return node.type === 'variable' ? FUNCTIONS.get(node.value) : undefined;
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
