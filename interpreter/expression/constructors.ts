import type { Json } from '../../schemas/json.js';
import { type Evaluate, type Scope, withContext } from './scope.js';
import type { Node, NodeOf, Pair } from './tree.js';
import { refuse } from './types.js';
import { itemsOf, Matches, present, show } from './values.js';

/** As in JSONata, an item that is a list is spliced in, unless it is itself written in brackets. */
export async function buildList({ items }: NodeOf<'list'>, scope: Scope, evaluate: Evaluate): Promise<Json> {
  const parts: Json[][] = [];
  for (const item of items) {
    const value = await evaluate(item, scope);
    const json = present(value, item);
    parts.push(item.type === 'list' ? [json] : itemsOf(value));
  }
  return parts.flat();
}

export async function buildObject({ pairs }: NodeOf<'object'>, scope: Scope, evaluate: Evaluate): Promise<Json> {
  const members = new Map<string, Json>();
  for (const { key, value } of pairs) {
    const name = await nameFrom(key, scope, evaluate);
    if (members.has(name)) refuseRepeat(key, name);
    members.set(name, present(await evaluate(value, scope), value));
  }
  return Object.fromEntries(members);
}

/** `items{key: value}`: each value is evaluated on the items that share its key. */
export async function buildGroups({ input, pairs }: NodeOf<'group'>, scope: Scope, evaluate: Evaluate): Promise<Json> {
  const groups = new Map<string, { pair: Pair; items: Json[] }>();
  for (const item of itemsOf(await evaluate(input, scope))) {
    for (const pair of pairs) {
      const name = await nameFrom(pair.key, withContext(scope, item), evaluate);
      const group = groups.get(name) ?? { pair, items: [] };
      if (group.pair !== pair) refuseRepeat(pair.key, name);
      group.items.push(item);
      groups.set(name, group);
    }
  }
  const members: [string, Json][] = [];
  for (const [name, { pair, items }] of groups) {
    members.push([name, present(await evaluate(pair.value, withContext(scope, new Matches(items))), pair.value)]);
  }
  return Object.fromEntries(members);
}

async function nameFrom(key: Node, scope: Scope, evaluate: Evaluate): Promise<string> {
  const name = present(await evaluate(key, scope), key);
  return typeof name === 'string'
    ? name
    : refuse(key, 'type-mismatch', `a member's name must be text, found ${show(name)}`);
}

function refuseRepeat(key: Node, name: string): never {
  return refuse(key, 'duplicate-member', `the member ${JSON.stringify(name)} is given twice`);
}
