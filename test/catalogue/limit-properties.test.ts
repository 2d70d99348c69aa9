import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { limitProbes } from '../../catalogue/probes/limit-probes.js';
import { resolveSubject } from '../../catalogue/subject.js';
import { array, bound, closed, device, needing } from './devices.js';

// A case is a tree that knows its own schema, limits and sides, so the oracle shares no code with the product.
const RUNS = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 120) };
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const defined = (value) => JSON.parse(JSON.stringify(value));

/** Every bound lies some steps from a point of the grid, so a valid value always exists. */
const numeric = fc
  .record({
    grid: fc.constantFrom(['integer'], ['number'], ['integer', 5], ['number', 0.25]),
    centre: fc.integer({ min: -50, max: 50 }),
    reach: fc.tuple(...Array(4).fill(maybe(fc.constantFrom(0, 0.5, 1, 3, 40)))),
    isSet: fc.constantFrom(false, false, true),
  })
  .map(({ grid: [type, multipleOf], centre, reach, isSet }) => {
    const at = (steps, sign) => (steps === undefined ? undefined : (centre + sign * steps) * (multipleOf ?? 1));
    const rule = isSet ? { allowed: [at(0, 1), at(2, 1)] } : { min: at(reach[2], -1), max: at(reach[3], 1) };
    return defined({ schema: { type, multipleOf, minimum: at(reach[0], -1), maximum: at(reach[1], 1) }, rule });
  });

const textual = fc
  .record({
    more: fc.constantFrom({}, { pattern: '^[a-z]+$' }, { enum: ['low', 'mid', 'top'] }, { maxLength: 3 }),
    allowed: fc.subarray(['low', 'mid', 'top'], { minLength: 1 }),
  })
  .map(({ more, allowed }) => ({ schema: { type: 'string', ...more }, rule: { allowed } }));

const vector = fc
  .array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 4 })
  .map((centres) => ({ centres }));
const fieldsOf = (node) => fc.dictionary(fc.constantFrom('a', 'b', 'c'), node, { minKeys: 1 });
const record = (node) =>
  fc.record({ fields: fieldsOf(node), form: fc.constantFrom('required', 'optional', 'anyOf', 'oneOf') });
const list = (node) => fc.record({ item: node, length: fc.constantFrom(undefined, 1, 3) });
const nested = (node) => fc.oneof(numeric, textual, vector, record(node), list(node));
const cases = record(nested(nested(fc.oneof(numeric, textual))));

function schemaOf({ schema, centres, item, length, fields, form }) {
  if (schema) return schema;
  if (centres) return array({ type: 'number' }, { minItems: centres.length, maxItems: centres.length });
  if (item) return array(schemaOf(item), length ? { minItems: length, maxItems: length } : {});
  const properties = Object.entries(fields).map(([name, node]) => [name, schemaOf(node)]);
  if (form.endsWith('Of')) return { [form]: properties.map((property) => needing(Object.fromEntries([property]))) };
  return (form === 'required' ? needing : closed)(Object.fromEntries(properties));
}

const member = (path, name) => (path ? `${path}.${name}` : name);
const around = (centre) => ({ min: centre - 1, max: centre + 1 });

function limitsOf({ rule, centres, item, fields }, path = '') {
  if (rule) return Object.keys(rule).length > 0 ? { [path]: rule } : {};
  if (centres) return { [path]: { min: centres.map((c) => around(c).min), max: centres.map((c) => around(c).max) } };
  if (item) return limitsOf(item, item.rule && !path.endsWith(']') ? path : `${path}[*]`);
  return Object.assign({}, ...Object.entries(fields).map(([name, node]) => limitsOf(node, member(path, name))));
}

function sidesOf({ rule, centres, item, length, fields }, path = '') {
  if (rule) return Object.keys(rule).map((kind) => `${path} ${kind}`);
  if (centres) return centres.flatMap((centre, index) => sidesOf({ rule: around(centre) }, `${path}[${index}]`));
  if (item) return [...new Set([0, (length ?? 2) - 1])].flatMap((index) => sidesOf(item, `${path}[${index}]`));
  return Object.entries(fields).flatMap(([name, node]) => sidesOf(node, member(path, name)));
}

