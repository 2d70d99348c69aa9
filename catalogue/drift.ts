import { asList, asObject, isObject, type Json, type JsonObject, jsonEquals } from '../schemas/json.js';
import { valueAt } from '../schemas/value-path.js';
import type { ResolvedBinding } from './binding.js';
import { isSkeleton } from './inputs/merged-schema.js';
import {
  choicesOf,
  propertiesOf,
  requiredOf,
  type Shape,
  shapesOf,
  stated,
  statedNumbers,
  typesOf,
} from './inputs/shape.js';
import { readRule, widens } from './limits/limit-rule.js';

type Drift = { rule: string; path: string };

const FLOORS = [['minimum', 'exclusiveMinimum'], ['minLength'], ['minItems'], ['minProperties']];
const CEILINGS = [['maximum', 'exclusiveMaximum'], ['maxLength'], ['maxItems'], ['maxProperties']];

/** A bound that the binding omits is inherited, so only a stated one can be wider. */
function hasWiderBound(own: Shape, base: Shape): boolean {
  const isWider = (keywords: string[], sign: number): boolean => {
    const [mine = [], theirs = []] = [own, base].map((shape) =>
      keywords.flatMap((keyword) => statedNumbers(shape, keyword)).map((bound) => bound * sign),
    );
    return mine.length > 0 && Math.min(...mine) > Math.min(...theirs);
  };
  return FLOORS.some((keywords) => isWider(keywords, -1)) || CEILINGS.some((keywords) => isWider(keywords, 1));
}

function isClosed(base: JsonObject): boolean {
  return base.additionalProperties === false && base['x-mhs-open'] !== true;
}

function brokenRules(own: Shape, base: JsonObject): string[] {
  const choices = choicesOf([base]);
  const closures = stated(own, 'additionalProperties');
  const unit = base['x-mhs-unit'];
  const broken = {
    type: stated(own, 'type').length > 0 && typesOf(own).some((type) => !typesOf([base]).includes(type)),
    unit: unit !== undefined && stated(own, 'x-mhs-unit').some((other) => other !== unit),
    enum: choices && choicesOf(own)?.some((value) => !choices.some((choice) => jsonEquals(choice, value))),
    bound: hasWiderBound(own, [base]),
    open: isClosed(base) && closures.length > 0 && !closures.includes(false),
  };
  return Object.entries(broken).flatMap(([rule, holds]) => (holds ? [rule] : []));
}

function missingRequired(own: Shape, base: JsonObject): string[] {
  const statesRequired = stated(own, 'required').length > 0;
  const closed = stated(own, 'additionalProperties').includes(false);
  return requiredOf([base]).filter(
    (name) => (statesRequired && !requiredOf(own).includes(name)) || (closed && !propertiesOf(own).includes(name)),
  );
}

function schemaDrift(schemas: Json[], base: JsonObject, path: string, root: JsonObject): Drift[] {
  return shapesOf(schemas, root).flatMap((own) => {
    const ofFields = propertiesOf(own).flatMap((name) => {
      const inherited = valueAt(base, ['properties', name]);
      const fields = own.map((schema) => valueAt(schema, ['properties', name]) ?? {});
      if (isObject(inherited)) return schemaDrift(fields, inherited, `${path}.${name}`, root);
      return isClosed(base) ? [{ rule: 'property', path: `${path}.${name}` }] : [];
    });
    const elements = [...stated(own, 'items').flat(), ...stated(own, 'prefixItems').flatMap(asList)];
    const items = base.items;
    return [
      ...brokenRules(own, base).map((rule) => ({ rule, path })),
      ...missingRequired(own, base).map((name) => ({ rule: 'required', path: `${path}.${name}` })),
      ...ofFields,
      ...(isObject(items) ? elements.flatMap((element) => schemaDrift([element], items, `${path}[*]`, root)) : []),
    ];
  });
}

/** CAP-016: where a binding is wider than its class, or differs from it. An extension has no class to drift from. */
export function drift({ class: entry, declared }: Pick<ResolvedBinding, 'class' | 'declared'>): Drift[] {
  if (!entry) return [];
  const ofSchemas = (['input_schema', 'output_schema'] as const).flatMap((member) => {
    const own = asObject(declared[member]);
    return isSkeleton(own) ? [] : schemaDrift([own], entry[member], member, own);
  });
  const ofVerb = declared.verb === undefined || declared.verb === entry.verb ? [] : [{ rule: 'verb', path: 'verb' }];
  const ofLimits = Object.entries(entry.limits).flatMap(([path, limit]) => {
    const { rule, per } = readRule(valueAt(declared, ['limits', path]), 'binding');
    const isWider = widens(per ? { ...rule, max: undefined } : rule, readRule(limit, 'class').rule);
    return isWider ? [{ rule: 'limits', path: `limits.${path}` }] : [];
  });
  const all = [...ofSchemas, ...ofVerb, ...ofLimits];
  return [...new Map(all.map((found) => [`${found.rule} ${found.path}`, found])).values()];
}
