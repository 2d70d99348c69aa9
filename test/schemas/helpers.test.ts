import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Busy, isBridgeSignal } from '../../schemas/bridge.js';
import { compareText, jsonEquals, nestsDeeperThan } from '../../schemas/json.js';
import { PACKAGE_VERSION, packageFile } from '../../schemas/package-file.js';
import { suggest } from '../../schemas/suggest.js';
import { formatPath, parsePath, pathOfPointer, valueAt, withValueAt } from '../../schemas/value-path.js';
import { isHardware } from '../../schemas/wire.js';

it.each([
  [{ a: 1, b: [2] }, { b: [2], a: 1 }, true],
  [{ a: undefined }, {}, true],
  [{ a: null }, {}, false],
  [[1, 2], [2, 1], false],
  [[], {}, false],
  [1, '1', false],
  [1, true, false],
])('jsonEquals(%j, %j) is %s, either way round', (left, right, equal) => {
  expect([jsonEquals(left, right), jsonEquals(right, left)]).toEqual([equal, equal]);
});

it('measures nesting and orders text by code unit', () => {
  expect([nestsDeeperThan([{ a: 1 }], 2), nestsDeeperThan([{ a: [] }], 2)]).toEqual([false, true]);
  expect(['b', 'a', 'B'].sort(compareText)).toEqual(['B', 'a', 'b']);
});

it.each([
  ['a.b[1].c', ['a', 'b', 1, 'c']],
  ["limits['cap.world.step.v1'].max", ['limits', 'cap.world.step.v1', 'max']],
  ['[0][1]', [0, 1]],
])('reads and writes the path %s', (text, path) => {
  expect([parsePath(text), formatPath(path)]).toEqual([path, text]);
});

it.each(['', 'a..b', 'a[', 'a[x]', 'a[0]b'])('refuses the path %j', (text) => expect(parsePath(text)).toBeUndefined());

it('tells an index from a name in a JSON Pointer', () => {
  expect(pathOfPointer({ 0: [{}] }, '/0/0/a~1b~01')).toEqual(['0', 0, 'a/b~1']);
});

it('reads own members only, and edits a copy', () => {
  const root = { a: [1, 2] };
  expect([valueAt(root, ['a', 1]), valueAt(root, ['constructor'])]).toEqual([2, undefined]);
  expect(withValueAt(root, ['b', 'c'], 3)).toEqual({ a: [1, 2], b: { c: 3 } });
  expect(withValueAt(root, ['a', 0], undefined)).toEqual({ a: [2] });
  expect(root).toEqual({ a: [1, 2] });
});

it('suggests a near word, else lists a few choices', () => {
  expect(suggest('STEPS', ['stops', 'steps'])).toBe('did you mean steps?');
  expect(suggest('banana', ['id', 'level'])).toBe('choose from id, level');
  expect(suggest('banana', [])).toBeUndefined();
});

it('takes any mode but simulated and replay for hardware', () => {
  const modes = ['simulated', 'replay', 'hybrid', 'Simulated', undefined];
  expect(modes.map((mode) => isHardware({ mode }))).toEqual([false, false, true, true, true]);
});

it("knows a driver's signal from another copy of the package", () => {
  const foreign = Object.assign(new Error('busy'), { [Symbol.for('mhs-run.bridge-signal')]: true });
  expect([new Busy(), foreign, new Error('bug')].map(isBridgeSignal)).toEqual([true, true, false]);
});

it("finds the package's files and version", () => {
  expect(existsSync(packageFile('schemas', 'manifest.schema.json'))).toBe(true);
  expect(PACKAGE_VERSION).toMatch(/^\d+\.\d+\.\d+/);
});
