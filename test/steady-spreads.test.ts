import { readdirSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { withSteadySpreads } from '../generators/build/steady-spreads.js';
import { packageFile } from '../schemas/package-file.js';

// The minifier drops an empty spread from code, and leaves one that has landed in a text.
const minified = (source) => transformSync(source, { loader: 'ts', minifySyntax: true, minifyWhitespace: true }).code;
const keepsMeaning = (source) => minified(withSteadySpreads(source)) === minified(source);

test('an object that begins with a spread gets an empty one first', () => {
  expect(withSteadySpreads('f({ ...a, b }, { b, ...a })')).toBe('f({ ...undefined, ...a, b }, { b, ...a })');
});

test('the rewriting changes no text in the source', () => {
  expect(keepsMeaning("say('{ ...a }')")).toBe(false);
  const changed = ['catalogue', 'cli', 'generators', 'interpreter', 'reference', 'reports', 'schemas']
    .flatMap((folder) => readdirSync(packageFile(folder), { recursive: true }).map((file) => packageFile(folder, file)))
    .filter((file) => file.endsWith('.ts'))
    .filter((file) => {
      const source = readFileSync(file, 'utf8');
      return withSteadySpreads(source) !== source && !keepsMeaning(source);
    });
  expect(changed).toEqual([]);
});
