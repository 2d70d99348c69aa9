import type { Suite } from '../interpreter/compile/plan.js';
import { explainProcedures, explainTest } from '../interpreter/review/explain.js';
import { compareText } from '../schemas/json.js';
import { LEVEL_NAMES, LEVELS } from '../schemas/result.js';
import { clauseCountsOf, DISPOSITIONS, extentOf, type Inventory } from './inventory.js';
import { languageView } from './language-view.js';
import { renderTemplate } from './template.js';

type Described = { name: string; description: string };

/** The command line as the docs show it; `cli/` supplies it. */
export type CommandLineView = { commands: (Described & { usage: string; options: Described[] })[]; exits: Described[] };

function testsView({ tests, procedures }: Suite): object {
  const explained = tests.toSorted((a, b) => compareText(a.id, b.id)).map((test) => explainTest(test, procedures));
  const sections = [false, true].flatMap((extended) =>
    LEVELS.map((level) => ({
      heading: `${extended ? 'Extended tests: ' : ''}${level} ${LEVEL_NAMES[level]}`,
      tests: explained.filter((test) => test.level === level && test.extended === extended),
    })),
  );
  return { sections: sections.filter((section) => section.tests.length > 0) };
}

function requirementsView(inventory: Inventory): object {
  const { counts, extended_counts, clause_counts } = inventory;
  const [counted, further] = [Object.values(inventory.requirements), Object.values(inventory.further_requirements)];
  const entries = [...counted, ...further].sort((a, b) => compareText(a.id, b.id));
  const parts = {
    "Counted by the standard's inventory": counted,
    'Of the core': further.filter(({ area }) => area === 'CORE'),
    'Of the driver profile, and lettered': further.filter(({ area }) => area !== 'CORE'),
  };
  const link = (id: string): string => `[${id}](tests.md#${id.toLowerCase()})`;
  const rows = entries.map((entry) => ({
    ...entry,
    extent: extentOf(entry),
    links: [...entry.checks.map(link), ...entry.extended_checks.map((id) => `${link(id)} (extended)`)].join(', '),
  }));
  return {
    all: clause_counts,
    parts: Object.entries(parts).map(([name, part]) => ({ name, ...clauseCountsOf(part) })),
    unread: [...new Set(entries.filter(({ text_digest }) => !text_digest).map(({ doc }) => doc))].sort().join(', '),
    total: counts.normative_ids,
    kinds: (Object.keys(DISPOSITIONS) as (keyof typeof DISPOSITIONS)[]).map((kind) => ({
      kind,
      meaning: DISPOSITIONS[kind],
      standard: counts[kind],
      extended: extended_counts[kind],
    })),
    areas: [...new Set(entries.map(({ area }) => area))].map((area) => ({
      area,
      rows: rows.filter((row) => row.area === area),
    })),
  };
}

/** The generated pages of `docs/`, by name. */
export function renderDocs(suite: Suite, inventory: Inventory, commandLine: CommandLineView): Record<string, string> {
  const views = {
    tests: testsView(suite),
    procedures: {
      procedures: explainProcedures(suite).map((one) => ({ ...one, uses: one.used_by.length, gives: one.gives ?? '' })),
    },
    requirements: requirementsView(inventory),
    primitives: languageView(),
    commands: commandLine,
  };
  return Object.fromEntries(Object.entries(views).map(([name, view]) => [name, renderTemplate(`${name}.md`, view)]));
}
