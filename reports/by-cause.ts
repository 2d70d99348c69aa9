import { ABOUTS, type About, type Failure, type SuiteTable } from '../schemas/result.js';
import type { Outcomes } from './explain-outcome.js';
import type { StoredEntry } from './report.js';

/** A test, and the later ones that went wrong for the same cause. */
export type Alike<Entry> = [Entry, ...Entry[]];

export const WHOSE: Record<About, string> = {
  driver: "The driver's own code and manifest",
  runtime: 'The runtime that serves the driver',
};

/** The same words are the same cause; so are the same exception, and the same fields that moved. */
export function byCause<Entry extends StoredEntry>(entries: readonly Entry[], outcomes: Outcomes): Alike<Entry>[] {
  const failuresOf = ({ id }: Entry): Failure[] => outcomes.get(id)?.failures ?? [];
  function explains(first: Entry, entry: Entry): boolean {
    if (first.status !== entry.status) return false;
    if (first.detail !== undefined && first.detail === entry.detail) return true;
    const known = failuresOf(first)[0]?.causes ?? [];
    const failures = failuresOf(entry);
    return (
      known.length > 0 &&
      failures.length > 0 &&
      failures.every(({ causes = [] }) => known.every((cause) => causes.includes(cause)))
    );
  }
  const groups: Alike<Entry>[] = [];
  for (const entry of entries) {
    const group = groups.find(([first]) => explains(first, entry));
    if (group) group.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

/** Whose work each test judges. A failure in which the driver's own code raised is the driver's, whatever the test. */
export function whoseFailure(
  table: SuiteTable | undefined,
  outcomes: Outcomes,
): (entry: StoredEntry) => About | undefined {
  const declared = new Map(table?.tests.map(({ id, about }) => [id, about]));
  const inDriver = ({ id }: StoredEntry): boolean =>
    outcomes.get(id)?.failures[0]?.exchanges?.some(({ raised }) => raised) ?? false;
  return (entry) => (inDriver(entry) ? 'driver' : declared.get(entry.id));
}

/** The driver's first. A cause that fails any test of the driver is the driver's. */
export function byOwner<Entry extends StoredEntry>(
  groups: readonly Alike<Entry>[],
  whose: (entry: Entry) => About | undefined,
): { about: About | undefined; groups: Alike<Entry>[] }[] {
  const ownerOf = (group: Alike<Entry>): About | undefined =>
    ABOUTS.find((about) => group.some((entry) => whose(entry) === about));
  return [...ABOUTS, undefined]
    .map((about) => ({ about, groups: groups.filter((group) => ownerOf(group) === about) }))
    .filter((owner) => owner.groups.length > 0);
}
