import { BOUNDS } from '../bounds.js';
import { asList, isObject, type Json } from '../json.js';
import type { Translated } from './translate.js';
import { Unusable } from './unusable.js';

/** Refuses references that, on one and the same value, lead back to themselves or multiply past all use. */
export function refuseReferenceLoops({ definitions }: Translated): void {
  const counts = new Map<Json, number | 'counting'>();

  function applications(schema: Json | undefined, depth: number): number {
    if (!isObject(schema)) return 0;
    const known = counts.get(schema);
    if (known === 'counting') throw new Unusable('a $ref leads back to itself in a loop');
    if (known !== undefined) return known;
    if (depth > BOUNDS.nesting) throw new Unusable(`its $refs nest deeper than the limit of ${BOUNDS.nesting} levels`);
    counts.set(schema, 'counting');
    const target = typeof schema.$ref === 'string' ? definitions[Number(schema.$ref.split('/').at(-1))] : undefined;
    const branches = [schema.allOf, schema.anyOf, schema.oneOf].flatMap(asList);
    const parts = [target, schema.not, schema.if, schema.then, schema.else, ...branches];
    const count = parts.reduce<number>((sum, part) => sum + applications(part, depth + 1), 1);
    if (count > BOUNDS.refExpansions)
      throw new Unusable(`its $refs expand past the limit of ${BOUNDS.refExpansions} schemas`);
    counts.set(schema, count);
    return count;
  }

  for (const definition of definitions) applications(definition, 0);
}
