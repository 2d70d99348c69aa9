import { describe, expect, it } from 'vitest';
import { limitProbes } from '../../catalogue/probes/limit-probes.js';
import { array, bound, closed, EXTENSION, integer, needing, number, object, text } from './devices.js';

const plan = (input_schema, limits, more) => limitProbes(bound({ input_schema, limits }, more));
const sent = ({ probes }) => probes.map(({ path, value }) => `${path}=${value}`);
const gaps = ({ sides }) => sides.filter((side) => side.why_unprobed).map(({ id }) => id);
const inputs = ({ probes }) => probes.map(({ input }) => input);
const field = (schema, rule) => plan(needing({ x: schema }), { x: rule });
const serial = { type: 'string', pattern: '^SN[0-9]{4}$' };
const aspirate = (input_schema, more = {}) =>
  limitProbes(bound({ capability_id: 'cap.fluid.aspirate.v1', input_schema, ...more }));

describe('values', () => {
  it.each([
    ['both sides of a bound', integer, { min: 1, max: 10 }, [11, 0]],
    ['a bound that the schema repeats', { ...integer, minimum: 1, maximum: 10 }, { min: 1, max: 10 }, [11, 0]],
    ['an integer under a fractional bound', integer, { min: 0.5, max: 2.5 }, [3, 0]],
    ['half the way to a near edge', { ...number, minimum: 0, maximum: 1 }, { min: 0.2, max: 0.5 }, [0.75, 0.1]],
    ['an exclusive edge', { ...number, exclusiveMaximum: 6 }, { max: 5 }, [5.5]],
    ['the grid', { ...number, multipleOf: 5 }, { min: 10, max: 22 }, [25, 5]],
    ['a decimal grid', { ...number, multipleOf: 0.1 }, { min: 0.1, max: 0.2 }, [0.3, 0]],
    ['an integer on a fractional grid', { ...integer, multipleOf: 0.4 }, { max: 2 }, [4]],
    ['an enum member past the bound', { ...integer, enum: [10, 20, 40] }, { max: 20 }, [40]],
    ['a set of numbers', { ...integer, minimum: 0, maximum: 10 }, { allowed: [1, 3, 5] }, [6, 0, 2]],
    ['a set of numbers that an enum repeats', { ...integer, enum: [1, 3, 5] }, { allowed: [1, 3, 5] }, [6, 0, 2]],
    ['a set at the edge of the schema', { ...integer, minimum: 0, maximum: 9 }, { allowed: [0, 1] }, [2]],
    ['a set that fills the schema', { ...integer, minimum: 0, maximum: 1 }, { allowed: [0, 1] }, [2]],
    ['a set of fractions', number, { allowed: [0.5, 1] }, [2, -0.5, 0.75]],
    ['an enum member that is not allowed', { ...text, enum: ['a', 'b', 'c'] }, { allowed: ['a'] }, ['b']],
    ['an enum that is all allowed', { ...text, enum: ['a'] }, { allowed: ['a'] }, ['mhs-conformance-not-allowed']],
    ['short text', { ...text, maxLength: 3 }, { allowed: ['on'] }, ['mhs']],
    ['short text whose cut is allowed', { ...text, maxLength: 3 }, { allowed: ['mhs'] }, ['mha']],
    ['a pattern', { ...text, pattern: '^[a-z]+$' }, { allowed: ['low', 'mid'] }, ['loa']],
    ['a pattern with a fixed end', { ...text, pattern: '^[0-9]ms$' }, { allowed: ['0ms', '1ms'] }, ['2ms']],
    ['a boolean', { type: 'boolean' }, { allowed: [true] }, [false]],
    ['a nullable number', { type: ['null', 'number'] }, { max: 3 }, [4]],
    ['an untyped field', {}, { max: 3 }, [4]],
    ['a bound where float32 has no odd numbers', integer, { min: -(2 ** 24), max: 2 ** 24 }, [16777218, -16777218]],
    ['a set of such numbers', number, { allowed: [2 ** 24] }, [16777218, 16777215]],
    ['a bound past 2^53', number, { min: 1, max: 1e16 }, [10000001346306048, 0]],
    ['a bound past 2^53 on an integer', integer, { max: 1e16 }, [10000001346306048]],
    ['a bound past float32', number, { max: 2 ** 200 }, [2 ** 200 + 2 ** 177]],
    ['the largest double, which refuses nothing', number, { min: 1, max: Number.MAX_VALUE }, [0]],
  ])('%s', (_, schema, rule, values) => {
    const result = field(schema, rule);
    expect(result.probes.map(({ value }) => value)).toEqual(values);
    expect(gaps(result)).toEqual([]);
  });

  it.each([
    ['text with a format', { ...text, format: 'uri' }, { allowed: ['a:b'] }, 'x allowed'],
    [
      'a pattern that takes only what is allowed',
      { ...text, pattern: '^(on|off)$' },
      { allowed: ['on', 'off'] },
      'x allowed',
    ],
    ['both booleans', { type: 'boolean' }, { allowed: [true, false] }, 'x allowed'],
  ])('leaves a gap for %s', (_, schema, rule, gap) => {
    const result = field(schema, rule);
    expect([sent(result), gaps(result)]).toEqual([[], [gap]]);
  });

  it('takes one float32 step on a grid that is finer', () => {
    const [probe] = field({ ...number, multipleOf: 1e-9 }, { max: 1 }).probes;
    expect(Math.fround(probe.value)).toBe(1 + 2 ** -23);
  });

  it('says whether only the limit refuses a probe', () => {
    const { probes } = field({ ...integer, minimum: 0, maximum: 99 }, { min: 0, max: 10 });
    expect(probes.map((probe) => probe.inside_schema)).toEqual([true, false]);
  });

  it('keeps a probe of a set inside the bounds beside it', () => {
    const { probes } = field(integer, { min: 0, max: 5, allowed: [0, 2, 5] });
    expect(probes.filter(({ kind }) => kind === 'allowed')).toMatchObject([{ value: 1, sides: ['x allowed'] }]);
  });

  it('sends no value that another rule of the schema would refuse first', () => {
    const schema = needing({ x: number }, { not: object({ x: { minimum: 5 } }) });
    expect(gaps(plan(schema, { x: { min: 0, max: 4.5 } }))).toEqual(['x max']);
  });
});

