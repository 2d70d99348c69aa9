import { describe, expect, it } from 'vitest';
import { checkValue, matchesPattern } from '../../schemas/device-schema.js';

const nested = (depth) => (depth === 0 ? {} : { properties: { a: nested(depth - 1) } });
const doubling = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [
    `d${n}`,
    n === 39 ? {} : { allOf: [{ $ref: `#/$defs/d${n + 1}` }, { $ref: `#/$defs/d${n + 1}` }] },
  ]),
);

describe('checkValue', () => {
  it.each([
    [{ multipleOf: 0.1 }, 0.3, 0.35],
    [{ multipleOf: 0.01 }, 12.34, 0.015],
    [{ minimum: 0, exclusiveMinimum: true }, 1, 0],
    [{ maximum: 5, exclusiveMaximum: true }, 4, 5],
    [{ maximum: 5, exclusiveMaximum: false }, 5, 6],
    [{ exclusiveMaximum: 5 }, 4.9, 5],
    [{ type: 'number' }, 1, Number.POSITIVE_INFINITY],
    [{ type: 'string', nullable: true }, 'a', null],
    [{ type: 'integer', $async: true, id: 'x', $schema: 'http://json-schema.org/draft-04/schema#' }, 1, 1.5],
    [{ type: 'string', format: 'date-time' }, 'yesterday', 1],
    [{ maxLength: 1 }, '😀', 'ab'],
    [{ required: ['toString'] }, { toString: 1 }, {}],
    [{ maxProperties: 1, dependentRequired: { a: ['b'] }, unevaluatedProperties: false }, { a: 1 }, { a: 1, b: 1 }],
    [{ items: [{ type: 'string' }], additionalItems: false }, ['a'], ['a', 'b']],
    [{ items: [{ type: 'string' }] }, ['a', 1], [1]],
    [{ prefixItems: [{ type: 'string' }], items: { type: 'number' } }, ['a', 1], ['a', 'b']],
    [{ contains: { const: 1 }, minContains: 2, maxContains: 2 }, [1, 2, 1], [1, 2]],
    [{ uniqueItems: true }, [{ valueOf: 1 }, { valueOf: 2 }], [{ valueOf: 1 }, { valueOf: 1 }]],
    [{ uniqueItems: true }, [1, true, '1'], JSON.parse('[{"a":1,"b":2},{"b":2,"a":1}]')],
    [{ const: { a: 1 } }, Object.assign(Object.create(null), { a: 1 }), { a: 2 }],
    [{ enum: [1, null] }, null, true],
    [{ anyOf: [{ enum: [] }, { type: 'null' }] }, null, 1],
    [{ patternProperties: { '^\\d\\Z': { type: 'number' } }, additionalProperties: false }, { '٣': 1 }, { a: 1 }],
    [{ propertyNames: { maxLength: 1 } }, { a: 1 }, { ab: 1 }],
    [JSON.parse('{"if":{"type":"string"},"then":{"minLength":2},"else":{"minimum":2}}'), 'ab', 1],
    [{ $ref: '#/definitions/a~1b', maximum: 3, definitions: { 'a/b': { minimum: 1 } } }, 2, 4],
    [{ type: 'object', properties: { next: { $ref: '#' } } }, { next: { next: {} } }, { next: { next: 1 } }],
    [JSON.parse('{"properties":{"__proto__":{"type":"number"}}}'), {}, JSON.parse('{"__proto__":"a"}')],
  ])('%j accepts %j and refuses %j', (schema, good, bad) => {
    expect(checkValue(schema, good)).toEqual({ valid: true, errors: [] });
    const refused = checkValue(schema, bad);
    expect([refused.valid, refused.unusable, refused.errors.length > 0]).toEqual([false, undefined, true]);
  });

  it.each([
    [true, 'a schema cannot be true'],
    [{ properties: { a: true } }, 'the schema of "a" cannot be true'],
    [{ properties: { a: 'number' } }, 'cannot be "number"'],
    [{ type: 'float' }, 'type cannot be "float"'],
    [{ maximum: '5' }, 'maximum cannot be "5"'],
    [{ multipleOf: 0 }, 'multipleOf cannot be 0'],
    [{ pattern: '\\p{L}' }, 'the escape \\p is not supported'],
    [{ $ref: '#' }, 'loop'],
    [{ $ref: '#/$defs/a', $defs: { a: { anyOf: [{ $ref: '#/$defs/b' }] }, b: { $ref: '#/$defs/a' } } }, 'loop'],
    [{ $ref: '#name' }, 'anchor'],
    [{ $ref: '#/$defs/absent' }, 'names no schema'],
    [{ $ref: 'https://example.invalid/a.json' }, 'never fetched'],
    [{ $ref: '#/$defs/d0', $defs: doubling }, 'expand past the limit'],
    [nested(200), 'limit of 128 levels'],
  ])('names why schema %# cannot be used', (schema, reason) => {
    expect(checkValue(schema, {})).toEqual({ valid: false, errors: [], unusable: expect.stringContaining(reason) });
  });

  it('gives every error by path, without the noise of single branches', () => {
    const schema = {
      required: ['speed'],
      additionalProperties: false,
      properties: { points: { items: { maximum: 1 } }, gear: { anyOf: [{ type: 'string' }, { maximum: 1 }] } },
    };
    const { errors } = checkValue(schema, { points: [0, 2], gear: 3, extra: 1 });
    expect(errors.map(({ path, keyword }) => `${path} ${keyword}`).sort()).toEqual([
      'extra additionalProperties',
      'gear anyOf',
      'points[1] maximum',
      'speed required',
    ]);
  });

  it('keeps schemas with the same $id apart', () => {
    expect(checkValue({ $id: 'same', type: 'string' }, 'a').valid).toBe(true);
    expect(checkValue({ $id: 'same', type: 'number' }, 'a').valid).toBe(false);
  });

  it('cuts off a catastrophic pattern, and then refuses it in every schema', () => {
    // A refusal lasts as long as the process, so no other test may use this pattern.
    const pattern = '^(?:a+|once)+$';
    expect(checkValue({ pattern, minLength: 1 }, 'a').valid).toBe(true);
    expect(checkValue({ pattern }, `${'a'.repeat(60)}!`).unusable).toContain('limit of 2000 ms');
    expect(checkValue({ pattern, minLength: 1 }, 'a').unusable).toContain(pattern);
    expect(matchesPattern(pattern, 'a')).toBeUndefined();
    expect(matchesPattern('^a+$', 'a')).toBe(true);
  });
});

