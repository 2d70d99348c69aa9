import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { mhsRun, scratch } from '../support/command.js';

/** A folder with a copy of the specs, and the means to edit it and run the command there. */
export function workbench(copies = ['specs']) {
  const cwd = scratch();
  for (const name of copies) cpSync('specs', join(cwd, name), { recursive: true });
  const at = (path) => join(cwd, path);
  const read = (path) => readFileSync(at(path), 'utf8');
  function edit(path, from, to) {
    expect(read(path)).toMatch(from);
    writeFileSync(
      at(path),
      read(path).replace(from, () => to),
    );
  }
  const run = (...args) => mhsRun(args, { cwd });
  return { cwd, at, read, edit, run, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}