describe('elements', () => {
  it('reaches a nested leaf and builds its optional parent', () => {
    const result = plan(closed({ position: needing({ x: number, z: number }) }), { 'position.z': { max: 9 } });
    expect(inputs(result)).toEqual([{ position: { x: 1, z: 10 } }]);
  });

  it('probes every element of a per-element bound, the others inside theirs', () => {
    const result = field(array(number, { minItems: 3, maxItems: 3 }), { min: [0, 5, -9], max: [2, 6, -3] });
    expect(sent(result)).toEqual(['x[0]=3', 'x[1]=7', 'x[2]=-2', 'x[0]=-1', 'x[1]=4', 'x[2]=-10']);
    expect(result.probes[0].input).toEqual({ x: [3, 5, -9] });
  });

  it.each([
    ['a fixed length', array(number, { minItems: 6, maxItems: 6 }), ['x[0]=6', 'x[5]=6']],
    ['a closed tuple', array(false, { prefixItems: [number, number, number] }), ['x[0]=6', 'x[2]=6']],
    ['a draft-07 tuple', array([number, number, number], { additionalItems: false }), ['x[0]=6', 'x[2]=6']],
    ['an open length', array(number), ['x[0]=6', 'x[1]=6']],
    ['a least length', array(number, { minItems: 4 }), ['x[0]=6', 'x[3]=6']],
    ['a single element', array(number, { maxItems: 1 }), ['x[0]=6']],
    ['unique elements', array(integer, { uniqueItems: true, minItems: 3 }), ['x[0]=6', 'x[2]=6']],
    ['a matrix', array(array(number)), ['x[0][0]=6', 'x[0][1]=6', 'x[1][0]=6', 'x[1][1]=6']],
    ['one number or many', { anyOf: [number, array(number)] }, ['x=6', 'x[0]=6', 'x[1]=6']],
  ])('probes the first and last of %s', (_, schema, expected) => {
    const result = field(schema, { max: 5 });
    expect([sent(result), gaps(result)]).toEqual([expected, []]);
  });

  it('grows a list by copying an element that could not be made up', () => {
    const points = [{ id: 'SN0001', z: 1 }];
    const schema = needing({ points: array(needing({ id: serial, z: number })) });
    const result = plan(schema, { 'points[*].z': { max: 5 } }, { fixture: { valid: { points } } });
    expect(inputs(result)).toEqual([
      { points: [{ id: 'SN0001', z: 6 }] },
      { points: [points[0], { id: 'SN0001', z: 6 }] },
    ]);
  });

  it('intersects rules that name one element in different ways', () => {
    const result = plan(needing({ x: array(number) }), { x: { max: 9 }, 'x[0]': { max: 3 }, 'x[4]': { min: 0 } });
    expect(sent(result).sort()).toEqual(['x[0]=4', 'x[1]=10', 'x[4]=-1', 'x[4]=10']);
  });

  it('spends 256 elements breadth first and names the rest', () => {
    const wide = array(number, { minItems: 300, maxItems: 300 });
    const result = plan(needing({ a: wide, z: number }), { a: { max: Array(300).fill(5) }, z: { max: 5 } });
    expect(result.probes).toHaveLength(256);
    expect(sent(result).slice(0, 3)).toEqual(['a[0]=6', 'z=6', 'a[1]=6']);
    expect(gaps(result)).toEqual(Array.from({ length: 45 }, (_, index) => `a[${255 + index}] max`));
  });
});

