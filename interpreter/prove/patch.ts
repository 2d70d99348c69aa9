import { asObject, type Json } from '../../schemas/json.js';
import { parsePath, valueAt, withValueAt } from '../../schemas/value-path.js';
import type { Node } from '../compile/node.js';
import type { Evaluator } from '../frame/evaluator.js';

const ID_MEMBERS = ['capability_id', 'resource_id', 'id', 'device_id'];

/** In a list, a name picks the item with that id: `capabilities['cap.world.step.v1']`. */
function change(root: Json | undefined, pathText: string, value: Json | undefined): Json | undefined {
  const path: (string | number)[] = [];
  for (const segment of parsePath(pathText) ?? []) {
    const list = valueAt(root, path);
    const picks = Array.isArray(list) && typeof segment === 'string';
    const index = picks
      ? list.findIndex((item) => ID_MEMBERS.some((member) => asObject(item)[member] === segment))
      : segment;
    if (index === -1) return root;
    path.push(index);
  }
  return withValueAt(root, path, value);
}

export function patchedWithData(root: Json | undefined, patch: Node): Json | undefined {
  return patch.members().reduce((patched, { name, data }) => change(patched, name, data ?? undefined), root);
}

/** A written `null` removes the member; an expression that gives null sets it. */
export async function patched(root: Json | undefined, patch: Node, evaluator: Evaluator): Promise<Json | undefined> {
  let result = root;
  for (const member of patch.members()) {
    result = change(result, member.name, member.data === null ? undefined : await evaluator.value(member));
  }
  return result;
}
