import { EVERY } from '../../../catalogue/limits/limit-path.js';
import { isObject, type Json } from '../../../schemas/json.js';
import type { ValuePath } from '../../../schemas/value-path.js';

export type Leaf = { path: ValuePath; value: Json };

/** What the path addresses in `value`. Absent fields are skipped. */
export function addressed(value: Json | undefined, steps: ValuePath, path: ValuePath = []): Leaf[] {
  if (value === undefined) return [];
  const step = steps[path.length];
  if (step === undefined) return [{ path, value }];
  if (step !== EVERY && typeof step === 'string') {
    return isObject(value) && Object.hasOwn(value, step) ? addressed(value[step], steps, [...path, step]) : [];
  }
  if (!Array.isArray(value)) return [];
  if (typeof step === 'number') return addressed(value[step], steps, [...path, step]);
  return value.flatMap((item, index) => addressed(item, steps, [...path, index]));
}

/** The leaf itself, or every element of it if it is an array. */
export function elementsOf(leaf: Leaf): Leaf[] {
  if (!Array.isArray(leaf.value)) return [leaf];
  return leaf.value.flatMap((value, index) => elementsOf({ path: [...leaf.path, index], value }));
}

export function numericLeaves(value: Json | undefined, path: ValuePath = []): ValuePath[] {
  if (typeof value === 'number') return [path];
  if (Array.isArray(value)) return value.flatMap((item, index) => numericLeaves(item, [...path, index]));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([name, member]) => numericLeaves(member, [...path, name]));
}