describe('fields', () => {
  it.each(['anyOf', 'oneOf'])('finds a field in each %s branch', (keyword) => {
    const branch = (kind, name) => needing({ kind: { const: kind }, [name]: number });
    const result = plan({ [keyword]: [branch('a', 'x'), branch('b', 'y')] }, { x: { max: 1 }, y: { max: 2 } });
    expect(inputs(result)).toEqual([
      { kind: 'a', x: 2 },
      { kind: 'b', y: 3 },
    ]);
  });

  it('drops a field that excludes the probed one', () => {
    const schema = closed({ x: number, y: number }, { oneOf: [{ required: ['x'] }, { required: ['y'] }] });
    expect(inputs(plan(schema, { y: { max: 2 } }))).toEqual([{ y: 3 }]);
  });

  it('follows references and allOf', () => {
    const schema = { $defs: { step: integer }, allOf: [object({ x: { $ref: '#/$defs/step' } })] };
    expect(sent(plan(schema, { x: { max: 1.5 } }))).toEqual(['x=2']);
  });

  it.each([
    ['an open binding', object({ volume_ul: number }, { required: ['volume_ul'] })],
    ['a name only in required', object({ volume_ul: number }, { required: ['volume'] })],
    ['patternProperties', closed({ volume_ul: number }, { required: [], patternProperties: { '^vol': number } })],
  ])('probes the class limit on a field admitted by %s', (_, schema) => {
    expect(sent(aspirate(schema))).toEqual(['volume=1001', 'volume=-1']);
  });

  it.each([
    ['a closed binding', needing({ volume_ul: number })],
    ['every branch', { anyOf: [needing({ a: number }), needing({ b: number })] }],
    ['one allOf member', { allOf: [needing({ a: number }), { type: 'object' }] }],
    ['its type', needing({ volume: text })],
  ])('only notes a class limit on a field refused by %s', (_, schema) => {
    const { probes, sides, notes } = aspirate(schema);
    expect([probes, sides]).toEqual([[], []]);
    expect(notes).toEqual([expect.stringContaining('class limit on volume does not apply')]);
  });

  it('does not take unevaluatedProperties for a refusal', () => {
    expect(sent(aspirate(object({ a: number }, { required: [], unevaluatedProperties: false })))).toHaveLength(2);
  });

  it.each([
    ['not', { not: { required: ['volume'] } }],
    ['if and then', JSON.parse('{"if": {"required": ["volume"]}, "then": {"not": {}}}')],
  ])('leaves a gap where only %s keeps the field out', (_, more) => {
    expect(gaps(aspirate(object({ a: number }, { required: [], ...more })))).toEqual(['volume max', 'volume min']);
  });

  it("leaves a gap for the device's own limit on a refused field", () => {
    const schema = needing({ a: number });
    expect(gaps(plan(schema, { b: { max: 1 } }))).toEqual(['b max']);
    expect(gaps(plan(schema, {}, { safety: { envelope: { [EXTENSION]: { b: { max: 1 } } } } }))).toEqual(['b max']);
    const branches = { anyOf: [schema] };
    expect(gaps(aspirate(branches, { limits: { volume: { max: 1000 } } }))).toEqual(['volume max']);
  });

  it('leaves a gap for a limit whose path cannot be read', () => {
    expect(gaps(plan(needing({ a: number }), { 'a..b': { max: 1 } }))).toEqual(['a..b max']);
  });

  it.each([
    ['cap.optics.set_power.v1', {}, ['power=1001', 'power=-1']],
    ['cap.motion.stop.v1', { deceleration: { max: 3 } }, ['deceleration=4']],
  ])('probes %s though it is gated or a stop', (capability_id, limits, expected) => {
    expect(sent(limitProbes(bound({ capability_id, limits })))).toEqual(expected);
  });
});

