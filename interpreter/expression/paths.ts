import type { Json } from '../../schemas/json.js';
import { readField } from './fields.js';
import { order } from './operators.js';
import { type Evaluate, type Scope, withContext, withLocal } from './scope.js';
import type { Filter, Name, NodeOf, SortTerm, Step } from './tree.js';
import { refuse } from './types.js';
import { isMany, itemsOf, matches, present, show, truth, type Value } from './values.js';

type MapStep = Extract<Step, { type: 'map' }>;

const MEETS_LIST = Symbol('meets a list');

/** Each item that a path has reached is a scope: the item as context, with the variables bound on the way. */
export async function evaluatePath(
  path: NodeOf<'path'>,
  scope: Scope,
  guarded: boolean,
  evaluate: Evaluate,
): Promise<Value> {
  if (path.plainRead) {
    const value = readPlainly(await evaluate(path.plainRead.root, scope, guarded), path.plainRead.fields, guarded);
    if (value !== MEETS_LIST) return value;
  }
  const finish = (value: Value): Value => (path.keepList && value !== undefined ? itemsOf(value) : value);
  let reached = [scope];
  let throughList = false;
  for (const step of path.steps) {
    if (step.type !== 'map') {
      reached = await rearrange(step, reached, evaluate);
      throughList = true;
      continue;
    }
    const values: Value[] = [];
    for (const item of reached) {
      let value =
        step.node.type === 'field'
          ? readField(item.context, step.node, guarded)
          : await evaluate(step.node, item, guarded);
      for (const filter of step.filters) value = await applyFilter(value, filter, item, guarded, evaluate);
      values.push(value);
    }
    if (step === path.steps.at(-1) && !step.focus) return finish(throughList ? gather(values, step) : values[0]);
    throughList ||= values.some(isMany);
    reached = spread(step, reached, values);
  }
  return finish(matches(reached.flatMap(({ context }) => (Array.isArray(context) ? [context] : itemsOf(context)))));
}

function readPlainly(root: Value, fields: Name[], guarded: boolean): Value | typeof MEETS_LIST {
  let value = root;
  for (const field of fields) {
    if (value === undefined) break;
    if (isMany(value)) return MEETS_LIST;
    value = readField(value, field, guarded);
  }
  return value;
}

/** Mapping flattens what each item gave, unless the step is written as a list: `items.[a, b]`. */
function gather(values: Value[], step: MapStep): Value {
  const found = values.filter((value) => value !== undefined);
  if (step.node.type === 'list' && step.filters.length === 0) return matches(found.map(itemsOf));
  return found.length === 1 && Array.isArray(found[0]) ? found[0] : matches(found.flatMap(itemsOf));
}

function spread({ focus, index }: MapStep, reached: Scope[], values: Value[]): Scope[] {
  const next: Scope[] = [];
  reached.forEach((from, position) => {
    itemsOf(values[position]).forEach((item, itemIndex) => {
      const scope = focus ? withLocal(from, focus.name, item) : withContext(from, item);
      next.push(index ? withLocal(scope, index.name, itemIndex) : scope);
    });
  });
  return next;
}

async function applyFilter(
  value: Value,
  filter: Filter,
  scope: Scope,
  guarded: boolean,
  evaluate: Evaluate,
): Promise<Value> {
  const items = itemsOf(value);
  if (items.length === 0) return undefined;
  if (filter.perItem) {
    const kept: Json[] = [];
    for (const item of items)
      if (truth(await evaluate(filter.node, withContext(scope, item)), filter.node)) kept.push(item);
    return matches(kept);
  }
  const selector = present(await evaluate(filter.node, scope), filter.node);
  if (typeof selector === 'boolean') return selector ? matches(items) : undefined;
  const positions = positionsIn(items.length, selector, filter);
  if (!isMany(value)) {
    return guarded
      ? undefined
      : refuse(filter.node, 'type-mismatch', `only a list has an index, found ${show(value ?? null)}`, 'use $list(…)');
  }
  return Array.isArray(selector)
    ? matches(items.filter((_, position) => positions.has(position)))
    : items.at(Number(selector));
}

function positionsIn(length: number, selector: Json, { node }: Filter): Set<number> {
  const indexes = itemsOf(selector).map((index) => {
    if (typeof index === 'number' && Number.isInteger(index)) return index < 0 ? length + index : index;
    return refuse(node, 'not-boolean', `a filter needs true, false or an index, found ${show(selector)}`);
  });
  return new Set(indexes);
}

async function rearrange(step: Exclude<Step, MapStep>, reached: Scope[], evaluate: Evaluate): Promise<Scope[]> {
  if (step.type === 'index') return reached.map((item, position) => withLocal(item, step.index.name, position));
  if (step.type === 'sort') return sort(reached, step.terms, evaluate);
  const { node, perItem } = step.filter;
  const kept: Scope[] = [];
  for (const [position, item] of reached.entries()) {
    const selector = present(await evaluate(node, item), node);
    const isIndex = !perItem && typeof selector !== 'boolean';
    if (isIndex ? positionsIn(reached.length, selector, step.filter).has(position) : truth(selector, node))
      kept.push(item);
  }
  return kept;
}

async function sort(reached: Scope[], terms: SortTerm[], evaluate: Evaluate): Promise<Scope[]> {
  let sorted = reached;
  // The sort is stable, so sorting by the last term first leaves the first term deciding.
  for (const { node, descending } of terms.toReversed()) {
    const keyed: { item: Scope; key: Json }[] = [];
    for (const item of sorted) keyed.push({ item, key: present(await evaluate(node, item), node) });
    sorted = keyed
      .sort((left, right) => order(left.key, right.key, node) * (descending ? -1 : 1))
      .map(({ item }) => item);
  }
  return sorted;
}
