import { areaOf } from '../catalogue/coverage.js';
import { allRules, type Requirement, type RequirementList } from '../catalogue/requirements.js';
import type { TestPlan } from '../interpreter/compile/plan.js';
import { compareText } from '../schemas/json.js';
import { type RuleText, readRuleTexts } from './rule-texts.js';

const NO_GIST = 'No gist has been written yet';

type Duplicate = Pick<RuleText, 'id' | 'doc' | 'line'>;
export type Scan = { list: RequirementList; changes: string[]; duplicates: Duplicate[] };

function changesBetween(
  before: readonly Requirement[],
  after: readonly Requirement[],
  tests: readonly TestPlan[],
): string[] {
  const was = new Map(before.map((rule) => [rule.id, rule]));
  const ids = new Set(after.map(({ id }) => id));
  const toRead = (id: string): string => {
    const citing = tests.filter((test) => test.requirements.includes(id)).map((test) => test.id);
    return citing.length > 0 ? `read again ${citing.sort(compareText).join(', ')}` : 'no test cites it';
  };
  return [
    ...after.filter(({ id }) => !was.has(id)).map(({ id, doc }) => `added ${id} (${doc})`),
    ...before.filter(({ id }) => !ids.has(id)).map(({ id, doc }) => `removed ${id} (${doc})`),
    ...after
      .filter(({ id, doc }) => (was.get(id)?.doc ?? doc) !== doc)
      .map(({ id, doc }) => `moved ${id} from ${was.get(id)?.doc} to ${doc}`),
    ...after
      .filter(({ id, digest }) => (was.get(id)?.digest ?? digest) !== digest)
      .map(({ id, doc, line }) => `reworded ${id} (${doc}:${line}): ${toRead(id)}`),
  ];
}

/** Reads the rules from the standard's Markdown. Known ids keep our gists; none of its text is taken. */
export function scanStandard(folder: string, known: RequirementList, tests: readonly TestPlan[]): Scan {
  const labels = new Map(allRules(known).map((rule) => [rule.id, rule]));
  const texts = readRuleTexts(folder);
  const list: RequirementList = { about: known.about, requirements: [], core: [], further: [] };
  const seen = new Set<string>();
  const duplicates: Duplicate[] = [];
  for (const { id, doc, line, digest, counted } of texts) {
    const { observable, gist = NO_GIST } = labels.get(id) ?? {};
    const part = areaOf(id) === 'CORE' ? list.core : counted ? list.requirements : list.further;
    if (seen.has(id)) duplicates.push({ id, doc, line });
    else part.push({ id, doc, line, digest, observable, gist });
    seen.add(id);
  }
  // The numbered chapters may be given without the documents that hold no counted rule.
  const docs = new Set([...texts, ...known.requirements].map(({ doc }) => doc));
  const isUnread = ({ id, doc }: Requirement): boolean => !docs.has(doc) && !seen.has(id);
  list.core.push(...known.core.filter(isUnread));
  list.further.push(...known.further.filter(isUnread));
  for (const part of [list.requirements, list.core, list.further]) part.sort((a, b) => compareText(a.id, b.id));
  const unread = new Set(allRules(list).flatMap((rule) => (isUnread(rule) ? [rule.doc] : [])));
  const changes = [
    ...changesBetween(allRules(known), allRules(list), tests),
    ...duplicates.map(({ id, doc, line }) => `duplicate ${id} is defined again at ${doc}:${line}`),
    ...[...unread].map((doc) => `note: there is no ${doc}, so its rules were not compared`),
  ];
  return { list, changes, duplicates };
}
