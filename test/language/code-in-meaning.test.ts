import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { codeDigests, digestCode } from '../../interpreter/compile/code-digests.js';
import { compileSuite, withCode } from '../../interpreter/compile/compile-suite.js';

async function changedBy(file, from, to) {
  const read = (path) => {
    const text = readFileSync(path, 'utf8');
    if (!path.endsWith(file)) return text;
    expect(text).toContain(from);
    return text.replace(from, to);
  };
  const [before, after] = [await codeDigests(), await digestCode(read)];
  return Object.keys(before).filter((name) => before[name] !== after[name]);
}

it.each([
  ['ucum.ts', 'LONGEST = 256', 'LONGEST = 255', ['isUcum']],
  ['single-precision.ts', 'FRACTION_BITS = 23', 'FRACTION_BITS = 52', ['boundInputs', 'limitProbes']],
  ['evidence.ts', "without(receipt, 'evidence')", "without(receipt, 'output')", ['linkDigest', 'verifyBundle']],
  ['package.json', '"canonicalize": "', '"canonicalize": "1', expect.arrayContaining(['digest', 'inputDigest'])],
  ['ucum.ts', 'const LONGEST = 256', '// A remark.\nconst LONGEST: number =\n256', []],
])('in %s, %s as %j changes the code of %j', async (file, from, to, names) => {
  expect(await changedBy(file, from, to)).toEqual(names);
});

it("a function's code counts in the meaning of the tests that call it, directly or in a procedure", async () => {
  const { tests, procedures } = await compileSuite();
  const code = await codeDigests();
  const moved = (name) =>
    tests
      .filter(
        ({ node }) => withCode('', node, procedures, code) !== withCode('', node, procedures, { ...code, [name]: '' }),
      )
      .map(({ id }) => id);
  expect(moved('isUcum')).toContain('CAP-021');
  expect(moved('classDifferences')).toEqual(expect.arrayContaining(['CAP-016', 'CAP-046']));
  expect(moved('classDifferences')).not.toContain('CAP-021');
});

it('no packaged spec leaves its verdict to code', () => {
  const judging = /\$(drift|limitFaults|verifyBundle)\b|kind_accepted/;
  const files = readdirSync('specs', { recursive: true }).filter((file) => file.endsWith('.yaml'));
  expect(files.filter((file) => judging.test(readFileSync(join('specs', file), 'utf8')))).toEqual([]);
});
