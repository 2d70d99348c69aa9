import type { Json, JsonObject } from '../../schemas/json.js';
import type { ValuePath } from '../../schemas/value-path.js';
import {
  childSchemas,
  declaredShapesAt,
  fixedLengthOf,
  isArrayShape,
  propertiesOf,
  type Shape,
  shapesOf,
  stated,
  typesOf,
} from '../inputs/shape.js';
import { EVERY, parseLimitPath } from './limit-path.js';
import { ENDS, isBounding, type LimitFault, type LimitRule, widthOf } from './limit-rule.js';

const DEEPEST = 8;
const MOST_FIELDS = 4096;

export function resolvesIn(schema: JsonObject, pathText: string): boolean {
  const path = parseLimitPath(pathText);
  return path !== undefined && declaredShapesAt(schema, path).length > 0;
}

/** The shapes at a path, then those of their elements, and so on down to what is no array. */
function downToLeaves(schema: JsonObject, path: ValuePath): Shape[] {
  const levels = Array.from({ length: DEEPEST }, (_, depth) => [...path, ...Array<string>(depth).fill(EVERY)]);
  const shapes: Shape[] = [];
  for (const level of levels) {
    const found = declaredShapesAt(schema, level);
    shapes.push(...found);
    if (!found.some(isArrayShape)) break;
  }
  return shapes;
}

export type LimitedField = { types: string[]; units: Json[]; lengths: number[] };

/** What the schema says of the field that a limit path names, and of its elements. */
export function fieldAt(schema: JsonObject, pathText: string): LimitedField | undefined {
  const path = parseLimitPath(pathText);
  const field = path ? declaredShapesAt(schema, path) : [];
  if (!path || field.length === 0) return undefined;
  const shapes = downToLeaves(schema, path);
  return {
    types: [...new Set(shapes.flatMap(typesOf))],
    units: shapes.flatMap((shape) => stated(shape, 'x-mhs-unit')),
    lengths: field.filter(isArrayShape).flatMap((shape) => fixedLengthOf(shape) ?? []),
  };
}

/** CORE-043: why this rule cannot apply to the field that its path names, if it cannot. */
export function misfit(schema: JsonObject, pathText: string, rule: LimitRule): LimitFault | undefined {
  const fault = (name: string, message: string): LimitFault => ({ rule: name, path: pathText, message });
  const field = fieldAt(schema, pathText);
  if (!field) return fault('limit-path-resolves', 'the input schema has no such field');
  const { types, units, lengths } = field;
  const isRange = ENDS.some((end) => rule[end] !== undefined);
  const fitting = isRange ? ['integer'] : ['integer', 'string', 'boolean'];
  if (isBounding(rule) && !types.some((type) => fitting.includes(type))) {
    return fault('limit-field-type', isRange ? 'the field is not numeric' : 'the field holds no plain value');
  }
  if (rule.unit !== undefined && units.length > 0 && !units.includes(rule.unit)) {
    return fault('limit-unit-matches-field', `the limit is in ${rule.unit}, the field in ${JSON.stringify(units[0])}`);
  }
  const wrong = ENDS.map((end) => widthOf(rule[end])).find((width) => width > 0 && !lengths.includes(width));
  return wrong ? fault('limit-length', `${wrong} per-element bounds need an array of exactly that length`) : undefined;
}

/** The places where the schema declares a number, with `EVERY` for the elements of an array. */
export function numericLeaves(schema: JsonObject): ValuePath[] {
  const leaves = new Map<string, ValuePath>();
  let visits = 0;
  const visit = (shapes: Shape[], path: ValuePath): void => {
    for (const shape of shapes) {
      if (path.length > DEEPEST || ++visits > MOST_FIELDS) return;
      if (stated(shape, 'type').length > 0 && typesOf(shape).includes('integer')) leaves.set(path.join(), path);
      for (const segment of [...propertiesOf(shape), ...(isArrayShape(shape) ? [EVERY] : [])]) {
        visit(shapesOf(childSchemas(shape, segment), schema), [...path, segment]);
      }
    }
  };
  visit(shapesOf([schema], schema), []);
  return [...leaves.values()];
}
