import { withoutExclusions } from '../../schemas/digest.js';
import { asList, asObject, asText, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { formatPath, type ValuePath, valueAt } from '../../schemas/value-path.js';
import { resourceOf } from '../inputs/merged-schema.js';
import { declaredShapesAt, stated } from '../inputs/shape.js';
import { childrenOf } from '../limits/violations.js';

/** One scalar of a resource's state, or of an output. */
export type Field = {
  resource: string;
  path: string;
  /** Resource and path, for a message. */
  at: string;
  /** The path in snake case, without indexes: what a spec matches words in. */
  name: string;
  value: Json;
  unit: string;
  writable: boolean;
  steady: boolean;
};

export type Leaf = { place: ValuePath; value: Json };

/** Of a longer list, such as a waveform, only the first items are looked at. */
const MOST_ITEMS = 64;

export function leavesOf(value: Json, place: ValuePath = []): Leaf[] {
  if (typeof value !== 'object' || value === null) return [{ place, value }];
  const children = childrenOf(Array.isArray(value) ? value.slice(0, MOST_ITEMS) : value);
  return children.flatMap(([segment, child]) => leavesOf(child, [...place, segment]));
}

/** What the schema states at a place or, failing that, nearest above it: a list's unit is its items'. */
export function inherited(schema: JsonObject, place: ValuePath, keyword: string): Json | undefined {
  const [own] = declaredShapesAt(schema, place).flatMap((shape) => stated(shape, keyword));
  return own ?? (place.length > 0 ? inherited(schema, place.slice(0, -1), keyword) : undefined);
}

export const unitAt = (schema: JsonObject, place: ValuePath): string =>
  asText(inherited(schema, place, 'x-mhs-unit')) ?? '';

export const snakeCase = (name: string): string => name.replace(/([a-z])([A-Z][a-z])/g, '$1_$2').toLowerCase();

function fieldOf(resource: string, schema: JsonObject, { place, value }: Leaf): Field {
  const path = formatPath(place);
  return {
    resource,
    path,
    at: `${resource}.${path}`,
    name: snakeCase(place.filter((segment) => typeof segment === 'string').join('_')),
    value,
    unit: unitAt(schema, place),
    writable: declaredShapesAt(schema, place).length > 0 && inherited(schema, place, 'readOnly') !== true,
    steady: true,
  };
}

export function outputFields(schema: JsonObject, output: Json): Field[] {
  return leavesOf(asObject(output)).map((leaf) => ({ ...fieldOf('output', schema, leaf), writable: false }));
}

/** The fields of `states`, which are by resource id. `moving` has those that were seen to change by themselves. */
export function stateFields(device: JsonObject, states: JsonObject, moving: readonly Json[] = []): Field[] {
  return Object.entries(states).flatMap(([resource, state]) => {
    const declared = resourceOf(device, { resource });
    const restless = moving
      .map(asObject)
      .filter((one) => one.device_id === device.device_id && one.resource === resource)
      .map(({ field }) => field);
    const still = withoutExclusions(asObject(state), [...asList(declared.hash_exclusions), ...restless].map(String));
    return leavesOf(asObject(state)).map((leaf) => ({
      ...fieldOf(resource, asObject(declared.state_schema), leaf),
      steady: valueAt(still, leaf.place) !== undefined,
    }));
  });
}

type History = Omit<Field, 'value'> & JsonObject;

/** Each field whose value is not the same in all the named readings, with its value in each: null where it is absent. */
export function changedFields(readings: Record<string, readonly Field[]>): History[] {
  const named = Object.entries(readings).map(([name, fields]) => ({
    name,
    values: new Map(fields.map(({ at, value }) => [at, value])),
  }));
  const all = new Map(Object.values(readings).flatMap((fields) => fields.map((field) => [field.at, field])));
  return [...all.values()].flatMap(({ value, ...field }) => {
    const values = named.map(({ name, values }): [string, Json] => [name, values.get(field.at) ?? null]);
    return values.every(([, one]) => jsonEquals(one, values[0]?.[1]))
      ? []
      : { ...field, ...Object.fromEntries(values) };
  });
}
