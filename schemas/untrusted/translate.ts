import { isObject, type Json, type JsonObject } from '../json.js';
import { type Located, resolveReference } from './references.js';
import { quoted, Unusable } from './unusable.js';

const TYPES = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object'];

const isText = (value: Json): boolean => typeof value === 'string';
const isCount = (value: Json): boolean => Number.isInteger(value) && Number(value) >= 0;
const isBound = (value: Json): boolean => Number.isFinite(value) || typeof value === 'boolean';
const isType = (value: Json): boolean => typeof value === 'string' && TYPES.includes(value);

/** The applied keywords that hold no subschema, and the values that each can have. */
const ASSERTIONS = Object.entries<(value: Json) => boolean>({
  type: (value) => (Array.isArray(value) ? value.length > 0 && value.every(isType) : isType(value)),
  enum: Array.isArray,
  const: () => true,
  minimum: Number.isFinite,
  maximum: Number.isFinite,
  exclusiveMinimum: isBound,
  exclusiveMaximum: isBound,
  multipleOf: (value) => Number.isFinite(value) && Number(value) > 0,
  minLength: isCount,
  maxLength: isCount,
  pattern: isText,
  minItems: isCount,
  maxItems: isCount,
  uniqueItems: (value) => typeof value === 'boolean',
  minContains: isCount,
  maxContains: isCount,
  required: (value) => Array.isArray(value) && value.every(isText),
  minProperties: isCount,
  maxProperties: isCount,
});

function misuse(keyword: string, value: Json | undefined): Unusable {
  return new Unusable(`${keyword} cannot be ${quoted(value)}`);
}

function assertionsOf(schema: JsonObject): JsonObject {
  const kept: JsonObject = {};
  for (const [keyword, accepts] of ASSERTIONS) {
    const value = schema[keyword];
    if (value === undefined) continue;
    if (!accepts(value)) throw misuse(keyword, value);
    kept[keyword] = value;
  }
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (kept[exclusive] === true) Object.assign(kept, { [exclusive]: kept[bound], [bound]: undefined });
    if (kept[exclusive] === false) kept[exclusive] = undefined;
  }
  return kept;
}

/** Rewrites a device's schema as JSON Schema 2020-12 with only the keywords that the OpenMHS SDK applies. */
class Translation {
  /** Every target of a `$ref`. The list grows as it is translated; an index is a name in the new `$defs`. */
  readonly targets: Located[] = [];
  private readonly indexes = new Map<Json | undefined, number>();
  hasPatterns = false;

  node(at: Located, keyword: string): JsonObject {
    const { schema } = at;
    if (!isObject(schema)) throw misuse(keyword, schema);
    const result = { ...assertionsOf(schema), ...this.arrayParts(at, schema), ...this.objectParts(at, schema) };
    for (const name of [
      'not',
      'contains',
      'propertyNames',
      ...(schema.if === undefined ? [] : ['if', 'then', 'else']),
    ]) {
      if (schema[name] !== undefined) result[name] = this.node({ ...at, schema: schema[name] }, name);
    }
    for (const name of ['allOf', 'anyOf', 'oneOf']) {
      if (schema[name] !== undefined) result[name] = this.list(at, schema[name], name);
    }
    if (schema.$ref !== undefined) result.$ref = `#/$defs/${this.indexOf(schema.$ref, at)}`;
    this.hasPatterns ||= result.pattern !== undefined || result.patternProperties !== undefined;
    return result;
  }

  private indexOf(reference: Json, at: Located): number {
    if (typeof reference !== 'string') throw misuse('$ref', reference);
    const target = resolveReference(reference, at);
    const index = this.indexes.get(target.schema) ?? this.targets.push(target) - 1;
    this.indexes.set(target.schema, index);
    return index;
  }

  private list(at: Located, schemas: Json, keyword: string): Json[] {
    if (!Array.isArray(schemas)) throw misuse(keyword, schemas);
    return schemas.map((schema) => this.node({ ...at, schema }, `a member of ${keyword}`));
  }

  private map(at: Located, schemas: Json | undefined, keyword: string): JsonObject | undefined {
    if (schemas === undefined) return undefined;
    if (!isObject(schemas)) throw misuse(keyword, schemas);
    const members = Object.entries(schemas).filter(([, schema]) => schema !== undefined);
    return Object.fromEntries(
      members.map(([name, schema]) => [name, this.node({ ...at, schema }, `the schema of ${quoted(name)}`)]),
    );
  }

  private nodeOrBoolean(at: Located, schema: Json | undefined, keyword: string): Json | undefined {
    return schema === undefined || typeof schema === 'boolean' ? schema : this.node({ ...at, schema }, keyword);
  }

  private arrayParts(at: Located, schema: JsonObject): JsonObject {
    const isTuple = Array.isArray(schema.items);
    if (isTuple && schema.prefixItems !== undefined) throw new Unusable('items cannot be a list beside prefixItems');
    const [first, rest] = isTuple ? ['items', 'additionalItems'] : ['prefixItems', 'items'];
    const prefix = schema[first] === undefined ? [] : this.list(at, schema[first], first);
    return { prefixItems: prefix.length > 0 ? prefix : undefined, items: this.nodeOrBoolean(at, schema[rest], rest) };
  }

  private objectParts(at: Located, schema: JsonObject): JsonObject {
    const properties = this.map(at, schema.properties, 'properties');
    let patternProperties = this.map(at, schema.patternProperties, 'patternProperties');
    // Ajv skips this one name in both maps, so it is said another way.
    for (const [name, member] of Object.entries(patternProperties ?? {})) {
      if (name === '__proto__') patternProperties = { ...patternProperties, '(?#pattern)__proto__': member };
    }
    for (const [name, member] of Object.entries(properties ?? {})) {
      if (name === '__proto__') patternProperties = { ...patternProperties, '(?#name)^__proto__\\Z': member };
    }
    const additionalProperties = this.nodeOrBoolean(at, schema.additionalProperties, 'additionalProperties');
    return { properties, patternProperties, additionalProperties };
  }
}

export type Translated = { root: JsonObject; definitions: JsonObject[]; hasPatterns: boolean };

export function translate(schema: Json): Translated {
  const translation = new Translation();
  const root = translation.node({ schema, document: schema, ours: false }, 'a schema');
  const definitions: JsonObject[] = [];
  for (const target of translation.targets) definitions.push(translation.node(target, 'a schema'));
  return { root, definitions, hasPatterns: translation.hasPatterns };
}
