import { readFileSync } from 'node:fs';
import { packageFile } from '../../schemas/package-file.js';

/** The cells of each row of a page's tables, once for each test id that the row begins with. */
export function rowsOf(page) {
  return readFileSync(packageFile('docs', page), 'utf8')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()))
    .flatMap(([, first = '', ...rest]) => (first.match(/[A-Z]+-\d+[a-z]?/g) ?? []).map((id) => [id, ...rest]));
}
