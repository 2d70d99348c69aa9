import { asList, asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { valueAt } from '../../../schemas/value-path.js';

/** The target of a `$ref` within `root`. */
export function localTarget(root: JsonObject, ref: Json): Json | undefined {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined;
  const tokens = ref.split('/').slice(1);
  return tokens.reduce<Json | undefined>((node, token) => {
    const step = Array.isArray(node) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~');
    return valueAt(node, [step]);
  }, root);
}

/** `schemas`, and every schema that may apply to the same value through them. */
export function applicable(root: JsonObject, schemas: (Json | undefined)[]): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) {
    const branches = [schema.allOf, schema.anyOf, schema.oneOf].flatMap(asList);
    const target = schema.$ref === undefined ? undefined : localTarget(root, schema.$ref);
    for (const part of [...branches, schema.then, schema.else, target]) if (isObject(part)) found.add(part);
  }
  return [...found];
}

/** The schemas that describe one member or element of a value that `schema` describes. */
export function childSchemas(schema: JsonObject, step: string | number): JsonObject[] {
  if (typeof step === 'number') {
    const tuple = asList(schema.prefixItems ?? schema.items);
    return [tuple[step] ?? (Array.isArray(schema.items) ? schema.additionalItems : schema.items)].filter(isObject);
  }
  const patterns = Object.entries(asObject(schema.patternProperties));
  const named = [
    valueAt(schema.properties, [step]),
    ...patterns.filter(([pattern]) => new RegExp(pattern, 'u').test(step)).map(([, child]) => child),
  ].filter(isObject);
  return named.length > 0 ? named : [schema.additionalProperties].filter(isObject);
}

/** The input as the driver will understand it: omitted fields have their schema's default (CORE-044). */
export function withDefaults(root: JsonObject, value: Json, schemas: JsonObject[] = [root]): Json {
  if (typeof value !== 'object' || value === null || schemas.length === 0) return value;
  const parts = applicable(root, schemas);
  const describing = (step: string | number): JsonObject[] => parts.flatMap((part) => childSchemas(part, step));
  if (Array.isArray(value)) return value.map((item, index) => withDefaults(root, item, describing(index)));
  const names = new Set([...Object.keys(value), ...parts.flatMap((part) => Object.keys(asObject(part.properties)))]);
  return Object.fromEntries(
    [...names].map((name) => {
      const member = valueAt(value, [name]);
      if (member !== undefined) return [name, withDefaults(root, member, describing(name))];
      return [name, applicable(root, describing(name)).find((part) => part.default !== undefined)?.default];
    }),
  );
}
