import { areaOf, type Disposition, dispositionOf, levelsOf, profilesOf } from '../catalogue/coverage.js';
import type { Requirement, RequirementList } from '../catalogue/requirements.js';
import type { Suite, TestPlan } from '../interpreter/compile/plan.js';
import { asText, compareText } from '../schemas/json.js';
import { isUnwritten, type Judgement, type RuleNotes, readRuleNotes } from './rule-notes.js';

export const INVENTORY_FILE = 'applicability.json';

/** `coverage` is null for a rule that has no test, or no judgement. */
type Clauses = { coverage: 'whole' | 'in part' | null; left?: string; why?: string };

export type InventoryEntry = Clauses & {
  id: string;
  doc: string;
  line: number | null;
  text: string;
  text_digest: string | null;
  area: string;
  profiles: string[];
  levels: string[];
  disposition: Disposition;
  checks: string[];
  extended_disposition: Disposition;
  extended_checks: string[];
  basis: string;
};

export type Counts = Record<Disposition | 'normative_ids', number>;
export type ClauseCounts = Record<'rules' | 'cited' | 'whole' | 'in_part' | 'not_judged', number>;
export type Inventory = {
  counts: Counts;
  extended_counts: Counts;
  clause_counts: ClauseCounts;
  requirements: Record<string, InventoryEntry>;
  /** The rules that the standard's own inventory leaves out. */
  further_requirements: Record<string, InventoryEntry>;
};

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
  return { normative_ids: dispositions.length, ...Object.fromEntries(each) };
}

export function clauseCountsOf(entries: readonly InventoryEntry[]): ClauseCounts {
  const cited = entries.filter((entry) => entry.extended_disposition === 'executable');
  const those = (coverage: Clauses['coverage']): number => cited.filter((entry) => entry.coverage === coverage).length;
  return {
    rules: entries.length,
    cited: cited.length,
    whole: those('whole'),
    in_part: those('in part'),
    not_judged: those(null),
  };
}

function clausesOf(judgement: Judgement | undefined): Clauses {
  return typeof judgement === 'object' ? { coverage: 'in part', ...judgement } : { coverage: judgement ?? null };
}

/** How much of a rule its tests check, in words; nothing for a rule that has none. */
export function extentOf({ extended_disposition, coverage, left, why }: InventoryEntry): string {
  if (extended_disposition !== 'executable') return '';
  if (coverage === null) return 'Not judged.';
  const sentence = (text = ''): string => text.trim().replace(/\.?$/, '.');
  return coverage === 'whole' ? 'Whole.' : `In part. Left: ${sentence(left)} Why: ${sentence(why)}`;
}

function entryOf(
  { id, doc, line, digest, gist }: Requirement,
  tests: readonly TestPlan[],
  { reasons, judgements }: RuleNotes,
): InventoryEntry {
  const all = tests.filter((test) => test.requirements.includes(id)).sort((a, b) => compareText(a.id, b.id));
  const citing = all.filter((test) => !isUnwritten(test));
  const unwritten = all[0] && `${all[0].id} cites it, but is not written yet.`;
  const [checks = [], extended_checks = []] = [false, true].map((extended) =>
    citing.filter((test) => test.extended === extended).map((test) => test.id),
  );
  const isCited = citing.length > 0;
  const extended_disposition = dispositionOf(id, isCited ? [id] : []);
  const named = citing.map((test) => (test.extended ? `${test.id} (extended)` : test.id));
  return {
    ...{ id, doc: `MHS/spec/${doc}`, line: line ?? null, text: gist, text_digest: digest ?? null },
    ...{ area: areaOf(id), profiles: profilesOf(id), levels: levelsOf(id) },
    ...{ disposition: dispositionOf(id, checks.length > 0 ? [id] : []), checks, extended_disposition, extended_checks },
    basis: isCited
      ? `Checked by ${named.join(', ')}.`
      : (unwritten ?? asText(reasons[id]) ?? DISPOSITIONS[extended_disposition]),
    ...clausesOf(isCited ? judgements[id] : undefined),
  };
}

export function buildInventory({ root, tests }: Suite, { requirements, core, further }: RequirementList): Inventory {
  const notes = readRuleNotes(root);
  const [counted = [], others = []] = [requirements, [...core, ...further]].map((rules) =>
    rules.map((rule) => entryOf(rule, tests, notes)),
  );
  const byId = (entries: InventoryEntry[]): Inventory['requirements'] =>
    Object.fromEntries(entries.map((entry) => [entry.id, entry]));
  return {
    counts: countsOf(counted.map((entry) => entry.disposition)),
    extended_counts: countsOf(counted.map((entry) => entry.extended_disposition)),
    clause_counts: clauseCountsOf([...counted, ...others]),
    requirements: byId(counted),
    further_requirements: byId(others),
  };
}
