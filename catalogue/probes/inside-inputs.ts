import { asObject, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { formatPath, type ValuePath, withValueAt } from '../../schemas/value-path.js';
import type { ResolvedBinding } from '../binding.js';
import { CONFIGURE_CLASS } from '../classes.js';
import { InputSpace } from '../inputs/input-space.js';
import { gridFrom, rangeOf } from '../inputs/leaf-schema.js';
import { choicesOf, shapesAt } from '../inputs/shape.js';
import { find } from '../lazy.js';
import { limitAt } from '../limits/violations.js';
import { leavesOf, unitAt } from '../state/fields.js';
import { ElementProber } from './element-probes.js';
import { limitedElements } from './limited-elements.js';

type BoundInput = { path: string; kind: 'min' | 'max'; value: number; unit: string; input: JsonObject };

const MOST_ELEMENTS = 256;

/** Where in its range the n-th number of an input is put. Neighbours differ, so that two swapped axes show. */
const SHARES = [0.31, 0.43, 0.19, 0.37, 0.25, 0.13, 0.4];

/** A patch names one setting, so that no other can be the cause of what follows. */
function focused(binding: ResolvedBinding, space: InputSpace, input: JsonObject, [name]: ValuePath): JsonObject {
  const alone = { [String(name)]: input[String(name)] };
  return binding.capability_id === CONFIGURE_CLASS && space.accepts(alone) ? alone : input;
}

/** For each `min` and `max` of a binding, a valid input that lies on it. A bound that the schema excludes has none. */
export function boundInputs(binding: ResolvedBinding): BoundInput[] {
  const { input_schema, merged_schema, input: base } = binding;
  const space = new InputSpace(binding);
  const prober = new ElementProber(space, base ? [base] : []);
  const { places } = limitedElements({ schemas: [merged_schema, input_schema], rules: space.rules, base });
  return places.slice(0, MOST_ELEMENTS).flatMap((place) => {
    const limit = limitAt(space.rules, place);
    const carrier = (limit.min ?? limit.max) === undefined ? undefined : prober.carrier(place);
    return (['min', 'max'] as const).flatMap((kind) => {
      const value = limit[kind];
      if (!carrier || value === undefined) return [];
      const input = focused(binding, space, asObject(withValueAt(carrier, place, value)), place);
      const unit = unitAt(merged_schema, place);
      return space.acceptsWithClass(input) ? { path: formatPath(place), kind, value, unit, input } : [];
    });
  });
}

/** A value in the lower part of what a leaf may take, or with `high` in the upper part. */
function farValue(space: InputSpace, place: ValuePath, value: Json, share: number, high: boolean): Json {
  const [shape = []] = shapesAt(space.contract.merged_schema, place);
  const limit = limitAt(space.rules, place);
  const choices = limit.allowed ?? choicesOf(shape);
  if (choices) return choices.at(high ? -1 : 0) ?? value;
  if (typeof value === 'boolean') return high;
  if (typeof value !== 'number') return value;
  const range = rangeOf(shape);
  const ends = [Math.max(range.low, limit.min ?? range.low), Math.min(range.high, limit.max ?? range.high)];
  const reach = 2 * Math.max(1, Math.abs(value));
  const [least = 0, most = 0] = ends.every(Number.isFinite)
    ? ends
    : [Math.max(ends[0] ?? 0, value - reach / 4), Math.min(ends[1] ?? 0, value + reach)];
  const point = least + (most - least) * (high ? 1.04 - share : share);
  // Round numbers come through a fake's rounding unchanged.
  const round = 10 ** Math.floor(Math.log10((most - least) / 6 || 1));
  return find(gridFrom(point, high ? -1 : 1, range.steps.length > 0 ? range.steps : [round])) ?? value;
}

/** Valid inputs in which the named fields lie far apart: two in all or, of a configure binding, two for each field. */
export function variedInputs(binding: ResolvedBinding, names: readonly string[]): JsonObject[] {
  const space = new InputSpace(binding);
  const isPatch = binding.capability_id === CONFIGURE_CLASS;
  const varied = (isPatch ? names.map((name) => [name]) : [names]).flatMap((group) => {
    const [first = ''] = group;
    const base = isPatch ? withField(space, binding.input, first) : binding.input;
    if (!base) return [];
    const leaves = leavesOf(base).filter(({ place }) => group.includes(String(place[0])));
    return [false, true].map((high) =>
      leaves.reduce(
        (input, { place, value }, index) => {
          const share = SHARES[index % SHARES.length] ?? 0;
          const next = asObject(withValueAt(input, place, farValue(space, place, value, share, high)));
          return space.acceptsWithClass(next) ? next : input;
        },
        focused(binding, space, base, [first]),
      ),
    );
  });
  return varied.filter((input, index) => !jsonEquals(input, varied[index - 1]));
}

function withField(space: InputSpace, base: JsonObject | undefined, name: string): JsonObject | undefined {
  if (base && Object.hasOwn(base, name)) return base;
  return new InputSpace({
    ...space.contract,
    input_schema: { ...space.contract.input_schema, required: [name] },
    merged_schema: { ...space.contract.merged_schema, required: [name] },
  }).build();
}
