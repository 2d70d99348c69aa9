import { relative } from 'node:path';
import { allRules, requirementOf, spelledAsId } from '../../catalogue/requirements.js';
import { buildInventory, extentOf, type InventoryEntry } from '../../generators/inventory.js';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import type { Suite } from '../../interpreter/compile/plan.js';
import { requirementsBeside } from '../../interpreter/compile/traceability.js';
import {
  type Explanation,
  explainProcedures,
  explainTest,
  lead,
  listed,
  type ProcedureExplanation,
} from '../../interpreter/review/explain.js';
import type { Line } from '../../interpreter/review/outline.js';
import { UsageError } from '../../schemas/input-file.js';
import { suggest } from '../../schemas/suggest.js';
import type { Sends } from '../../schemas/wire.js';
import { EXIT } from '../exit-codes.js';
import { printJson, sayLines, stdout } from '../terminal.js';

type ExplainFlags = { json?: boolean; full?: boolean };

const ON_HARDWARE = 'under --read-only, or on hardware without consent';
const GATE_SKIPS: Record<Sends, string> = {
  nothing: '',
  inert: 'under --read-only',
  refusable: ON_HARDWARE,
  actuation: ON_HARDWARE,
  estop: ON_HARDWARE,
};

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

function testLead(test: Explanation, file: string, others: readonly string[] = []): string[] {
  const { id, name, level, extended, spec_ref, required, required_when, sends } = test;
  const weight = required === 'never' ? `${level}, ${extended ? 'extended' : 'optional'}.` : required_when;
  const head = [`${id}  ${name}`, `${weight} Checks ${spec_ref}; ${relative('.', file)}`];
  return lead([...head, ...listed('See also', others, ', ')], test, GATE_SKIPS[sends]);
}

function procedureLines(explained: ProcedureExplanation, suite: Suite, full = false): string[] {
  const { procedure, name, takes, gives, used_by, needs, steps } = explained;
  const file = relative('.', suite.procedures.get(procedure)?.source.file ?? '');
  const head = [
    `${procedure}  ${name}`,
    `Takes ${takes.join(', ') || 'nothing'}; gives ${gives ?? 'nothing'}; ${file}`,
  ];
  if (!full) return lead([...head, ...listed('Used by', used_by, ', ')], explained, '');
  return [
    ...head,
    ...section('It is used by', used_by.length > 0 ? [used_by.join(', ')] : []),
    ...section('It skips for want of', needs),
    ...section('What it does, and what must hold', indented(steps)),
  ];
}

function testLines(test: Explanation, file: string): string[] {
  const { id, name, level, group, extended, about, spec_ref, requirements, after, needs, values, catches, unprovable } =
    test;
  const cited = requirements.map((cited) => `${cited}  ${requirementOf(cited)?.gist ?? ''}`);
  return [
    `${id}  ${name}`,
    `${level}, group ${group}${about ? `, about the ${about}` : ''}${extended ? `, run with ${about === 'driver' ? '--driver-tests' : '--extended'}` : ''}; ${relative('.', file)}`,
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

export async function explain(given: string, paths: string[], { json, full }: ExplainFlags): Promise<number> {
  const id = spelledAsId(given);
  const suite = await compileSuite(paths);
  const isNamed = (name: string): boolean => name.toUpperCase() === id.toUpperCase();
  const procedure =
    [...suite.procedures.keys()].some(isNamed) && explainProcedures(suite).find((one) => isNamed(one.procedure));
  if (procedure) {
    if (json) printJson(procedure);
    else sayLines(stdout, procedureLines(procedure, suite, full));
    return EXIT.ok;
  }
  const list = requirementsBeside(suite.root);
  const plans = suite.tests
    .filter((test) => test.id === id || test.requirements.includes(id))
    .toSorted((a, b) => Number(a.extended) - Number(b.extended));
  const inventory = buildInventory(suite, list);
  const requirement = inventory.requirements[id] ?? inventory.further_requirements[id];
  if (plans.length === 0 && !requirement) {
    const ids = [...suite.tests, ...allRules(list)].map((known) => known.id);
    const hint = /-\d/.test(id) ? suggest(id, ids) : suggest(given, [...suite.procedures.keys()]);
    throw new UsageError(`${given} is no test, requirement or procedure; ${hint ?? 'mhs-run list names the tests'}`);
  }
  const tests = plans.map((plan) => explainTest(plan, suite.procedures));
  const own = tests.find((test) => test.id === id);
  const fileOf = (test: Explanation): string => plans.find((plan) => plan.id === test.id)?.node.source.file ?? '';
  if (json) printJson({ id, ...own, requirement, tests });
  else if (own && !full) {
    const others = tests.flatMap((test) => (test === own ? [] : test.id));
    sayLines(stdout, testLead(own, fileOf(own), others));
  } else {
    const blocks = tests.map((test) => (full ? testLines : testLead)(test, fileOf(test)));
    if (requirement && !(own && tests.length === 1)) blocks.unshift(requirementLines(requirement));
    sayLines(
      stdout,
      blocks.flatMap((lines, index) => (index > 0 ? ['', '', ...lines] : lines)),
    );
  }
  return EXIT.ok;
}
