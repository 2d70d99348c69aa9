import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allRules, REQUIREMENT_LIST, type RequirementList, requirementOf } from '../../catalogue/requirements.js';
import { readJsonFile, UsageError } from '../../schemas/input-file.js';
import { asObject, jsonEquals } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { type Fault, faultAt } from './fault.js';
import type { Node } from './node.js';

export function requirementsFile(root: string): string {
  return join(root, '..', 'catalogue', 'requirements.json');
}

/** The package's requirements, unless `generate --spec-dir` has left a newer list beside this spec folder. */
export function requirementsBeside(root: string): RequirementList {
  const file = requirementsFile(root);
  if (!existsSync(file)) return REQUIREMENT_LIST;
  const list = { further: REQUIREMENT_LIST.further, ...asObject(readJsonFile(file)) } as Record<string, unknown>;
  const isEntry = (entry: unknown): boolean =>
    ['id', 'doc', 'gist'].every((key) => typeof asObject(entry)[key] === 'string');
  if ([list.requirements, list.core, list.further].every((entries) => Array.isArray(entries) && entries.every(isEntry)))
    return list as RequirementList;
  throw new UsageError(`${file} must list "requirements" and "core", each entry with an id, a doc and a gist`);
}

const LONGEST_SPEC_REF = 200;

/** The entries of every traceability.json in play. */
export class Traceability {
  readonly faults: Fault[] = [];
  private readonly tests = new Map<string, Node>();
  private readonly sections = new Map<string, Node>();

  constructor(private readonly root: string) {}

  private unknownRequirement(node: Node): Fault[] {
    const id = node.text;
    if (id === undefined || requirementOf(id) || requirementOf(id, requirementsBeside(this.root))) return [];
    const known = allRules().map((rule) => rule.id);
    const suggestion = suggest(id, known) ?? 'specs/applicability.json lists them all';
    return [faultAt(node, 'unknown-requirement', `the standard has no requirement ${id}`, suggestion)];
  }

  add(file: Node): void {
    for (const key of ['tests', 'sections'] as const) {
      for (const node of file.at(key).members()) {
        const earlier = this[key].get(node.name);
        const message = `${node.name} is also listed in ${earlier?.source.file}`;
        if (earlier) this.faults.push(faultAt(node.keyNode, 'duplicate-id', message, 'keep one entry'));
        this[key].set(node.name, node);
      }
    }
  }

  /** What the test's `spec_ref` must be: its requirements, or else the section that it cites. */
  of(id: string): { requirements: string[]; specRef: string[] } | undefined {
    if (!this.tests.has(id) && !this.sections.has(id)) return undefined;
    const [requirements, section] = [this.tests.get(id)?.texts ?? [], this.sections.get(id)?.text];
    return { requirements, specRef: requirements.length === 0 && section ? [section] : requirements };
  }

  faultsOf(test: Node): Fault[] {
    const id = test.at('id').text ?? '';
    const cited = test.at('spec_ref');
    const traced = this.of(id);
    const named = [...(this.sections.has(id) ? [] : cited.items()), ...(this.tests.get(id)?.items() ?? [])];
    const faults = named.flatMap((node) => this.unknownRequirement(node));
    if (!traced) {
      const suggestion = `add ${JSON.stringify(id)}: ${JSON.stringify(cited.texts)} to its "tests"`;
      faults.push(faultAt(test.at('id'), 'untraced-test', `${id} is missing from traceability.json`, suggestion));
    } else if (cited.exists && !jsonEquals(cited.texts.toSorted(), traced.specRef.toSorted())) {
      const message = `spec_ref differs from traceability.json, which gives ${traced.specRef.join(', ') || 'nothing'}`;
      faults.push(faultAt(cited, 'trace-mismatch', message, 'make the two agree'));
    } else if (traced.specRef.join(', ').length > LONGEST_SPEC_REF) {
      const message = `a report holds at most ${LONGEST_SPEC_REF} characters of spec_ref`;
      faults.push(faultAt(cited, 'bad-value', message, 'split the test'));
    }
    return faults;
  }

  orphans(ids: ReadonlySet<string>): Fault[] {
    return [...new Map([...this.sections, ...this.tests])].flatMap(([id, node]) => {
      if (ids.has(id)) return [];
      const message = `traceability.json lists ${id}, but no spec has that id`;
      return faultAt(node.keyNode, 'orphaned-trace', message, 'restore the spec, or remove this entry');
    });
  }
}
