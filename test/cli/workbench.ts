import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { callCommand } from '../support/call-command.js';
import { readJson, scratch } from '../support/command.js';

/** The released suite without its extended tests, which would make each command several times as slow. */
function copyStandard(folder) {
  cpSync('specs', folder, { recursive: true, filter: (path) => path !== join('specs', 'extended') });
  const write = (name, data) => writeFileSync(join(folder, name), JSON.stringify(data, null, 2));
  const [lock, traceability] = [readJson('specs/lock.json'), readJson('specs/traceability.json')];
  const tests = lock.tests.filter(({ extended }) => !extended);
  write('lock.json', { ...lock, tests });
  const traced = Object.fromEntries(tests.map(({ id }) => [id, traceability.tests[id]]));
  write('traceability.json', { ...traceability, tests: traced });
}

/** A folder with a copy of the standard specs, and the means to edit it and run the command there. */
export function workbench(copies = ['specs']) {
  const cwd = scratch();
  for (const name of copies) copyStandard(join(cwd, name));
  const at = (path) => join(cwd, path);
  const read = (path) => readFileSync(at(path), 'utf8');
  function edit(path, from, to) {
    expect(read(path)).toMatch(from);
    writeFileSync(
      at(path),
      read(path).replace(from, () => to),
    );
  }
  const run = (...args) => callCommand(args, { cwd });
  return { cwd, at, read, edit, run, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}