function broken({ rule, centres, item, fields }, value, path = '') {
  if (fields) return Object.entries(value).flatMap(([name, child]) => broken(fields[name], child, member(path, name)));
  if (!rule)
    return value.flatMap((child, index) =>
      broken(item ?? { rule: around(centres[index]) }, child, `${path}[${index}]`),
    );
  const kinds = { min: value < rule.min, max: value > rule.max, allowed: rule.allowed?.includes(value) === false };
  return Object.keys(kinds).flatMap((kind) => (kinds[kind] ? [`${path} ${kind}`] : []));
}

const ajv = new Ajv2020({ strict: false, validateSchema: false, meta: false });
const bindingOf = (tree) => bound({ input_schema: schemaOf(tree), limits: limitsOf(tree) });
const structureOf = (schema) =>
  JSON.parse(JSON.stringify(schema, (key, value) => (/^(minimum|maximum|enum)$/.test(key) ? undefined : value)));

it('builds inputs that validate and are inside every limit', () => {
  fc.assert(
    fc.property(cases, (tree) => {
      const { input, alternate, spoiled } = bindingOf(tree);
      const validate = ajv.compile(schemaOf(tree));
      for (const valid of alternate ? [input, alternate] : [input]) {
        expect(validate(valid)).toBe(true);
        expect(broken(tree, valid)).toEqual([]);
      }
      expect(alternate).not.toEqual(input);
      expect(spoiled).toBeDefined();
      expect(validate(spoiled)).toBe(false);
    }),
    RUNS,
  );
}, 120_000);

it('probes every side with an input that breaks that side and nothing else', () => {
  fc.assert(
    fc.property(cases, (tree) => {
      const { probes, sides } = limitProbes(bindingOf(tree));
      const [validate, isWellFormed] = [schemaOf(tree), structureOf(schemaOf(tree))].map((schema) =>
        ajv.compile(schema),
      );
      for (const { side, input, inside_schema } of probes) {
        expect(broken(tree, input)).toEqual([side]);
        expect([isWellFormed(input), validate(input)]).toEqual([true, inside_schema]);
      }
      const expected = sidesOf(tree).sort();
      expect(sides.map(({ id }) => id).sort()).toEqual(expected);
      expect([...new Set(probes.map(({ side }) => side))].sort()).toEqual(expected);
    }),
    RUNS,
  );
}, 120_000);

const KEYWORDS =
  'type properties items prefixItems required enum const default anyOf oneOf allOf not $ref minimum maximum multipleOf minItems maxItems minLength pattern additionalProperties a min max allowed per'.split(
    ' ',
  );
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, false, 0, -1, 2, 1e9, 1e308, 'a', '#', '(', 'array', 'object', 'number', 'string'),
    fc.array(tie('junk'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYWORDS), tie('junk'), { maxKeys: 4 }),
  ),
}));

it('never throws on a malformed manifest, and leaves no side unaccounted for', () => {
  const ids = fc.constantFrom('x-cap.a.b.v1', 'cap.fluid.aspirate.v1', 'cap.device.configure.v1');
  fc.assert(
    fc.property(ids, junk, junk, junk, (capability_id, schema, rule, other) => {
      const limits = { a: rule, 'a[*].a': { max: 1 }, 'a[1]': { allowed: [1] } };
      const bindings = [schema, closed({ a: schema })].map((input_schema) => ({ capability_id, input_schema, limits }));
      const resources = [{ resource_id: 'main', state_schema: schema }, other];
      const manifests = [device(bindings, { resources, safety: { envelope: other, interlocks: [other] } }), other];
      for (const binding of resolveSubject(manifests, { published: [other], summaries: [other] }).bindings) {
        expect({ ...binding }.limited).toBe(true);
        const { probes, sides } = limitProbes(binding);
        for (const { id, why_unprobed } of sides) expect(probes.some(({ side }) => side === id)).toBe(!why_unprobed);
      }
    }),
    RUNS,
  );
}, 120_000);
