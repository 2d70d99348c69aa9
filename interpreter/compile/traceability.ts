import { allRules, requirementOf } from '../../catalogue/requirements.js';
import { jsonEquals } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import type { Fault } from './fault.js';
import type { Node } from './node.js';
import { requirementsBeside } from './requirement-list.js';

const LONGEST_SPEC_REF = 200;

/** The entries of every traceability.json in play. */
export class Traceability {
  readonly faults: Fault[] = [];
  private readonly entries = new Map<string, { requirements?: Node; section?: Node }>();

  constructor(private readonly root: string) {}

  private isRequirement(id: string): boolean {
    return (requirementOf(id) ?? requirementOf(id, requirementsBeside(this.root))) !== undefined;
  }

  add(file: Node): void {
    for (const [key, role] of [
      ['tests', 'requirements'],
      ['sections', 'section'],
    ] as const) {
      for (const node of file.at(key).members()) {
        const entry = this.entries.get(node.name) ?? {};
        if (entry[role]) {
          const message = `${node.name} is also listed in ${entry[role].source.file}`;
          this.faults.push({ code: 'duplicate-id', message, node, onKey: true, suggestion: 'keep one entry' });
        }
        this.entries.set(node.name, { ...entry, [role]: node });
      }
    }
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
    const faults: Fault[] = named
      .filter((node) => node.text !== undefined && !this.isRequirement(node.text))
      .map((node) => ({
        code: 'unknown-requirement',
        message: `the standard has no requirement ${node.text}`,
        node,
        suggestion:
          suggest(
            node.text ?? '',
            allRules().map((rule) => rule.id),
          ) ?? 'specs/applicability.json lists them all',
      }));
    if (!traced) {
      const suggestion = `add ${JSON.stringify(id)}: ${JSON.stringify(cited.texts)} to its "tests"`;
      faults.push({
        code: 'untraced-test',
        message: `${id} is missing from traceability.json`,
        node: test.at('id'),
        suggestion,
      });
    } else if (cited.exists && !jsonEquals(cited.texts.toSorted(), traced.specRef.toSorted())) {
      const message = `spec_ref differs from traceability.json, which gives ${traced.specRef.join(', ') || 'nothing'}`;
      faults.push({ code: 'trace-mismatch', message, node: cited, suggestion: 'make the two agree' });
    } else if (traced.specRef.join(', ').length > LONGEST_SPEC_REF) {
      const message = `a report holds at most ${LONGEST_SPEC_REF} characters of spec_ref`;
      faults.push({ code: 'bad-value', message, node: cited, suggestion: 'split the test' });
    }
    return faults;
  }

  orphans(ids: ReadonlySet<string>): Fault[] {
    return [...this.entries]
      .filter(([id]) => !ids.has(id))
      .map(([id, { requirements, section }]) => ({
        code: 'orphaned-trace',
        message: `traceability.json lists ${id}, but no spec has that id`,
        node: requirements ?? section,
        onKey: true,
        suggestion: 'restore the spec, or remove this entry',
      }));
  }
}
