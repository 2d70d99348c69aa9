import { checkValue } from '../../schemas/device-schema.js';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { formatPath, type ValuePath, valueAt } from '../../schemas/value-path.js';
import { find, take } from '../lazy.js';
import { governs, parseLimitPath } from '../limits/limit-path.js';
import type { Limits } from '../limits/limit-rule.js';
import { childrenOf, type PlacedRule, placeRules, violationsOf } from '../limits/violations.js';
import { Synthesis } from './synthesis.js';

type InputContract = {
  input_schema: JsonObject;
  merged_schema: JsonObject;
  limits: Limits;
  operator_required?: string[];
};

const MOST_PROPOSALS = 64;

/** The input as the limit check sees it: an omitted field counts with its default (CORE-044). */
function withDefaults(schema: Json | undefined, value: Json): Json {
  const { properties, items } = asObject(schema);
  if (Array.isArray(value)) return value.map((element) => withDefaults(items, element));
  if (!isObject(value)) return value;
  const declared = Object.entries(asObject(properties)).map(([name, field]) => {
    const member = valueAt(value, [name]);
    return [name, member === undefined ? asObject(field).default : withDefaults(field, member)];
  });
  return { ...value, ...Object.fromEntries(declared) };
}

function placesOf(value: Json, place: ValuePath = []): ValuePath[] {
  return [place, ...childrenOf(value).flatMap(([segment, child]) => placesOf(child, [...place, segment]))];
}

/** The inputs that one binding takes: valid for its schema and inside its limits. */
export class InputSpace {
  readonly rules: PlacedRule[];
  /** Why the latest search found nothing. */
  obstacle = '';
  private readonly unset: ValuePath[];

  constructor(readonly contract: InputContract) {
    this.rules = placeRules(contract.limits);
    this.unset = asList(contract.operator_required)
      .map((text) => parseLimitPath(String(text)))
      .filter((path) => path !== undefined);
  }

  /** Valid for the schema as served, which is all that some endpoints check. */
  accepts(input: Json): boolean {
    const { valid, errors, unusable } = checkValue(this.contract.input_schema, input);
    if (unusable) this.obstacle = `the input schema is unusable: ${unusable}`;
    else if (!valid) this.obstacle ||= `no input was found that the schema takes (${errors[0]?.message})`;
    if (!valid || !isObject(input)) return false;
    const seen = withDefaults(this.contract.merged_schema, input);
    const unset = placesOf(seen).find((place) => this.unset.some((path) => governs(path, place)));
    if (unset) this.obstacle = `${formatPath(unset)} waits for an operator's limit`;
    return !unset && violationsOf(this.rules, seen).length === 0;
  }

  /** Valid for the class too, as CORE-023 asks, so that every endpoint takes it. */
  acceptsWithClass(input: Json): boolean {
    const { input_schema, merged_schema } = this.contract;
    return this.accepts(input) && (merged_schema === input_schema || checkValue(merged_schema, input).valid);
  }

  /** A valid input that keeps what it can of `base` and, if asked, has a leaf at `carry`. */
  build(base?: JsonObject, carry?: ValuePath): JsonObject | undefined {
    this.obstacle = '';
    const { input_schema, merged_schema } = this.contract;
    const search = (schema: JsonObject, test: (input: Json) => boolean): JsonObject | undefined => {
      const synthesis = new Synthesis({ schema, rules: this.rules, avoid: this.unset, carry });
      const found = find(take(synthesis.inputs(base), MOST_PROPOSALS), test);
      this.obstacle ||= synthesis.obstacle ?? '';
      return isObject(found) ? found : undefined;
    };
    const withClass = (input: Json): boolean => this.acceptsWithClass(input);
    const found =
      search(input_schema, withClass) ??
      (merged_schema === input_schema
        ? undefined
        : (search(merged_schema, withClass) ?? search(input_schema, (input) => this.accepts(input))));
    this.obstacle ||= 'no input meets both the schema and the limits';
    return found;
  }
}
