import { expect, it } from 'vitest';
import { parse } from '../../interpreter/expression/parse.js';
import { readJson } from '../support/command.js';

it('each tree that the build keeps is the one that its source parses to', () => {
  const trees = Object.entries(readJson('dist/trees.json'));
  expect(trees.length).toBeGreaterThan(300);
  for (const [source, text] of trees) expect(JSON.parse(text), source).toEqual(parse(source));
});
