import type { Json, JsonObject } from '../schemas/json.js';
import { declaredShapesAt, stated, typesOf } from './inputs/shape.js';
import { numericLeaves } from './limits/limit-fit.js';
import { formatLimitPath } from './limits/limit-path.js';

type NumericField = { path: string; integer: boolean; units: Json[] };

/** Each place where a schema declares a number, at any depth, with the `x-mhs-unit` values stated there. */
export function numericFields(schema: JsonObject): NumericField[] {
  return numericLeaves(schema).map((path) => {
    const shapes = declaredShapesAt(schema, path).filter((shape) => typesOf(shape).includes('integer'));
    return {
      path: formatLimitPath(path),
      integer: !shapes.some((shape) => typesOf(shape).includes('number')),
      units: [...new Set(shapes.flatMap((shape) => stated(shape, 'x-mhs-unit')))],
    };
  });
}
