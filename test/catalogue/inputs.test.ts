import { describe, expect, it } from 'vitest';
import { CLASSES } from '../../catalogue/classes.js';
import { checkValue } from '../../schemas/device-schema.js';
import { array, bound, closed, integer, needing, number, object, text } from './devices.js';

const field = (schema, rule) => bound({ input_schema: needing({ x: schema }), limits: rule && { x: rule } });
const STEP = 'cap.world.step.v1';

describe('the valid input', () => {
  it('comes from the fixture, else a class example, else synthesis', () => {
    expect(bound({ capability_id: STEP }, { fixture: { valid: { ticks: 3 } } })).toMatchObject({
      input: { ticks: 3 },
      input_source: 'fixture',
    });
    expect(bound({ capability_id: STEP })).toMatchObject({ input: { ticks: 10 }, input_source: 'class example' });
    const narrow = { capability_id: STEP, input_schema: needing({ ticks: integer }), limits: { ticks: { max: 5 } } };
    expect(bound(narrow)).toMatchObject({ input: { ticks: 1 }, input_source: 'synthesis' });
  });

  it('is runnable on hardware only when the fixture gives it', () => {
    const step = { capability_id: STEP };
    expect(bound(step, { mode: 'simulated' }).runnable).toBe(true);
    expect(bound(step, { mode: 'hardware' }).runnable).toBe(false);
    const fixture = { valid: { ticks: 3 } };
    expect(bound(step, { mode: 'hardware', fixture }).runnable).toBe(true);
    const hazardous = { ...step, semantics: { risk_class: 'R3' } };
    expect(bound(hazardous, { mode: 'hardware', fixture }).runnable).toBe(false);
    expect(bound({ ...hazardous, requires_permit: true }, { mode: 'hardware', fixture }).runnable).toBe(true);
    const hybrid = (main) => ({ mode: 'hybrid', fidelity: { authority: { main } }, fixture });
    expect(bound(step, hybrid('model')).runnable).toBe(true);
    expect(bound(step, hybrid('hardware')).runnable).toBe(false);
  });

  it('cuts an example down to the declared fields', () => {
    const input_schema = needing({ joint_positions: array(number) });
    expect(bound({ capability_id: 'cap.motion.joint_position.v1', input_schema }).input).toEqual({
      joint_positions: [0, -0.5, 1.2],
    });
  });

  it.each([
    [{ const: 7 }, undefined, 7],
    [{ enum: ['a', 'b'] }, { allowed: ['b'] }, 'b'],
    [text, { allowed: ['q'] }, 'q'],
    [{ ...number, default: 4 }, undefined, 4],
    [{ ...number, default: 4 }, { max: 3 }, 1],
    [{ type: 'boolean' }, undefined, false],
    [{ ...text, minLength: 5 }, undefined, 'mhsxx'],
    [{ ...text, maxLength: 2 }, undefined, 'mh'],
    [number, { min: 5 }, 5],
    [number, { max: -2 }, -2],
    [{ ...integer, exclusiveMinimum: 3 }, undefined, 4],
    [{ ...number, exclusiveMinimum: 3 }, undefined, 3.000001],
    [{ ...number, minimum: 7, multipleOf: 5 }, undefined, 10],
    [array(number), undefined, [1]],
    [array(text, { minItems: 2, uniqueItems: true }), undefined, ['mhs', '1mhs']],
    [object({ b: number, a: number }, { minProperties: 1 }), undefined, { a: 1 }],
    [{ oneOf: [{ ...text, format: 'uri' }, number] }, undefined, 1],
  ])('synthesises %j under %j as %j', (schema, rule, x) => {
    expect(field(schema, rule).input).toEqual({ x });
  });

  it('overrides a default that is outside its limit', () => {
    expect(bound({ input_schema: closed({ x: { ...number, default: 9 } }), limits: { x: { max: 5 } } }).input).toEqual({
      x: 1,
    });
  });

  it.each([
    [{ ...text, pattern: '^m' }, undefined, 'x is text with a pattern or format'],
    [{ ...text, format: 'uri' }, undefined, 'x is text with a pattern or format'],
    [{ ...number, maximum: 1 }, { min: 2 }, 'x has no value inside'],
    [number, 'operator_required', "x waits for an operator's limit"],
    [{ $ref: '#' }, undefined, 'too deep'],
    [array(array(array(number, { minItems: 9999 }), { minItems: 9999 }), { minItems: 9999 }), undefined, 'too large'],
    [{ $ref: '#nowhere' }, undefined, 'unusable'],
  ])('says why %j has none', (schema, rule, why) => {
    const { input, why_no_input } = field(schema, rule);
    expect(input).toBeUndefined();
    expect(why_no_input).toContain(why);
  });

  it('exists for every class, and meets its schema', () => {
    const resources = [{ resource_id: 'main', state_schema: object({ gain: number }) }];
    for (const { capability_id, input_schema } of CLASSES) {
      expect(checkValue(input_schema, bound({ capability_id }, { resources }).input).valid, capability_id).toBe(true);
    }
  });
});

describe('the alternate', () => {
  it.each([
    [{ enum: ['a', 'b', 'c'] }, { allowed: ['a', 'c'] }, 'c'],
    [{ type: 'boolean' }, undefined, true],
    [number, undefined, 2],
    [number, { max: 1 }, 0],
    [number, { min: 0.5, max: 1 }, 0.75],
    [{ ...number, multipleOf: 5, minimum: 5 }, undefined, 10],
    [text, undefined, 'mhs-alt'],
  ])('of %j under %j is %j', (schema, rule, x) => {
    expect(field(schema, rule).alternate).toEqual({ x });
  });

  it('adds an optional field before it changes text', () => {
    expect(bound({ input_schema: closed({ a: text, b: number }, { required: ['a'] }) }).alternate).toEqual({
      a: 'mhs',
      b: 1,
    });
  });

  it("is the fixture's only if that differs", () => {
    const given = (alternate) =>
      bound({ capability_id: STEP }, { fixture: { valid: { ticks: 3 }, alternate } }).alternate;
    expect([given({ ticks: 4 }), given({ ticks: 3 })]).toEqual([{ ticks: 4 }, { ticks: 10 }]);
  });

  it('is absent where only one input is valid', () => {
    expect(field({ const: 1 }).alternate).toBeUndefined();
  });
});

describe('the spoiled input', () => {
  it.each([
    [needing({ z: text, a: number }), { z: 12345, a: 1 }],
    [closed({ z: text, a: number }), { a: 'mhs-invalid' }],
    [closed({ a: {} }), { __mhs_invalid_field__: { not: 'allowed' } }],
    [object({ a: {} }, { required: ['a'] }), {}],
    [object({ a: { maximum: 3 } }), undefined],
  ])('of %j is %j', (input_schema, spoiled) => {
    expect(bound({ input_schema }).spoiled).toEqual(spoiled);
  });
});

it.each([
  [closed({}), true],
  [{ type: 'object', maxProperties: 0 }, true],
  [object({}), false],
  [{ additionalProperties: false }, false],
  [closed({}, { patternProperties: { '^a': number } }), false],
  [closed({}, { minProperties: 1 }), false],
  [closed({}, { $ref: '#/$defs/a', $defs: { a: {} } }), false],
  [closed({ a: number }), false],
])('%j is input-free: %s', (input_schema, expected) => {
  expect(bound({ input_schema }).input_free).toBe(expected);
});
