import { relative } from 'node:path';
import { allRules, requirementOf, spelledAsId } from '../../catalogue/requirements.js';
import { buildInventory, extentOf, type InventoryEntry } from '../../generators/inventory.js';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { requirementsBeside } from '../../interpreter/compile/requirement-list.js';
import { type Explanation, explainTest } from '../../interpreter/review/explain.js';
import type { Line } from '../../interpreter/review/outline.js';
import { UsageError } from '../../schemas/input-file.js';
import { suggest } from '../../schemas/suggest.js';
import { EXIT } from '../exit-codes.js';
import { printJson, sayLines, stdout } from '../terminal.js';

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
}

function indented(lines: readonly Line[]): string[] {
  return lines.flatMap(({ says, condition, parts }) => [
    `- ${says}`,
    ...(condition ? [`    ${condition}`] : []),
    ...indented(parts).map((line) => `  ${line}`),
  ]);
}

function testLines(test: Explanation, file: string): string[] {
  const { id, name, level, group, extended, spec_ref, requirements, after, needs, values, catches, unprovable } = test;
  const cited = requirements.map((cited) => `${cited}  ${requirementOf(cited)?.gist ?? ''}`);
  return [
    `${id}  ${name}`,
    `${level}, group ${group}${extended ? ', run with --extended' : ''}; ${relative('.', file)}`,
    ...section('It checks', cited.length > 0 ? cited : [spec_ref]),
    ...section('When it is required', [test.required_when]),
    ...section('What it sends', [test.may_send]),
    ...section('It runs after', after === 'all' ? ['all other tests'] : after),
    ...section('It skips for want of', needs),
    ...section(
      'It names',
      Object.entries(values).map(([key, value]) => `$${key} = ${value}`),
    ),
    ...section('What it does, and what must hold', indented(test.steps)),
    ...section(
      'What `prove` shows it to catch',
      catches.flatMap(({ name: wrong, subject, fails }) => [`- ${wrong}`, `    on ${subject}, it fails: ${fails}`]),
    ),
    ...section('Why it cannot be proven', unprovable ? [unprovable] : []),
  ];
}

function requirementLines(entry: InventoryEntry): string[] {
  const { id, text, doc, basis } = entry;
  return [
    `${id}  ${text}`,
    `  That is a gist; the text that binds is in ${doc} of the standard.`,
    `  ${basis} ${extentOf(entry)}`.trimEnd(),
  ];
}

export async function explain(given: string, paths: string[], { json }: { json?: boolean }): Promise<number> {
  const id = spelledAsId(given);
  const suite = await compileSuite(paths);
  const list = requirementsBeside(suite.root);
  const plans = suite.tests.filter((test) => test.id === id || test.requirements.includes(id));
  const inventory = buildInventory(suite, list);
  const requirement = inventory.requirements[id] ?? inventory.further_requirements[id];
  if (plans.length === 0 && !requirement) {
    const hint = suggest(
      id,
      [...suite.tests, ...allRules(list)].map((known) => known.id),
    );
    throw new UsageError(`${given} is neither a test nor a requirement; ${hint ?? 'mhs-run list names the tests'}`);
  }
  const tests = plans.map((plan) => explainTest(plan, suite.procedures));
  if (json) printJson({ id, ...tests.find((test) => test.id === id), requirement, tests });
  else {
    const blocks = tests.map((test, index) => testLines(test, plans[index]?.node.source.file ?? ''));
    const isItsOwnTest = tests.length === 1 && tests[0]?.id === id;
    if (requirement && !isItsOwnTest) blocks.unshift(requirementLines(requirement));
    sayLines(
      stdout,
      blocks.flatMap((lines, index) => (index > 0 ? ['', '', ...lines] : lines)),
    );
  }
  return EXIT.ok;
}
