import { asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import type { Resource } from './model.js';

const MAX_TEXT_LENGTH = 128;

export function closed(properties: JsonObject, required: string[] = Object.keys(properties)): JsonObject {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

export function quantity(unit: string, type: 'number' | 'integer' = 'number'): JsonObject {
  return { type, 'x-mhs-unit': unit };
}

export function range(min: Json, max: Json, unit?: string): JsonObject {
  return { min, max, ...(unit !== undefined && { unit }) };
}

function schemaOf(value: Json | undefined, unit: string | undefined): JsonObject {
  if (Array.isArray(value)) {
    return { type: 'array', items: schemaOf(value[0], unit), minItems: value.length, maxItems: value.length };
  }
  if (typeof value !== 'number') return { type: typeof value };
  return unit === undefined ? { type: 'integer' } : quantity(unit);
}

export function fieldSchemas(resource: Resource, state: JsonObject, names = Object.keys(state)): JsonObject {
  return Object.fromEntries(
    names.map((name) => [
      name,
      {
        ...schemaOf(state[name], resource.units?.[name]),
        ...(!resource.writable?.includes(name) && { readOnly: true }),
      },
    ]),
  );
}

/** Whether `value` has the members, lengths and types of `like`. */
export function hasShapeOf(like: Json | undefined, value: Json | undefined): boolean {
  if (Array.isArray(like)) {
    return (
      Array.isArray(value) && value.length === like.length && like.every((item, at) => hasShapeOf(item, value[at]))
    );
  }
  if (isObject(like)) {
    const names = Object.keys(like);
    const members = asObject(value);
    return names.length === Object.keys(members).length && names.every((name) => hasShapeOf(like[name], members[name]));
  }
  return typeof value === typeof like && (typeof value !== 'string' || value.length <= MAX_TEXT_LENGTH);
}
