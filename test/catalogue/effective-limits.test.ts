import { describe, expect, it } from 'vitest';
import { mergedSchema } from '../../catalogue/inputs/merged-schema.js';
import { asPublished, effectiveLimits } from '../../catalogue/limits/effective-limits.js';
import { limitFaults } from '../../catalogue/limits/limit-faults.js';
import { array, closed, DEVICE, device, EXTENSION, needing, number, object, text } from './devices.js';

const HEAT = 'cap.thermal.setpoint.v1';
const overlayOf = (entries) => ({ devices: { [DEVICE]: entries } });
const first = (manifest, options) => effectiveLimits(manifest, manifest.capabilities[0], options);
const input_schema = needing({
  x: { ...number, 'x-mhs-unit': 'mm' },
  pair: array(number, { minItems: 2, maxItems: 2 }),
  many: array(number),
  name: text,
  at: closed({ z: number }),
});
const limited = (limits, envelope = {}) => device([{ input_schema, limits }], { safety: { envelope } });
const state_schema = object({ setpoint: number, temperature: { ...number, readOnly: true } });
const configurable = (limits) =>
  device([{ capability_id: 'cap.device.configure.v1', limits }], {
    resources: [{ resource_id: 'main', state_schema }],
  });

describe('effective limits', () => {
  it('takes the tightest of each bound and remembers whose it is', () => {
    const envelope = { 'cap.thermal.*': { target_temperature: { max: 120 } }, [HEAT]: { rate: { min: 1 } } };
    const manifest = device([{ capability_id: HEAT, limits: { rate: { max: 5 }, wait: { allowed: [true] } } }], {
      safety: { envelope },
    });
    const { limits, unlimited, faults } = first(manifest, { overlay: overlayOf({ [HEAT]: { rate: { max: 2 } } }) });
    expect(limits).toEqual({
      target_temperature: { min: -50, max: 120, unit: 'Cel', origins: { min: 'class', max: 'envelope:cap.thermal.*' } },
      rate: { min: 1, max: 2, origins: { min: 'envelope', max: 'overlay' } },
      wait: { allowed: [true], origins: { allowed: 'binding' } },
    });
    expect([unlimited, faults]).toEqual([['tolerance'], []]);
  });

  it('intersects a per-element bound with a scalar one, and sets with sets', () => {
    const envelope = { [EXTENSION]: { 'pair[*]': { max: 5 }, name: { allowed: ['b', 'c'] } } };
    expect(first(limited({ pair: { max: [1, 9] }, name: { allowed: ['a', 'b'] } }, envelope)).limits).toEqual({
      pair: { max: [1, 5], origins: { max: ['binding', 'envelope'] } },
      name: { allowed: ['b'], origins: { allowed: 'envelope' } },
    });
  });

  it('keeps the smallest budget apart from the bounds of one call', () => {
    const result = first(
      limited({ x: { min: 0, max: 90, per: 'session' } }, { [EXTENSION]: { x: { max: 50, per: 'session' } } }),
    );
    expect(result.cumulative).toEqual([{ path: 'x', per: 'session', max: 50, origin: 'envelope' }]);
    expect(result.limits.x).toEqual({ min: 0, origins: { min: 'binding' } });
  });

  it('lets only an overlay, or what is published, fill a deferred bound', () => {
    const manifest = configurable({ setpoint: 'operator_required' });
    const filled = first(manifest, { overlay: overlayOf({ setpoint: { max: 9 } }) });
    expect([filled.operator_required, filled.limits.setpoint.max]).toEqual([[], 9]);
    expect(first(manifest, { published: asPublished(filled) }).operator_required).toEqual([]);
    expect(first(manifest, { published: asPublished(first(manifest)) }).operator_required).toEqual(['setpoint']);
    expect(first(limited({ x: 'operator_required' }, { [EXTENSION]: { x: { max: 1 } } })).operator_required).toEqual([
      'x',
    ]);
  });

  it('applies a path under a pattern only where it resolves', () => {
    const manifest = device([{ capability_id: 'cap.motion.stop.v1' }, { capability_id: HEAT }], {
      safety: { envelope: { 'cap.*': { rate: { max: 1 } } } },
    });
    expect([first(manifest).limits, limitFaults(manifest)]).toEqual([{}, []]);
  });

  it('does not revive a class limit that no input can carry because it is published', () => {
    const manifest = device([{ capability_id: HEAT, input_schema: needing({ celsius: number }) }]);
    expect(first(manifest, { published: { limits: { target_temperature: { max: 300 } } } }).limits).toEqual({});
  });
});

