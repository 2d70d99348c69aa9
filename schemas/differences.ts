import { isObject, type Json, jsonEquals } from './json.js';

export type Difference = { pointer: string; one: Json | undefined; other: Json | undefined };

/** A list counts as one field: an exclusion of an element would shift the others. */
export function differences(one: Json | undefined, other: Json | undefined, pointer = ''): Difference[] {
  if (!isObject(one) || !isObject(other)) return jsonEquals(one, other) ? [] : [{ pointer, one, other }];
  return [...new Set([...Object.keys(one), ...Object.keys(other)])].flatMap((name) =>
    differences(one[name], other[name], `${pointer}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`),
  );
}
