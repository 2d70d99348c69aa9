import { asList, asObject, compareText, isObject, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { formatPath, type ValuePath, valueAt } from '../../schemas/value-path.js';
import { find, take } from '../lazy.js';
import { governs } from '../limits/limit-path.js';
import { limitAt, type PlacedRule, violationsOf, widthAt } from '../limits/violations.js';
import { fitsLeaf, isFreeText, typeOfLeaf } from './leaf-schema.js';
import { leafValues } from './leaf-values.js';
import {
  childSchemas,
  choicesOf,
  isArrayShape,
  lengthsOf,
  propertiesOf,
  requiredOf,
  type Shape,
  shapesOf,
  stated,
  statedNumbers,
  typesOf,
} from './shape.js';

export type Request = {
  schema: JsonObject;
  rules: readonly PlacedRule[];
  /** Paths to leave out where the schema lets us. */
  avoid?: readonly ValuePath[];
  /** A leaf that the input must contain. */
  carry?: ValuePath;
};

/** Where a value is being built, and what stood there in the input that is being reworked. */
type Site = { place: ValuePath; base?: Json; carrying: boolean };

const DEEPEST = 8;
const MOST_STEPS = 100_000;
const LONGEST_ARRAY = 10_000;
const OTHER_CHOICES = 4;

/** Proposes inputs inside the limits, keeping what it can of a base. The caller validates each as a whole. */
export class Synthesis {
  /** The first thing that could not be built. */
  obstacle: string | undefined;
  private steps = 0;

  constructor(private readonly request: Request) {}

  inputs(base?: Json): Iterable<Json> {
    return this.values([this.request.schema], { place: [], base, carrying: this.request.carry !== undefined });
  }

  private *values(schemas: Json[], site: Site): Generator<Json> {
    const isTooDeep = site.place.length > DEEPEST && site.base === undefined && !site.carrying;
    if (isTooDeep || ++this.steps > MOST_STEPS) {
      this.obstacle ??= 'the input would be too deep or too large';
      return;
    }
    const shapes = shapesOf(schemas, this.request.schema);
    const { base } = site;
    if (base !== undefined && (typeof base !== 'object' || base === null)) {
      if (shapes.some((shape) => this.fits(shape, base, site))) yield base;
    }
    // Every branch gives its best value before any gives its second.
    let branches = shapes.map((shape) => this.ofShape(shape, site));
    let hasYielded = false;
    while (branches.length > 0) {
      const unfinished: typeof branches = [];
      for (const branch of branches) {
        const next = branch.next();
        if (next.done) continue;
        unfinished.push(branch);
        hasYielded = true;
        yield next.value;
      }
      branches = unfinished;
    }
    if (hasYielded || site.place.length === 0) return;
    const why = shapes.every(isFreeText)
      ? 'has no value inside its schema and limits'
      : 'is text with a pattern or format';
    this.obstacle ??= `${formatPath(site.place)} ${why}`;
  }

  private fits(shape: Shape, value: Json, { place, carrying }: Site): boolean {
    const carried = carrying ? valueAt(value, this.request.carry?.slice(place.length) ?? []) : 0;
    return (
      carried !== undefined &&
      typeof carried !== 'object' &&
      fitsLeaf(shape, value) &&
      (choicesOf(shape)?.some((choice) => jsonEquals(choice, value)) ?? true) &&
      violationsOf(this.request.rules, value, place).length === 0
    );
  }

  private *ofShape(shape: Shape, site: Site): Generator<Json> {
    const limit = limitAt(this.request.rules, site.place);
    const choices = choicesOf(shape);
    const reworking = typeof site.base === 'object' || site.place.length === 0;
    const named = choices ?? [...(limit.allowed ?? []), ...(reworking ? [] : stated(shape, 'default'))];
    for (const value of named) if (this.fits(shape, value, site)) yield value;
    if (choices) return;
    for (const type of this.typesToTry(shape, site)) {
      if (type === 'object') yield* this.objects(shape, site);
      else if (type === 'array') yield* this.arrays(shape, site);
      else if (!limit.allowed) {
        for (const value of leafValues(type, shape, limit)) if (this.fits(shape, value, site)) yield value;
      }
    }
  }

  private typesToTry(shape: Shape, { place, base, carrying }: Site): string[] {
    const types = typesOf(shape).filter((type, _, all) => type !== 'integer' || !all.includes('number'));
    const only = (type: string): string[] => types.filter((other) => other === type);
    const leaves = types.filter((type) => type !== 'object' && type !== 'array');
    const next = carrying ? this.request.carry?.[place.length] : undefined;
    if (place.length === 0 || typeof next === 'string') return only('object');
    if (next !== undefined || widthAt(this.request.rules, place)) return only('array');
    if (carrying) return leaves;
    if (typeof base === 'object' && base !== null && types.includes(typeOfLeaf(base))) return [typeOfLeaf(base)];
    if (stated(shape, 'type').length > 0) return types;
    if (propertiesOf(shape).length + requiredOf(shape).length > 0) return ['object'];
    if (isArrayShape(shape)) return ['array'];
    return statesRange(shape) ? ['number'] : leaves;
  }

  private child(shape: Shape, site: Site, segment: string | number, base: Json | undefined): Generator<Json> {
    const carrying = site.carrying && this.request.carry?.[site.place.length] === segment;
    return this.values(childSchemas(shape, segment), { place: [...site.place, segment], base, carrying });
  }

  /** An omitted field counts with its default (CORE-044), so a default outside the limits must be overridden. */
  private hasBadDefault(shape: Shape, place: ValuePath, name: string): boolean {
    const defaults = stated(childSchemas(shape, name).filter(isObject), 'default');
    return defaults.some((value) => violationsOf(this.request.rules, value, [...place, name]).length > 0);
  }

  private *objects(shape: Shape, site: Site): Generator<Json> {
    const { place, base, carrying } = site;
    const member = (name: string): Generator<Json> => this.child(shape, site, name, valueAt(base, [name]));
    const declared = propertiesOf(shape).sort(compareText);
    const carried = carrying ? [String(this.request.carry?.[place.length])] : [];
    const needed = [
      ...requiredOf(shape),
      ...carried,
      ...declared.filter((name) => this.hasBadDefault(shape, place, name)),
    ];
    const least: Map<string, Json> = new Map();
    const add = (members: Map<string, Json>, name: string): boolean => {
      const value = members.has(name) ? members.get(name) : find(member(name));
      if (value !== undefined) members.set(name, value);
      return value !== undefined;
    };
    if (!needed.every((name) => add(least, name))) return;
    const isWanted = (name: string): boolean => !this.request.avoid?.some((path) => governs(path, [...place, name]));
    const kept = Object.keys(asObject(base));
    for (const name of [...kept, ...declared].filter(isWanted)) {
      if (least.size < Math.max(...statedNumbers(shape, 'minProperties'))) add(least, name);
    }
    const full = new Map(least);
    for (const name of kept) add(full, name);
    yield Object.fromEntries(full);
    if (full.size > least.size) yield Object.fromEntries(least);
    // For what only the validator sees (`not`, `if`, `oneOf`, `uniqueItems`): vary one member at a time.
    for (const name of new Set([...full.keys(), ...declared.filter(isWanted)])) {
      for (const value of take(member(name), OTHER_CHOICES)) {
        if (!jsonEquals(value, full.get(name))) yield { ...Object.fromEntries(full), [name]: value };
      }
    }
  }

  private *arrays(shape: Shape, site: Site): Generator<Json> {
    const { least, most } = lengthsOf(shape);
    const base = asList(site.base);
    const carried = site.carrying ? Number(this.request.carry?.[site.place.length]) + 1 : 0;
    const usual = Math.min(Math.max(least, Array.isArray(site.base) ? base.length : 1), most);
    const length = widthAt(this.request.rules, site.place) ?? Math.max(usual, carried);
    if (length > Math.min(most, LONGEST_ARRAY) || length < Math.max(least, carried)) return;
    const isUnique = stated(shape, 'uniqueItems').includes(true);
    const elements: Json[] = [];
    const seen = new Set<string>();
    for (let index = 0; index < length; index++) {
      // A new element is modelled on the last one, which may hold text that cannot be made up.
      const options = this.child(shape, site, index, base[index] ?? base.at(-1));
      const element = find(options, (value) => !isUnique || !seen.has(JSON.stringify(value)));
      if (element === undefined) return;
      elements.push(element);
      if (isUnique) seen.add(JSON.stringify(element));
    }
    yield elements;
  }
}

function statesRange(shape: Shape): boolean {
  return ['minimum', 'maximum', 'multipleOf'].some((keyword) => stated(shape, keyword).length > 0);
}
