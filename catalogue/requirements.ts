import data from './requirements.json' with { type: 'json' };

export type Requirement = {
  id: string;
  /** The file of the specification that defines it, and its line there once `generate --spec-dir` has seen it. */
  doc: string;
  line?: number;
  /** Of its text, whatever the wrapping. A rule whose text was never scanned has none. */
  digest?: string;
  /** Where a breach would show: `wire`, `harness`, `manifest`, `mcp`, `other-party` or `review`. Model-labelled. */
  observable?: string;
  /** A summary of ours, model-labelled. The specification's text is what binds. */
  gist: string;
};

export type RequirementList = {
  about: string;
  /** Those that the standard's own inventory counts, and so a report. */
  requirements: Requirement[];
  core: Requirement[];
  /** The other rules that it does not count: those of the driver profile, and lettered ones. */
  further: Requirement[];
};

export const REQUIREMENT_LIST: RequirementList = data;

/** The numbered requirements that a report counts, sorted. */
export const REQUIREMENT_IDS: readonly string[] = data.requirements.map(({ id }) => id);

/** Every rule that a test may cite. */
export function allRules({ requirements, core, further }: RequirementList = data): Requirement[] {
  return [...requirements, ...core, ...further];
}

const indexes = new WeakMap<RequirementList, Map<string, Requirement>>();

export function requirementOf(id: string, list: RequirementList = data): Requirement | undefined {
  const index = indexes.get(list) ?? new Map(allRules(list).map((rule) => [rule.id, rule]));
  indexes.set(list, index);
  return index.get(id);
}

/** An id as it was typed, in the standard's spelling: capitals, but for a letter after the number. */
export function spelledAsId(typed: string): string {
  return typed
    .trim()
    .toUpperCase()
    .replace(/(?<=\d)[A-Z]/, (letter) => letter.toLowerCase());
}
