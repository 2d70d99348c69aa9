import { allRules, requirementOf } from '../../catalogue/requirements.js';
import { jsonEquals } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { type Fault, faultAt, faultAtKey } from './fault.js';
import type { Node } from './node.js';
import { requirementsBeside } from './requirement-list.js';

const LONGEST_SPEC_REF = 200;

/** The entries of every traceability.json in play. */
export class Traceability {
  readonly faults: Fault[] = [];
  private readonly entries = new Map<string, { requirements?: Node; section?: Node }>();

  constructor(private readonly root: string) {}

  private unknownRequirement(node: Node): Fault[] {
    const id = node.text;
    if (id === undefined || requirementOf(id) || requirementOf(id, requirementsBeside(this.root))) return [];
    const known = allRules().map((rule) => rule.id);
    const suggestion = suggest(id, known) ?? 'specs/applicability.json lists them all';
    return [faultAt(node, 'unknown-requirement', `the standard has no requirement ${id}`, suggestion)];
  }

  add(file: Node): void {
    for (const node of file.at('tests').members()) this.enter(node, 'requirements');
    for (const node of file.at('sections').members()) this.enter(node, 'section');
  }

  private enter(node: Node, role: 'requirements' | 'section'): void {
    const entry = this.entries.get(node.name) ?? {};
    if (entry[role]) {
      const message = `${node.name} is also listed in ${entry[role].source.file}`;
      this.faults.push(faultAtKey(node, 'duplicate-id', message, 'keep one entry'));
    }
    this.entries.set(node.name, { ...entry, [role]: node });
  }

  /** What the test's `spec_ref` must be: its requirements, or else the section that it cites. */
  of(id: string): { requirements: string[]; specRef: string[] } | undefined {
    const entry = this.entries.get(id);
    const requirements = entry?.requirements?.texts ?? [];
    const section = entry?.section?.text;
    return entry && { requirements, specRef: requirements.length === 0 && section ? [section] : requirements };
  }

  faultsOf(test: Node): Fault[] {
    const id = test.at('id').text ?? '';
    const cited = test.at('spec_ref');
    const traced = this.of(id);
    const entry = this.entries.get(id);
    const named = [...(entry?.section ? [] : cited.items()), ...(entry?.requirements?.items() ?? [])];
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
    return [...this.entries].flatMap(([id, { requirements, section }]) => {
      const node = requirements ?? section;
      if (!node || ids.has(id)) return [];
      const message = `traceability.json lists ${id}, but no spec has that id`;
      return faultAtKey(node, 'orphaned-trace', message, 'restore the spec, or remove this entry');
    });
  }
}
