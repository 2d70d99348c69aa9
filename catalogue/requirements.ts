import data from './requirements.json' with { type: 'json' };

export type Requirement = {
  id: string;
  /** The file of the specification that defines it, and its line there once `generate --spec-dir` has seen it. */
  doc: string;
  line?: number;
  /** Where a breach would show: `wire`, `harness`, `manifest`, `mcp`, `other-party` or `review`. Model-labelled. */
  observable?: string;
  /** A summary of ours, model-labelled. The specification's text is what binds. */
  gist: string;
};

/** A test may cite the rules of `core.md` too, but coverage does not count them. */
export type RequirementList = { about: string; requirements: Requirement[]; core: Requirement[] };

export const REQUIREMENT_LIST: RequirementList = data;

/** The numbered requirements that coverage counts, sorted. */
export const REQUIREMENT_IDS: readonly string[] = data.requirements.map(({ id }) => id);

export function requirementOf(id: string, { requirements, core }: RequirementList = data): Requirement | undefined {
  return requirements.find((entry) => entry.id === id) ?? core.find((entry) => entry.id === id);
}
