import { type Catalogue, CLASSES, classOf } from '../catalogue/classes.js';
import { meaningOf } from '../interpreter/compile/meaning.js';
import type { Suite } from '../interpreter/compile/plan.js';
import { asObject, jsonEquals } from '../schemas/json.js';

/** How a newer catalogue differs from the package's, and the tests that name a class which it has dropped. */
export function catalogueChanges(
  { classes }: Catalogue,
  { tests, procedures }: Suite,
): { changes: string[]; orphans: string[] } {
  const removed = CLASSES.map(({ capability_id }) => capability_id).filter(
    (id) => !classes.some(({ capability_id }) => capability_id === id),
  );
  const addedOrChanged = classes.flatMap((entry) => {
    const [was, is] = [classOf(entry.capability_id), asObject(entry)];
    if (!was) return [`added ${entry.capability_id}`];
    const members = Object.keys({ ...was, ...is }).filter((member) => !jsonEquals(asObject(was)[member], is[member]));
    return members.length > 0 ? [`changed ${entry.capability_id}: ${members.join(', ')}`] : [];
  });
  const orphans = tests.flatMap(({ id, node }) => {
    const meaning = JSON.stringify(meaningOf(node, procedures));
    return removed.filter((gone) => meaning.includes(gone)).map((gone) => `orphaned ${id}, which names ${gone}`);
  });
  return { changes: [...addedOrChanged, ...removed.map((id) => `removed ${id}`)], orphans };
}
