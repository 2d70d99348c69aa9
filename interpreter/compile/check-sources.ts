import { FileChecker } from './check-files.js';
import { checkStructure } from './check-structure.js';
import { type Fault, identityOf } from './fault.js';
import type { Procedures } from './plan.js';
import type { SpecFile } from './read-sources.js';

export { meaningOf } from './meaning.js';

/** The costly half of compiling, which files unchanged since the build can do without. */
export function checkSources(
  sources: readonly SpecFile[],
  procedures: Procedures,
  groups: readonly string[],
  isExtended: (file: string) => boolean,
): Fault[] {
  const checker = new FileChecker(procedures, groups);
  const faults = sources.flatMap(({ role, node, file }) => {
    if (role === 'test') return checker.test(node, isExtended(file));
    return role === 'procedure' ? checker.procedure(node) : checkStructure(role, node);
  });
  // A slip in a procedure is found at each use.
  return [...new Map(faults.map((fault) => [identityOf(fault), fault])).values()];
}
