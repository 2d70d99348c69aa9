import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { settingsOf } from '../../interpreter/run/options.js';
import { runTests } from '../../interpreter/run/run-tests.js';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { renderDiagnostic } from '../../reports/terminal/diagnostic.js';
import { compileTexts, runTrials, specText } from '../support/interpreter.js';

const folder = (name) => join(import.meta.dirname, name);
const shown = (diagnostics) =>
  diagnostics
    .map((diagnostic) => `[${diagnostic.code}]\n${renderDiagnostic(diagnostic, { colour: false })}\n`)
    .join('');
const conveyor = inProcess(() => referenceSubject('conveyor'));

describe('specs that must not compile', async () => {
  const { diagnostics } = await compileSuite([folder('must-not-compile')]).catch((error) => error);

  it('are all refused at once, each fault with its place and a suggestion', async () => {
    const refused = new Set(diagnostics.map(({ place }) => basename(place.file)));
    expect([...refused].sort()).toEqual(readdirSync(folder('must-not-compile')).sort());
    expect(diagnostics.filter(({ suggestion }) => !suggestion)).toEqual([]);
    await expect(shown(diagnostics)).toMatchFileSnapshot('golden/must-not-compile.txt');
  });
});

it.each(['fail', 'skip', 'pass'])('specs that must %s do, each on a fresh conveyor', async (verdict) => {
  const suite = await compileSuite([folder(`must-${verdict}`)]);
  let output = '';
  for (const test of suite.tests) {
    const [{ entry, failures }] = (await runTests([test], suite.procedures, conveyor, settingsOf({}))).outcomes;
    expect(entry, test.name).toMatchObject({ status: verdict, required: true });
    output += `== ${test.name}: ${entry.detail ?? ''}\n${shown(failures)}`;
  }
  expect(suite.tests).toHaveLength(readdirSync(folder(`must-${verdict}`)).length - 1);
  // Where a packaged procedure has a line is not the language's business.
  const stable = output.replace(/( {2}--> specs\/procedures\/\w+\.yaml).*\n(.*\|.*\n)+/g, '$1\n');
  await expect(stable).toMatchFileSnapshot(`golden/must-${verdict}.txt`);
});

it('a false warning makes a warn', async () => {
  const steps = [{ assert: { advised: { that: '$count($devices) = 2', else: 'warn' } } }];
  expect((await runTrials([['nothing', steps]], conveyor)).verdicts).toEqual(['warn']);
});

describe("a test's meaning", () => {
  const plain = specText(
    'TRY-001',
    'nothing',
    "steps:\n  - { read: $primary, as: r }\nassertions:\n  it holds: $r.resource_id = 'a'\n",
  );
  const meaning = async (text) => (await compileTexts({ 'TRY-001': text })).tests[0].meaning;

  it.each(
    Object.entries({
      'a BOM and CRLF': `\uFEFF${plain.replaceAll('\n', '\r\n')}`,
      'comments and blank lines': `# why\n\n${plain.replace('steps:', '\n# first\nsteps:')}\n\n`,
      'block style': plain.replace('{ read: $primary, as: r }', 'as: r\n    read: "$primary"'),
      'spacing and quotes in an expression': plain.replace(
        "$r.resource_id = 'a'",
        () => '>-\n    $r.resource_id\n    ="a"',
      ),
    }),
  )('is the same with %s', async (_, variant) => {
    expect(await meaning(variant)).toBe(await meaning(plain));
  });

  it.each([
    ["= 'a'", "!= 'a'"],
    ["'a'", "'a '"],
    ['CL2', 'CL3'],
    ['required: true', 'required: false'],
  ])('changes with %s to %s', async (from, to) => {
    expect(await meaning(plain.replace(from, to))).not.toBe(await meaning(plain));
  });
});
