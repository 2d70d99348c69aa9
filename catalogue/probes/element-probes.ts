import { checkValue } from '../../schemas/device-schema.js';
import { asObject, type Json, type JsonObject } from '../../schemas/json.js';
import { type ValuePath, valueAt, withValueAt } from '../../schemas/value-path.js';
import type { InputSpace } from '../inputs/input-space.js';
import { fitsLeaf } from '../inputs/leaf-schema.js';
import { structureOf } from '../inputs/structure.js';
import { once } from '../lazy.js';
import { kindsBroken, limitAt, type SideKind } from '../limits/violations.js';
import { shapesIn } from './limited-elements.js';
import { outsideValues } from './outside-values.js';

type Attempt = { value: Json; input: JsonObject; inside_schema: boolean };

/** Builds the inputs that are valid but for one leaf. */
export class ElementProber {
  private readonly structure: () => JsonObject;

  /** `bases` are valid inputs to start from, best first. */
  constructor(
    private readonly space: InputSpace,
    private readonly bases: JsonObject[],
  ) {
    this.structure = once(() => structureOf(space.contract.input_schema));
  }

  /** A valid input with a plain value at `place`. */
  carrier(place: ValuePath): JsonObject | undefined {
    for (const base of [...this.bases, undefined]) {
      const present = valueAt(base, place);
      const carrier = present !== undefined && typeof present !== 'object' ? base : this.space.build(base, place);
      if (carrier) return carrier;
    }
    return undefined;
  }

  attempts(carrier: JsonObject, place: ValuePath, kind: SideKind): Attempt[] {
    const { input_schema, merged_schema } = this.space.contract;
    const limit = limitAt(this.space.rules, place);
    const shapes = shapesIn([merged_schema, input_schema], place);
    const attempt = (value: Json): Attempt => {
      const input = asObject(withValueAt(carrier, place, value));
      return { value, input, inside_schema: checkValue(input_schema, input).valid };
    };
    // Any other fault of structure would be refused first, and rightly so (CORE-060).
    const reachesLimits = ({ input, inside_schema }: Attempt): boolean =>
      inside_schema || checkValue(this.structure(), input).valid;
    const best = (values: Json[]): Attempt[] => {
      let fallback: Attempt | undefined;
      for (const value of values) {
        const tried = attempt(value);
        if (tried.inside_schema) return [tried];
        if (!fallback && reachesLimits(tried)) fallback = tried;
      }
      return fallback ? [fallback] : [];
    };
    const breaksOnlyThis = (value: Json): boolean => kindsBroken(limit, value).length === 1;
    const isInRange = (value: Json): boolean => shapes.some((shape) => fitsLeaf(shape, value));
    const lists = outsideValues(kind, limit, shapes);
    const ideal = lists.flatMap((values) => best(values.filter((value) => breaksOnlyThis(value) && isInRange(value))));
    if (ideal.length > 0) return ideal;
    // The schema repeats the limit, or another side hides this one; the refusal must still be for the limit.
    const exact = best(lists.flat().filter(breaksOnlyThis));
    return exact.length > 0 ? exact : best(lists.flat());
  }
}
