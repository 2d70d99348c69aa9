import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { areaOf, type Disposition, dispositionOf, levelsOf, profilesOf } from '../catalogue/coverage.js';
import type { Requirement } from '../catalogue/requirements.js';
import type { Suite, TestPlan } from '../interpreter/compile/plan.js';
import { readJsonFile } from '../schemas/input-file.js';
import { asObject, asText, compareText } from '../schemas/json.js';

export const INVENTORY_FILE = 'applicability.json';
const REASONS_FILE = 'unchecked.json';

export type InventoryEntry = {
  id: string;
  doc: string;
  line: number | null;
  text: string;
  area: string;
  profiles: string[];
  levels: string[];
  disposition: Disposition;
  checks: string[];
  extended_disposition: Disposition;
  extended_checks: string[];
  basis: string;
};

export type Counts = Record<Disposition | 'total', number>;
export type Inventory = { counts: Counts; extended_counts: Counts; requirements: Record<string, InventoryEntry> };

/** In the order in which they are tried. */
export const DISPOSITIONS: Record<Disposition, string> = {
  executable: 'A test cites it.',
  editorial: 'It governs the standard itself, not an endpoint.',
  report_process: 'It governs how suites and reports are made, not an endpoint.',
  level_not_claimed: 'It belongs to CL5, which this suite does not award.',
  out_of_profile: 'It binds a host, a registry or an adapter package, not a running endpoint.',
  not_verified: 'No test checks it.',
};

function countsOf(dispositions: readonly Disposition[]): Counts {
  const each = Object.keys(DISPOSITIONS).map((kind) => [kind, dispositions.filter((other) => other === kind).length]);
  return { total: dispositions.length, ...Object.fromEntries(each) };
}

function entryOf(
  { id, doc, line, gist }: Requirement,
  tests: readonly TestPlan[],
  reason: string | undefined,
): InventoryEntry {
  const citing = tests.filter((test) => test.requirements.includes(id)).sort((a, b) => compareText(a.id, b.id));
  const [checks = [], extended_checks = []] = [false, true].map((extended) =>
    citing.filter((test) => test.extended === extended).map((test) => test.id),
  );
  const extended_disposition = dispositionOf(id, citing.length > 0 ? [id] : []);
  const named = citing.map((test) => (test.extended ? `${test.id} (extended)` : test.id));
  return {
    ...{ id, doc, line: line ?? null, text: gist, area: areaOf(id), profiles: profilesOf(id), levels: levelsOf(id) },
    ...{ disposition: dispositionOf(id, checks.length > 0 ? [id] : []), checks, extended_disposition, extended_checks },
    basis: named.length > 0 ? `Checked by ${named.join(', ')}.` : (reason ?? DISPOSITIONS[extended_disposition]),
  };
}

/** `unchecked.json` in the spec folder says, by id, why a requirement has no test. */
export function buildInventory({ root, tests }: Suite, requirements: readonly Requirement[]): Inventory {
  const file = join(root, REASONS_FILE);
  const reasons = asObject(existsSync(file) ? readJsonFile(file) : {});
  const entries = requirements.map((requirement) => entryOf(requirement, tests, asText(reasons[requirement.id])));
  return {
    counts: countsOf(entries.map((entry) => entry.disposition)),
    extended_counts: countsOf(entries.map((entry) => entry.extended_disposition)),
    requirements: Object.fromEntries(entries.map((entry) => [entry.id, entry])),
  };
}
