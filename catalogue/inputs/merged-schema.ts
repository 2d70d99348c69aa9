import { asList, asObject, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { valueAt } from '../../schemas/value-path.js';
import { CONFIGURE_CLASS, classOf } from '../classes.js';
import { childSchemas, propertiesOf, shapesOf, stated } from './shape.js';

const COMPOSING = ['$ref', 'allOf', 'anyOf', 'oneOf'];
const BOTH_APPLY = ['pattern', 'format', 'multipleOf'];

function isComposed(schema: JsonObject): boolean {
  return COMPOSING.some((keyword) => schema[keyword] !== undefined);
}

/** A skeleton says nothing of its fields, and so stands for its class's schema. */
export function isSkeleton(schema: Json | undefined): boolean {
  return Object.keys(asObject(asObject(schema).properties)).length === 0 && !isComposed(asObject(schema));
}

export function resourceOf(manifest: JsonObject, binding: JsonObject): JsonObject {
  return asObject(asList(manifest.resources).find((resource) => asObject(resource).resource_id === binding.resource));
}

function mergeProperties(own: JsonObject, base: JsonObject, required: Json[]): JsonObject {
  const gained = Object.entries(asObject(base.properties)).filter(
    ([name]) =>
      valueAt(own, ['properties', name]) === undefined &&
      (own.additionalProperties !== false || required.includes(name)),
  );
  const kept = Object.entries(asObject(own.properties)).map(([name, field]) => {
    const inherited = valueAt(base, ['properties', name]);
    return [name, isObject(field) && isObject(inherited) ? merge(field, inherited) : field];
  });
  return Object.fromEntries([...kept, ...gained]);
}

/** What the binding states wins, even if it is wider; what it omits comes from the class. */
function merge(own: JsonObject, base: JsonObject): JsonObject {
  // Branches may declare fields and types of their own, which the class's would shut out.
  const ownBusiness = isComposed(own) ? ['type', 'required', 'additionalProperties'] : [];
  const inherited = Object.entries(base).filter(([keyword]) => !ownBusiness.includes(keyword));
  const merged: JsonObject = { ...Object.fromEntries(inherited), ...own };
  if (isObject(base.properties)) merged.properties = mergeProperties(own, base, asList(merged.required));
  if (isObject(own.items) && isObject(base.items)) merged.items = merge(own.items, base.items);
  const alsoApplying = BOTH_APPLY.filter((keyword) => base[keyword] !== undefined && base[keyword] !== merged[keyword]);
  if (alsoApplying.length > 0) {
    merged.allOf = [...asList(own.allOf), ...alsoApplying.map((keyword) => ({ [keyword]: base[keyword] }))];
  }
  return merged;
}

/** CORE-022: a patch is made of the writable properties of the resource's state. */
function patchSchema(state: JsonObject): JsonObject | undefined {
  const shapes = shapesOf([state], state);
  const fields = new Map<string, Json>();
  const readOnly = new Set<string>();
  for (const shape of shapes) {
    for (const name of propertiesOf(shape)) {
      const schemas = childSchemas(shape, name);
      if ([shape, ...shapesOf(schemas, state)].some((part) => stated(part, 'readOnly').includes(true)))
        readOnly.add(name);
      else if (!fields.has(name)) fields.set(name, schemas.length === 1 ? (schemas[0] ?? {}) : { allOf: schemas });
    }
  }
  if (fields.size + readOnly.size === 0) return undefined;
  const properties = Object.fromEntries([...fields].filter(([name]) => !readOnly.has(name)));
  const definitions = Object.entries(state).filter(([keyword]) => keyword === '$defs' || keyword === 'definitions');
  return {
    type: 'object',
    properties,
    additionalProperties: false,
    minProperties: 1,
    ...Object.fromEntries(definitions),
  };
}

function withClass(own: Json | undefined, base: JsonObject | undefined): JsonObject {
  if (!base) return isObject(own) ? own : { type: 'object' };
  return isSkeleton(own) ? base : merge(asObject(own), base);
}

/** The binding's input schema together with its class's. Limit paths resolve in this one. */
export function mergedSchema(manifest: JsonObject, binding: JsonObject): JsonObject {
  const isPatch = binding.capability_id === CONFIGURE_CLASS;
  const patch = isPatch ? patchSchema(asObject(resourceOf(manifest, binding).state_schema)) : undefined;
  return withClass(binding.input_schema, patch ?? classOf(binding.capability_id)?.input_schema);
}
