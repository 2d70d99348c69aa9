import { checkValue } from '../../schemas/device-schema.js';
import { without } from '../../schemas/digest.js';
import { asList, asObject, compareText, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { propertiesOf, requiredOf, shapesAt, stated, typesOf } from './shape.js';

const BOUND_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'enum', 'const'];
const SCHEMA_MAPS = /^(properties|patternProperties|\$defs|definitions)$/;
const SUBSCHEMAS = /^(items|prefixItems|additionalItems|additionalProperties|allOf|anyOf|oneOf|then|else)$/;
const UNDECLARED = { __mhs_invalid_field__: { not: 'allowed' } };

function withoutBounds(schema: Json | undefined): Json | undefined {
  if (Array.isArray(schema)) return schema.map((member) => withoutBounds(member) ?? null);
  if (!isObject(schema)) return schema;
  const members = Object.entries(without(schema, ...BOUND_KEYWORDS)).map(([keyword, member]) => {
    if (!SCHEMA_MAPS.test(keyword)) return [keyword, SUBSCHEMAS.test(keyword) ? withoutBounds(member) : member];
    const named = Object.entries(asObject(member)).map(([name, field]) => [name, withoutBounds(field)]);
    return [keyword, Object.fromEntries(named)];
  });
  const { oneOf, ...rest }: JsonObject = Object.fromEntries(members);
  // Without their bounds and constants, options that excluded each other may overlap.
  return oneOf === undefined ? rest : { ...rest, allOf: [...asList(rest.allOf), { anyOf: oneOf }] };
}

/** What an input must meet to get as far as the limit check (CORE-060, step 7). */
export function structureOf(schema: JsonObject): JsonObject {
  return asObject(withoutBounds(schema));
}

function refuses(schema: JsonObject, value: Json): boolean {
  const { valid, unusable } = checkValue(schema, value);
  return !valid && unusable === undefined;
}

/**
 * PROTO-027: `input` with a fault of structure, which is refused ahead of any limit. There is none where the
 * schema takes everything that we can think of: to send that would be to actuate.
 */
export function spoiledInput(schema: JsonObject, input: JsonObject = {}): JsonObject | undefined {
  const top = shapesAt(schema, []);
  const required = top.flatMap(requiredOf);
  const mistyped = [...required, ...top.flatMap(propertiesOf).sort(compareText)].flatMap((name) => {
    const field = shapesAt(schema, [name]);
    if (field.length === 0 || field.some((shape) => stated(shape, 'type').length === 0)) return [];
    const values = field.flatMap(typesOf).includes('string') ? [12345, UNDECLARED] : ['mhs-invalid'];
    return values.map((value) => ({ ...input, [name]: value }));
  });
  const structure = structureOf(schema);
  return [...mistyped, { ...input, ...UNDECLARED }, ...required.map((name) => without(input, name))].find(
    (spoiled) => refuses(schema, spoiled) && refuses(structure, spoiled),
  );
}

/** Whether `{}` is provably the only valid input, so that no second one can be presented to a permit. */
export function isInputFree(schema: JsonObject): boolean {
  const declares = (keyword: string): boolean => Object.keys(asObject(schema[keyword])).length > 0;
  return (
    schema.type === 'object' &&
    schema.$ref === undefined &&
    !declares('properties') &&
    !declares('patternProperties') &&
    (schema.additionalProperties === false || schema.maxProperties === 0) &&
    checkValue(schema, {}).valid &&
    [UNDECLARED, [], 'mhs', 1, true, null].every((other) => refuses(schema, other))
  );
}