describe('sources', () => {
  it('probes the tightest of class, binding, envelope pattern and published limits', () => {
    const binding = bound(
      { capability_id: 'cap.thermal.setpoint.v1', limits: { target_temperature: { max: 150 }, rate: { max: 5 } } },
      {
        safety: { envelope: { 'cap.*': { target_temperature: { max: 120 } } } },
        published: { limits: { rate: { max: 2 } } },
      },
    );
    expect(sent(limitProbes(binding))).toEqual(['rate=3', 'target_temperature=121', 'target_temperature=-51']);
  });

  it('notes a wider published limit and probes the declared one', () => {
    const result = plan(needing({ x: number }), { x: { max: 5 } }, { published: { limits: { x: { max: 50 } } } });
    expect([sent(result), result.notes]).toEqual([['x=6'], [expect.stringContaining('wider limit on x')]]);
  });

  it("probes although another field waits for an operator's limit", () => {
    expect(sent(plan(needing({ x: number, y: number }), { x: { max: 5 }, y: 'operator_required' }))).toEqual(['x=6']);
  });
});

describe('fixtures', () => {
  const schema = needing({ id: serial, x: number, y: number });
  const limits = { x: { min: 0, max: 5 }, y: { max: 5 } };

  it('names every side, and the reason, when there is no base input', () => {
    const result = plan(schema, limits);
    expect([sent(result), gaps(result)]).toEqual([[], ['x max', 'x min', 'y max']]);
    expect(result.sides[0].why_unprobed).toContain('id is text with a pattern or format');
  });

  it('sends them first and derives a base from them', () => {
    const result = plan(schema, limits, { fixture: { out_of_envelope: [{ id: 'SN0001', x: 99, y: 2 }] } });
    expect([sent(result), gaps(result)]).toEqual([['x=99', 'x=6', 'y=6', 'x=-1'], []]);
    expect(result.probes.map(({ source }) => source)).toEqual(['fixture', 'derived', 'derived', 'derived']);
    expect(result.probes[2].input).toEqual({ id: 'SN0001', x: 1, y: 6 });
  });

  it('covers only the element and side that one breaks', () => {
    const points = needing({ id: serial, points: array(needing({ z: number })) });
    const fixture = { out_of_envelope: [{ id: 'no serial', points: [{ z: 9 }] }] };
    const result = plan(points, { 'points[*].z': { min: 0, max: 5 } }, { fixture });
    expect(gaps(result)).toEqual(['points[0].z min', 'points[1].z max', 'points[1].z min']);
  });

  it('credits no side to an input that is out at two leaves', () => {
    const result = plan(schema, limits, { fixture: { out_of_envelope: [{ id: 'no serial', x: 9, y: 9 }] } });
    expect(result.probes).toMatchObject([{ side: 'out_of_envelope[0]', sides: ['x max', 'y max'] }]);
    expect(gaps(result)).toHaveLength(3);
  });

  it('closes a gap for a value that cannot be made up', () => {
    const fixture = { out_of_envelope: [{ x: 'c:d' }] };
    expect(gaps(plan(needing({ x: { ...text, format: 'uri' } }), { x: { allowed: ['a:b'] } }, { fixture }))).toEqual(
      [],
    );
  });

  it('does not build on a "valid" input that is outside a limit', () => {
    const result = plan(schema, limits, { fixture: { valid: { id: 'SN0001', x: 2, y: 99 } } });
    expect(result.probes.map(({ sides }) => sides)).toEqual([['x max'], ['y max'], ['x min']]);
  });

  it('notes an input that breaks no known limit', () => {
    const result = plan(needing({ x: number }), { x: { max: 5 } }, { fixture: { out_of_envelope: [{ x: 1 }] } });
    expect(result.probes[0]).toMatchObject({ sides: [], input: { x: 1 } });
    expect(result.notes).toEqual(['out_of_envelope[0] breaks no limit that the endpoint declares']);
  });
});
