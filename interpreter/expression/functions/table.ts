import type { FunctionDefinition } from '../types.js';
import type { FunctionTable } from './callable.js';
import { COLLECTION_FUNCTIONS } from './collections.js';
import { CONVERSION_FUNCTIONS } from './conversions.js';
import { LIBRARY_FUNCTIONS } from './library.js';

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
  const all = [...LIBRARY_FUNCTIONS, ...CONVERSION_FUNCTIONS, ...COLLECTION_FUNCTIONS, ...definitions];
  const table = new Map(all.map((callable) => [callable.name, callable]));
  const repeated = all.find((callable) => table.get(callable.name) !== callable);
  if (repeated) throw new Error(`the function $${repeated.name} is defined twice`);
  return table;
}
