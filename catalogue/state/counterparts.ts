import { asList, asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { formatPath, parsePath, type ValuePath } from '../../schemas/value-path.js';
import type { ResolvedBinding } from '../binding.js';
import { limitAt, placeRules } from '../limits/violations.js';
import { type Field, inherited, leavesOf, snakeCase, unitAt } from './fields.js';
import { converted } from './units.js';

type Compared = { wanted: Json; off: number };
type Counterpart = Field & Compared & { input_field: string; same_path: boolean };

/** Near zero a deviation is measured against this share of the field's range, or against this number without one. */
const FLOOR = 0.05;

/** How far a value is from the one wanted, as a share of it. What is no quantity is off by 0 or by 1. */
function offBy({ value, unit }: Field, wanted: Json, range?: number): number {
  if (typeof value === 'string' && typeof wanted === 'string')
    return Number(value.toLowerCase() !== wanted.toLowerCase());
  if (typeof value !== 'number' || typeof wanted !== 'number') return Number(value !== wanted);
  if (unit === '' && Number.isInteger(value) && Number.isInteger(wanted)) return Number(value !== wanted);
  const off = Math.abs(value - wanted) / (Math.max(Math.abs(wanted), FLOOR * (range ?? 0)) || FLOOR);
  return Math.min(off, Number.MAX_VALUE);
}

/** `speed_mm_s` in mm/s is `speed`. */
function bareName(place: ValuePath, unit: string): string {
  const suffix = unit
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_/, '');
  const path = snakeCase(formatPath(place));
  return suffix === '' ? path : path.replace(new RegExp(`_${suffix}(?=$|\\[)`), '');
}

/**
 * For each scalar of an input, the one field that has its name: on the binding's own resource before any other, and at
 * the same path before one that only ends so. Where two are as near there is none. `names` has other names by input field.
 */
export function counterparts(
  binding: ResolvedBinding,
  input: JsonObject,
  fields: readonly Field[],
  names: JsonObject,
): Counterpart[] {
  const schema = binding.merged_schema;
  const rules = placeRules(binding.limits);
  const candidates = fields
    .filter(({ value }) => value !== null)
    .map((field) => ({ field, bare: bareName(parsePath(field.path) ?? [], field.unit) }));
  return leavesOf(input).flatMap(({ place, value: sent }) => {
    const [head, ...rest] = place;
    const unit = unitAt(schema, place);
    const others = Object.hasOwn(names, String(head)) ? asList(names[String(head)]) : [];
    const spellings = [...others, head].map((name) => bareName([asText(name) ?? '', ...rest], unit));
    const tiers = [true, false].flatMap((own) =>
      [true, false].flatMap((same_path) => spellings.map((spelling) => ({ own, same_path, spelling }))),
    );
    for (const { own, same_path, spelling } of tiers) {
      const [match, rival] = candidates.filter(
        ({ field, bare }) =>
          (field.resource === binding.resource) === own &&
          (same_path ? bare === spelling : bare.endsWith(`.${spelling}`)),
      );
      if (!match) continue;
      const { field } = match;
      const isDifference = inherited(schema, place, 'x-mhs-delta') === true;
      const wanted = typeof sent === 'number' ? converted(sent, unit, field.unit, isDifference) : sent;
      if (rival || wanted === undefined) return [];
      const { min, max } = limitAt(rules, place);
      const range = min === undefined || max === undefined ? undefined : converted(max - min, unit, field.unit, true);
      return { ...field, input_field: String(head), wanted, same_path, off: offBy(field, wanted, range) };
    }
    return [];
  });
}

/** Each scalar of `wanted`, which is by resource id, beside the field at its place. One that is absent has the value null. */
export function against(
  wanted: JsonObject,
  fields: readonly Field[],
): (Pick<Field, 'at' | 'resource' | 'value'> & Compared)[] {
  return Object.entries(wanted).flatMap(([resource, values]) =>
    leavesOf(asObject(values)).map(({ place, value }) => {
      const at = `${resource}.${formatPath(place)}`;
      const field = fields.find((one) => one.at === at);
      return { at, resource, value: field?.value ?? null, wanted: value, off: field ? offBy(field, value) : 1 };
    }),
  );
}
