import { asObject, compareText, isObject, type Json, jsonEquals } from '../../schemas/json.js';
import { meaningOf } from '../compile/meaning.js';
import type { Node } from '../compile/node.js';
import type { Suite, TestPlan } from '../compile/plan.js';
import { written } from './outline.js';

/** `at` is a place in the spec, or in one of its procedures. What was added has no `old`, and what was removed no `new`. */
export type Difference = { procedure?: string; at: string; old?: string; new?: string };

type Changed = { id: string; differences: Difference[] };

/** A part of a spec: what it means, and where it is written. */
type Side = { meaning: Json | undefined; node: Node };

function part({ meaning, node }: Side, key: string | number): Side {
  // Needs are kept as pairs, since their order counts.
  const members =
    Array.isArray(meaning) && isObject(node.data) ? Object.fromEntries(meaning as [string, Json][]) : meaning;
  return { meaning: Array.isArray(members) ? members[Number(key)] : asObject(members)[key], node: node.at(key) };
}

function whole(before: Side | undefined, after: Side | undefined): Difference {
  const shown = (side?: Side): string | undefined => (side?.node.exists ? written(side.node.data) : undefined);
  const path = (after ?? before)?.node.path ?? [];
  const at = path.map((key) => (typeof key === 'number' ? key + 1 : key)).join(' > ');
  return { at, old: shown(before), new: shown(after) };
}

/** What both lists hold is matched first, so that one inserted step does not show as a change to all that follow. */
function itemDifferences(before: Side, after: Side): Difference[] {
  const items = (side: Side): Side[] => side.node.items().map(({ key }) => part(side, key));
  const unmatched = items(after);
  const gone = items(before).filter((item) => {
    const index = unmatched.findIndex(({ meaning }) => jsonEquals(meaning, item.meaning));
    return index === -1 || unmatched.splice(index, 1).length === 0;
  });
  if (gone.length === unmatched.length)
    return gone.flatMap((item, index) => differences(item, unmatched[index] ?? item));
  return [...gone.map((item) => whole(item, undefined)), ...unmatched.map((item) => whole(undefined, item))];
}

function differences(before: Side, after: Side): Difference[] {
  if (jsonEquals(before.meaning, after.meaning)) return [];
  const sides = [before, after];
  const isComposite = sides.every(({ meaning }) => typeof meaning === 'object');
  let inner: Difference[] = [];
  if (isComposite && sides.every(({ node }) => Array.isArray(node.data))) inner = itemDifferences(before, after);
  else if (isComposite && sides.every(({ node }) => isObject(node.data))) {
    const keys = new Set(sides.flatMap(({ node }) => Object.keys(node.object)));
    inner = [...keys].flatMap((key) => differences(part(before, key), part(after, key)));
  }
  // With the same parts, it is their order that changed.
  return inner.length > 0 ? inner : [whole(before, after)];
}

function testDifferences(before: TestPlan, after: TestPlan, older: Suite, newer: Suite): Difference[] {
  const [was, is] = [meaningOf(before.node, older.procedures), meaningOf(after.node, newer.procedures)];
  const inProcedures = Object.keys(is.procedures).flatMap((procedure) => {
    const [oldNode, newNode] = [older.procedures.get(procedure), newer.procedures.get(procedure)];
    const [old, now] = [was.procedures[procedure], is.procedures[procedure]];
    if (!oldNode || !newNode || !old) return [];
    const found = differences({ meaning: old, node: oldNode }, { meaning: now, node: newNode });
    return found.map((difference) => ({ procedure, ...difference }));
  });
  const standing = ({ extended }: TestPlan): string => (extended ? 'extended' : 'standard');
  return [
    ...differences({ meaning: was.test, node: before.node }, { meaning: is.test, node: after.node }),
    ...inProcedures,
    ...(before.extended === after.extended ? [] : [{ at: 'folder', old: standing(before), new: standing(after) }]),
  ];
}

/** The differences that lie in procedures, each once. */
function byProcedure(changed: Changed[]): { procedure: string; differences: Difference[]; tests: string[] }[] {
  const names = new Set(changed.flatMap((test) => test.differences.flatMap(({ procedure }) => procedure ?? [])));
  return [...names].sort(compareText).map((procedure) => {
    const isIn = (difference: Difference): boolean => difference.procedure === procedure;
    const users = changed.filter((test) => test.differences.some(isIn));
    return { procedure, differences: users[0]?.differences.filter(isIn) ?? [], tests: users.map(({ id }) => id) };
  });
}

/** The first that applies is the bump. */
const BUMP_REASONS = {
  major: 'a test is retired, and a MINOR version must keep every id',
  minor: 'added tests make a MINOR version',
  patch: 'a changed test is a PATCH only if the change mends a bug in it; a different check needs a new id (CON-013)',
};

/** Compares by meaning, and names the version bump of GOV-026. Comments, layout and catches are no change. */
export function diffSuites(older: Suite, newer: Suite) {
  const byId = ({ tests }: Suite): Map<string, TestPlan> =>
    new Map(tests.toSorted((a, b) => compareText(a.id, b.id)).map((test) => [test.id, test]));
  const [before, after] = [byId(older), byId(newer)];
  const added = [...after.keys()].filter((id) => !before.has(id));
  const retired = [...before.keys()].filter((id) => !after.has(id));
  const changed = [...after].flatMap(([id, test]): Changed[] => {
    const earlier = before.get(id);
    const found = earlier ? testDifferences(earlier, test, older, newer) : [];
    return found.length > 0 ? [{ id, differences: found }] : [];
  });
  const groups = jsonEquals(older.groups, newer.groups) ? undefined : { old: older.groups, new: newer.groups };
  const due = { major: retired.length > 0, minor: added.length > 0, patch: changed.length > 0 || groups !== undefined };
  const bumps = (['major', 'minor', 'patch'] as const).filter((bump) => due[bump]);
  const reasons = bumps.map((bump) => BUMP_REASONS[bump]);
  return { added, retired, changed, groups, procedures: byProcedure(changed), bump: bumps[0] ?? 'none', reasons };
}