describe('matchesPattern', () => {
  it.each([
    ['b', 'abc', 'ac'],
    ['^a$', 'a\n', 'a\n\n'],
    ['\\Aa\\Z', 'a', 'a\n'],
    ['^\\d$', '٣', 'a'],
    ['(?a)^\\d$', '3', '٣'],
    ['^\\w+$', 'é_1', 'a-b'],
    ['^\\s$', '\x1c', '\ufeff'],
    ['^.$', '\r', '\n'],
    ['(?s)^.$', '\n', 'ab'],
    ['(?m)^b$', 'a\nb\nc', 'a\rb'],
    ['(?i)^ab$', 'AB', 'ac'],
    ['^a\\-\\_\\ b$', 'a-_ b', 'a_b'],
    ['^a{,2}$', '', 'aaa'],
    ['^a{b}]$', 'a{b}]', 'ab'],
    ['^[]a]+$', ']a', 'b'],
    ['^[^]a]$', 'b', ']'],
    ['^[\\w.-]+$', 'a.-', '+'],
    ['^[^\\W\\d]+$', 'aé', 'a1'],
    ['^[\\S ]+$', 'a b', 'a\tb'],
    ['\\bé\\b', 'a é', 'aé'],
    ['\\B', 'ab', 'a😀a'],
    ['^(?P<n>[ab])\\1$', 'aa', 'ab'],
    ['^\\x41\\101\\U0001F600(?#note)$', 'AA😀', 'AA'],
  ])('%j finds %j and not %j', (pattern, good, bad) => {
    expect([matchesPattern(pattern, good), matchesPattern(pattern, bad)]).toEqual([true, false]);
  });

  it.each(['(', 'a)(b', '[a', '[]', '\\', '\\q', '[\\w-.]', '(?<n>a)', '(?x)a', 'a++', '(?>a)', '(a)?\\1', '(?<=a+)b'])(
    'has no answer for %j',
    (pattern) => expect(matchesPattern(pattern, 'a')).toBeUndefined(),
  );
});
