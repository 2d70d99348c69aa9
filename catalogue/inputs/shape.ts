import { matchesPattern } from '../../schemas/device-schema.js';
import { asList, asObject, isObject, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { type ValuePath, valueAt } from '../../schemas/value-path.js';
import { EVERY, isElement } from '../limits/limit-path.js';

/** One way to satisfy a schema: the subschemas that then all apply, with `$ref` followed and each choice made. */
export type Shape = JsonObject[];
type Schemas = readonly (Json | undefined)[];

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const MOST_SHAPES = 256;
const MOST_VISITS = 4096;
const DEEPEST = 32;

function referent(root: JsonObject, ref: string): Json | undefined {
  if (ref !== '#' && !ref.startsWith('#/')) return undefined;
  return ref
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<Json | undefined>((node, token) => valueAt(node, [Array.isArray(node) ? Number(token) : token]), root);
}

/** What is too large to unfold becomes the shape that admits anything, so a field is never wrongly held refused. */
export function shapesOf(schemas: Schemas, root: JsonObject): Shape[] {
  let visits = 0;
  const capped = (shapes: Shape[]): Shape[] =>
    shapes.length > MOST_SHAPES ? [...shapes.slice(0, MOST_SHAPES - 1), []] : shapes;
  const both = (left: Shape[], right: Shape[]): Shape[] =>
    capped(left.flatMap((first) => right.map((second) => [...first, ...second])));
  const unfold = (schema: Json | undefined, depth: number): Shape[] => {
    if (schema === false) return [];
    if (!isObject(schema) || depth > DEEPEST || ++visits > MOST_VISITS) return [[]];
    const inner = (member: Json | undefined): Shape[] => unfold(member, depth + 1);
    const referred = typeof schema.$ref === 'string' ? [referent(root, schema.$ref)] : [];
    const choices = [schema.oneOf, schema.anyOf].filter(Array.isArray).map((options) => capped(options.flatMap(inner)));
    return [...[...referred, ...asList(schema.allOf)].map(inner), ...choices].reduce(both, [[schema]]);
  };
  return schemas.map((schema) => unfold(schema, 0)).reduce(both, [[]]);
}

export function stated(shape: Shape, keyword: string): Json[] {
  return shape.map((schema) => schema[keyword]).filter((value) => value !== undefined);
}

export function statedNumbers(shape: Shape, keyword: string): number[] {
  return stated(shape, keyword).filter((value) => typeof value === 'number');
}

export function requiredOf(shape: Shape): string[] {
  return [...new Set(stated(shape, 'required').flatMap(asList))].filter((name) => typeof name === 'string');
}

export function propertiesOf(shape: Shape): string[] {
  return [...new Set(stated(shape, 'properties').flatMap((properties) => Object.keys(asObject(properties))))];
}

/** The types that the shape leaves open; `integer` is among them wherever `number` is. */
export function typesOf(shape: Shape): string[] {
  const lists = stated(shape, 'type').map((type) => [type].flat());
  return TYPES.filter((type) =>
    lists.every((list) => list.includes(type) || (type === 'integer' && list.includes('number'))),
  );
}

/** The values that `const` and `enum` leave, where either is stated. */
export function choicesOf(shape: Shape): Json[] | undefined {
  const [first, ...others] = [...stated(shape, 'const').map((only) => [only]), ...stated(shape, 'enum').map(asList)];
  return first?.filter((value) => others.every((list) => list.some((other) => jsonEquals(value, other))));
}

function tupleOf(schema: JsonObject): { head: Json[]; rest: Json | undefined } {
  if (Array.isArray(schema.items)) return { head: schema.items, rest: schema.additionalItems };
  return { head: asList(schema.prefixItems), rest: schema.items };
}

export function lengthsOf(shape: Shape): { least: number; most: number } {
  const closed = shape.map(tupleOf).filter(({ rest }) => rest === false);
  return {
    least: Math.max(0, ...statedNumbers(shape, 'minItems')),
    most: Math.min(...statedNumbers(shape, 'maxItems'), ...closed.map(({ head }) => head.length)),
  };
}

/** The length of an array with `minItems` equal to `maxItems`, or of a closed tuple. */
export function fixedLengthOf(shape: Shape): number | undefined {
  const { least, most } = lengthsOf(shape);
  return least === most || shape.some((schema) => tupleOf(schema).rest === false) ? most : undefined;
}

function memberSchemas(schema: JsonObject, name: string): Schemas {
  const patterned = Object.entries(asObject(schema.patternProperties))
    .filter(([pattern]) => matchesPattern(pattern, name) !== false)
    .map(([, member]) => member);
  const named = [valueAt(schema, ['properties', name]), ...patterned].filter((member) => member !== undefined);
  return named.length > 0 ? named : [schema.additionalProperties];
}

/** The subschemas that apply to one member or element: `[false]` where the shape refuses it. */
export function childSchemas(shape: Shape, segment: string | number): Json[] {
  const index = segment === EVERY ? 0 : segment;
  const holds =
    typeof index === 'number'
      ? typesOf(shape).includes('array') && index < lengthsOf(shape).most
      : typesOf(shape).includes('object') && !statedNumbers(shape, 'maxProperties').includes(0);
  if (!holds) return [false];
  return shape
    .flatMap((schema) =>
      typeof index === 'number' ? [tupleOf(schema).head[index] ?? tupleOf(schema).rest] : memberSchemas(schema, index),
    )
    .filter((member) => member !== undefined);
}

function childShapes(shapes: Shape[], segment: string | number, root: JsonObject): Shape[] {
  const children = shapes.flatMap((shape) => shapesOf(childSchemas(shape, segment), root));
  return children.length > MOST_SHAPES ? [...children.slice(0, MOST_SHAPES - 1), []] : children;
}

/** Every shape that a value at `path` can take: none where the schema refuses every input that carries it. */
export function shapesAt(root: JsonObject, path: ValuePath): Shape[] {
  return path.reduce((shapes, segment) => childShapes(shapes, segment, root), shapesOf([root], root));
}

export function isArrayShape(shape: Shape): boolean {
  const types = typesOf(shape);
  if (stated(shape, 'type').length > 0) return types.includes('array');
  return stated(shape, 'items').length + stated(shape, 'prefixItems').length > 0;
}

/** As `shapesAt`, but only where the schema speaks of the place, and does not merely admit it. */
export function declaredShapesAt(root: JsonObject, path: ValuePath): Shape[] {
  return path.reduce(
    (shapes, segment) =>
      isElement(segment)
        ? childShapes(shapes.filter(isArrayShape), segment, root)
        : childShapes(shapes, segment, root).filter((shape) => shape.length > 0),
    shapesOf([root], root),
  );
}
