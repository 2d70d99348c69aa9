import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';

const MAY_IMPORT = {
  schemas: [],
  catalogue: ['schemas'],
  reports: ['catalogue', 'schemas'],
  interpreter: ['reports', 'catalogue', 'schemas'],
  generators: ['interpreter', 'catalogue', 'schemas'],
  reference: ['catalogue', 'schemas'],
  cli: ['generators', 'reference', 'interpreter', 'reports', 'catalogue', 'schemas'],
};

function sourcesOf(layer) {
  const files = readdirSync(layer, { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.map((file) => ({ file: join(layer, file), text: readFileSync(join(layer, file), 'utf8') }));
}

it.each(Object.entries(MAY_IMPORT))('%s imports only %j', (layer, allowed) => {
  const imports = sourcesOf(layer).flatMap(({ file, text }) =>
    [...text.matchAll(/(?:from |import[ (])'(\.[^']+)'/g)].map(([, path]) => ({
      file,
      from: join(dirname(file), path).split(sep)[0],
    })),
  );
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ from }) => from !== layer && !allowed.includes(from))).toEqual([]);
});

it.each(Object.keys(MAY_IMPORT))('%s names no test by its id in a string of its own', (layer) => {
  const named = sourcesOf(layer).filter(({ text }) => /['"`][A-Z]+-\d{3}['"`]/.test(text));
  expect(named.map(({ file }) => file)).toEqual([]);
});

it.each(['endpoint', 'frame', 'steps'])('interpreter/%s imports nothing of the run that uses it', (folder) => {
  const importing = sourcesOf(join('interpreter', folder)).filter(({ text }) => text.includes('../run/'));
  expect(importing.map(({ file }) => file)).toEqual([]);
});
