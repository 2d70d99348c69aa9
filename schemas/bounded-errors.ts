import { BOUNDS } from './bounds.js';

const REFUSAL = `throw new RangeError("it has more faults than the limit of ${BOUNDS.schemaErrors}")`;
// String literals come first and are kept, because they hold a schema's own text.
const COLLECTING = /"(?:[^"\\]|\\.)*"|vErrors\.push\((\w+)\);|vErrors\.concat\(([\w.]+)\)/g;

/**
 * Amends the code that Ajv generates. As it stands, a long list of bad items takes all memory, and quadratic time
 * where each goes through a `$ref`. Amended, errors are collected in place, and too many throw a `RangeError`.
 */
export function withBoundedErrors(code: string): string {
  const append = (list: string, error: string): string =>
    `if (${list}.push(${error}) > ${BOUNDS.schemaErrors}) ${REFUSAL};`;
  return code.replace(COLLECTING, (text, error?: string, errors?: string) => {
    if (error !== undefined) return append('vErrors', error);
    if (errors === undefined) return text;
    return `${errors}.reduce((all, error) => { ${append('all', 'error')} return all; }, vErrors)`;
  });
}
