import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readJson, scratch } from '../support/command.js';
import { PAGES, runPage } from './run-page.js';

it.each(PAGES)('%s does what it shows', async (page) => {
  const cwd = scratch();
  const { files, bin } = readJson('package.json');
  const installed = join(cwd, 'node_modules/mhs-run');
  for (const path of ['package.json', ...files.map((pattern) => pattern.replace(/\/\*.*/, ''))]) {
    cpSync(path, join(installed, path), { recursive: true });
  }
  mkdirSync(join(cwd, 'node_modules/.bin'));
  symlinkSync(join(installed, bin['mhs-run']), join(cwd, 'node_modules/.bin/mhs-run'));
  expect(await runPage(page, cwd)).toBeGreaterThanOrEqual(3);
});

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```/gms, '');

function anchorsOf(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, text]) => text.toLowerCase());
  return new Set(headings.map((text) => text.replace(/[^\w -]/g, '').replaceAll(' ', '-')));
}

it('every link of the manual leads to a file and its heading, and the README to every page', () => {
  const pages = [
    'README.md',
    'CONTRIBUTING.md',
    'CHANGELOG.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const links = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/(?<!\\)\]\((?!https:)([\w./-]*)(?:#([\w-]+))?\)/g)].map(([, target, anchor]) => ({
      page,
      file: target ? join(dirname(page), target) : page,
      anchor,
    })),
  );
  const anchors = new Map(pages.map((page) => [page, anchorsOf(page)]));
  const broken = links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchors.get(file).has(anchor)));
  expect(broken).toEqual([]);
  const inReadme = links.filter(({ page }) => page === 'README.md').map(({ file }) => file);
  expect(pages.filter((page) => !inReadme.includes(page))).toEqual(['README.md']);
});

it("the README's counts of checked rules are the inventory's", () => {
  const { rules, cited, whole, in_part } = readJson('specs/applicability.json').clause_counts;
  expect(/tests cite\s[^.]*in\spart/.exec(readFileSync('README.md', 'utf8'))?.[0].replace(/\s+/g, ' ')).toBe(
    `tests cite ${cited} of the ${rules} numbered rules, the core's among them, and check ${whole} whole and ${in_part} in part`,
  );
});
