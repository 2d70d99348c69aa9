import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import type { Suite, TestPlan } from '../interpreter/compile/plan.js';
import { readJsonFile, readTextFile, UsageError } from '../schemas/input-file.js';
import { asObject, asText, compareText, isObject, type Json, type JsonObject } from '../schemas/json.js';

export const REASONS_FILE = 'unchecked.json';
export const CLAUSES_FILE = 'clauses.json';

/** How much of a rule the tests that cite it check, all together. */
export type Judgement = 'whole' | { left: string; why: string };

/** What the authors of a suite say of each rule: why it has no test, or how much of it is tested. */
export type RuleNotes = { reasons: JsonObject; judgements: Record<string, Judgement> };

function readNotes(file: string): JsonObject {
  if (!existsSync(file)) return {};
  const notes = readJsonFile(file);
  if (!isObject(notes)) throw new UsageError(`${file} must be an object, with the ids of rules as its keys`);
  return notes;
}

function isJudgement(value: Json | undefined): value is Judgement {
  const { left, why, ...rest } = asObject(value);
  return value === 'whole' || (Object.keys(rest).length === 0 && [left, why].every((text) => asText(text)?.trim()));
}

function readJudgements(file: string): RuleNotes['judgements'] {
  const entries = Object.entries(readNotes(file)).map(([id, judgement]) => {
    if (isJudgement(judgement)) return [id, judgement] as const;
    throw new UsageError(`${id} in ${file} must be "whole", or {"left": "the clause", "why": "the reason"}`);
  });
  // JSON is YAML too, and read as such a rule that is judged twice is noticed.
  const repeat =
    entries.length > 0 && parseDocument(readTextFile(file)).errors.find(({ code }) => code === 'DUPLICATE_KEY');
  if (repeat) throw new UsageError(`line ${repeat.linePos?.[0].line} of ${file} judges a rule a second time; keep one`);
  return Object.fromEntries(entries);
}

export function readRuleNotes(root: string): RuleNotes {
  return { reasons: readNotes(join(root, REASONS_FILE)), judgements: readJudgements(join(root, CLAUSES_FILE)) };
}

/** With a step that always records `untested`, as a scaffold has, a test can never pass. */
export function isUnwritten({ node }: TestPlan): boolean {
  return node
    .at('steps')
    .items()
    .some((step) => step.at('untested').exists && !step.at('when').exists);
}

function citedRules({ tests }: Suite): Set<string> {
  return new Set(tests.flatMap((test) => (isUnwritten(test) ? [] : test.requirements)));
}

/** The notes that no longer hold, and the text of each file without them. */
export function staleNotes(suite: Suite): { changes: string[]; files: Map<string, string> } {
  const { reasons, judgements } = readRuleNotes(suite.root);
  const cited = citedRules(suite);
  const changes: string[] = [];
  const files = new Map<string, string>();
  function prune(name: string, notes: JsonObject, isStale: (id: string) => boolean, because: string): void {
    const stale = Object.keys(notes).filter(isStale);
    if (stale.length === 0) return;
    changes.push(...stale.map((id) => `stale ${id} in ${name}: ${because}`));
    const kept = Object.entries(notes).filter(([id]) => !isStale(id));
    const lines = kept.map(([id, note]) => `  ${JSON.stringify(id)}: ${JSON.stringify(note)}`);
    files.set(join(suite.root, name), `{\n${lines.join(',\n')}\n}\n`);
  }
  prune(REASONS_FILE, reasons, (id) => cited.has(id), 'it has a test');
  const isUncited = (id: string): boolean => !suite.tests.some(({ requirements }) => requirements.includes(id));
  prune(CLAUSES_FILE, judgements, isUncited, 'no test cites it');
  return { changes, files };
}

/** The cited rules that are not judged. A suite without the file judges none, and is not asked to. */
export function unjudgedRules(suite: Suite): string[] {
  const file = join(suite.root, CLAUSES_FILE);
  if (!existsSync(file)) return [];
  const judgements = readJudgements(file);
  return [...citedRules(suite)].filter((id) => !Object.hasOwn(judgements, id)).sort(compareText);
}