describe('load errors', () => {
  it.each([
    ['limit-path-resolves', limited({ y: { max: 1 } })],
    ['limit-path-resolves', limited({ 'pair[2]': { max: 1 } })],
    ['limit-path-resolves', limited({ 'x[*]': { max: 1 } })],
    ['limit-path-resolves', limited({ constructor: { max: 1 } })],
    ['limit-path-resolves', limited({}, { 'x-cap.test.*': { y: { max: 1 } } })],
    ['limit-path-resolves', configurable({}), { temperature: { max: 1 } }],
    ['limit-rule-invalid', limited({ x: { maxx: 1 } })],
    ['limit-rule-invalid', limited({ x: { max: '1' } })],
    ['limit-rule-invalid', limited({ x: { max: Number.POSITIVE_INFINITY } })],
    ['limit-rule-invalid', limited({ x: { max: 1, per: 'day' } })],
    ['limit-rule-invalid', limited({ x: { max: 1, source: 'vendor_doc' } })],
    ['limit-rule-invalid', limited({ x: 5 })],
    ['limit-field-type', limited({ name: { max: 1 } })],
    ['limit-field-type', limited({ at: { max: 1 } })],
    ['limit-length', limited({ x: { max: [1] } })],
    ['limit-length', limited({ many: { max: [1, 2] } })],
    ['limit-length', limited({ pair: { max: [1, 2, 3] } })],
    ['limit-unit-matches-field', limited({ x: { max: 1, unit: 'm' } }, { [EXTENSION]: { x: { max: 1, unit: 'mm' } } })],
    ['limit-contradiction', limited({ x: { min: 5 } }, { [EXTENSION]: { x: { max: 1 } } })],
    ['limit-contradiction', limited({ name: { allowed: ['a'] } }, { [EXTENSION]: { name: { allowed: ['b'] } } })],
    ['limit-contradiction', limited({ pair: { names: ['a', 'b'] } }, { [EXTENSION]: { pair: { names: ['b', 'a'] } } })],
    ['overlay-widens', limited({ x: { max: 1 } }), { [EXTENSION]: { x: { max: 2 } } }],
    ['overlay-widens', limited({ name: { allowed: ['a'] } }), { [EXTENSION]: { name: { allowed: ['a', 'b'] } } }],
    ['overlay-unbound', limited({}), { [HEAT]: { rate: { max: 2 } } }],
    ['envelope-key-invalid', limited({}, { x: { max: 1 } })],
    ['envelope-unbound', limited({}, { [HEAT]: {} })],
  ])('%s (%#)', (rule, manifest, overlay) => {
    expect(limitFaults(manifest, overlay && overlayOf(overlay)).map((fault) => fault.rule)).toEqual([rule]);
  });

  it('takes a unit on a field that states none, and an envelope for an absent test hook', () => {
    expect(limitFaults(limited({ 'at.z': { max: 1, unit: 'mm' } }, { 'x-cap.mhs-test.delay.v1': {} }))).toEqual([]);
  });
});

describe('the merged schema', () => {
  const merged = (schema) => mergedSchema({}, { capability_id: HEAT, input_schema: schema });

  it("is the class's for a skeleton", () => {
    expect(merged({ type: 'object', properties: {} }).required).toEqual(['target_temperature']);
  });

  it('keeps what is stated, even if wider, and inherits the rest', () => {
    const { properties, additionalProperties } = merged(object({ rate: { minimum: -5 } }));
    expect(properties.rate).toMatchObject({ type: 'number', minimum: -5, 'x-mhs-unit': 'K/min' });
    expect([Object.keys(properties).length, additionalProperties]).toEqual([4, false]);
  });

  it('gives a closed binding only the required fields', () => {
    expect(Object.keys(merged(closed({ rate: number })).properties)).toEqual(['rate', 'target_temperature']);
  });

  it('is the writable state for configure', () => {
    const manifest = configurable({});
    expect(mergedSchema(manifest, manifest.capabilities[0])).toEqual(
      closed({ setpoint: number }, { minProperties: 1 }),
    );
  });
});
