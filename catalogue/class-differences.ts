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
import { ENDS, elementOf, readRule, widthOf } from './limits/limit-rule.js';

/** `choices` are lists, `min` and `max` numbers, and `admits` and `demands` booleans. */
export type DifferenceKind = 'choices' | 'min' | 'max' | 'admits' | 'demands';

export type ClassDifference = { path: string; about: string; kind: DifferenceKind; own: Json; class: Json };

const BOUNDS = {
  min: [['minimum', 'exclusiveMinimum'], ['minLength'], ['minItems'], ['minProperties']],
  max: [['maximum', 'exclusiveMaximum'], ['maxLength'], ['maxItems'], ['maxProperties']],
};

/** What the binding omits is inherited, and what the class omits is free, so both must have spoken. */
function compare(
  path: string,
  about: string,
  kind: DifferenceKind,
  [own, base]: (Json | undefined)[],
): ClassDifference[] {
  if (own === undefined || base === undefined || jsonEquals(own, base)) return [];
  return [{ path, about, kind, own, class: base }];
}

function unlessEmpty(list: Json[]): Json[] | undefined {
  return list.length > 0 ? list : undefined;
}

function tightest(shape: Shape, end: 'min' | 'max', keywords: string[]): number | undefined {
  const bounds = keywords.flatMap((keyword) => statedNumbers(shape, keyword));
  if (bounds.length === 0) return undefined;
  return end === 'min' ? Math.max(...bounds) : Math.min(...bounds);
}

function isOpen(base: JsonObject): boolean {
  return base.additionalProperties !== false || base['x-mhs-open'] === true;
}

function ofKeywords(own: Shape, base: JsonObject, path: string): ClassDifference[] {
  const ofBoth = (read: (shape: Shape) => Json | undefined): (Json | undefined)[] => [read(own), read([base])];
  const closures = stated(own, 'additionalProperties');
  const stillRequires = (name: string): boolean =>
    (stated(own, 'required').length === 0 || requiredOf(own).includes(name)) &&
    (!closures.includes(false) || propertiesOf(own).includes(name));
  return [
    ...compare(
      path,
      'type',
      'choices',
      ofBoth((shape) => unlessEmpty(stated(shape, 'type')) && typesOf(shape)),
    ),
    ...compare(
      path,
      'unit',
      'choices',
      ofBoth((shape) => unlessEmpty(stated(shape, 'x-mhs-unit'))),
    ),
    ...compare(path, 'enum', 'choices', ofBoth(choicesOf)),
    ...ENDS.flatMap((end) =>
      BOUNDS[end].flatMap((keywords) =>
        compare(
          path,
          'bound',
          end,
          ofBoth((shape) => tightest(shape, end, keywords)),
        ),
      ),
    ),
    ...compare(path, 'open', 'admits', [unlessEmpty(closures) && !closures.includes(false), isOpen(base)]),
    ...requiredOf([base]).flatMap((name) =>
      compare(`${path}.${name}`, 'required', 'demands', [stillRequires(name), true]),
    ),
  ];
}

function ofSchemas(schemas: Json[], base: JsonObject, path: string, root: JsonObject): ClassDifference[] {
  return shapesOf(schemas, root).flatMap((own) => {
    const ofFields = propertiesOf(own).flatMap((name) => {
      const inherited = valueAt(base, ['properties', name]);
      const fields = own.map((schema) => valueAt(schema, ['properties', name]) ?? {});
      if (isObject(inherited)) return ofSchemas(fields, inherited, `${path}.${name}`, root);
      return compare(`${path}.${name}`, 'property', 'admits', [true, isOpen(base)]);
    });
    const elements = [...stated(own, 'items').flat(), ...stated(own, 'prefixItems').flatMap(asList)];
    const items = base.items;
    return [
      ...ofKeywords(own, base, path),
      ...ofFields,
      ...(isObject(items) ? elements.flatMap((element) => ofSchemas([element], items, `${path}[*]`, root)) : []),
    ];
  });
}

function ofLimit(path: string, declared: Json | undefined, inherited: Json): ClassDifference[] {
  const { rule, per } = readRule(declared, 'binding');
  const rules = [per ? { ...rule, max: undefined } : rule, readRule(inherited, 'class').rule];
  return [
    ...ENDS.flatMap((end) =>
      Array.from({ length: widthOf(...rules.map((one) => one[end])) || 1 }).flatMap((_, index) =>
        compare(
          path,
          'limits',
          end,
          rules.map((one) => elementOf(one[end], index)),
        ),
      ),
    ),
    ...compare(
      path,
      'limits',
      'choices',
      rules.map(({ allowed }) => allowed),
    ),
  ];
}

/** Wherever a binding says something else than its class, narrower or wider. An extension has no class. */
export function classDifferences({
  class: entry,
  declared,
}: Pick<ResolvedBinding, 'class' | 'declared'>): ClassDifference[] {
  if (!entry) return [];
  return [
    ...(['input_schema', 'output_schema'] as const).flatMap((member) => {
      const own = asObject(declared[member]);
      return isSkeleton(own) ? [] : ofSchemas([own], entry[member], member, own);
    }),
    ...compare('verb', 'verb', 'choices', [declared.verb === undefined ? undefined : [declared.verb], [entry.verb]]),
    ...Object.entries(entry.limits).flatMap(([path, limit]) =>
      ofLimit(`limits.${path}`, valueAt(declared, ['limits', path]), limit),
    ),
  ];
}
