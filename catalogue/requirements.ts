import data from './requirements.json' with { type: 'json' };

export type Requirement = {
  id: string;
  /** The file of the specification that defines it. */
  doc: string;
  /** Where a breach would show: `wire`, `harness`, `manifest`, `mcp`, `other-party` or `review`. Model-labelled. */
  observable?: string;
  /** A summary of ours, model-labelled. The specification's text is what binds. */
  gist: string;
};

const BY_ID = new Map<string, Requirement>([...data.requirements, ...data.core].map((entry) => [entry.id, entry]));

/** The numbered requirements that coverage counts, sorted. */
export const REQUIREMENT_IDS: readonly string[] = data.requirements.map(({ id }) => id);

/** The rules of `core.md`: a test may cite them, but coverage does not count them. */
export const CORE_IDS: readonly string[] = data.core.map(({ id }) => id);

/** True of the counted ids and of the core ones. */
export function isRequirement(id: string): boolean {
  return BY_ID.has(id);
}

export function requirementOf(id: string): Requirement | undefined {
  return BY_ID.get(id);
}
