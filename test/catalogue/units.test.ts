import { describe, expect, it } from 'vitest';
import { CLASSES } from '../../catalogue/classes.js';
import { numericFields } from '../../catalogue/numeric-fields.js';
import { isUcum } from '../../catalogue/ucum.js';

describe('isUcum', () => {
  const codes = "1 % /min m/s2 N.m uL/s dam dar Cel kOhm s-1 10*3/uL mm[Hg] [degF] B[10.nV] {rev}/min mg{dry} ' KiBy";
  it.each([...codes.split(' '), 'W/(m2.K)', 'mol/(L.(s))'])('accepts %s', (code) => expect(isUcum(code)).toBe(true));

  const others = 'rpm degC °C µL ohm hz sec kmin m/s^2 N*m m//s m. (m m(s) () mm[] {a}m percent';
  it.each([...others.split(' '), '', 'N m'])('refuses %j', (code) => expect(isUcum(code)).toBe(false));
});

describe('numericFields', () => {
  it('finds numbers in arrays, behind references and among choices', () => {
    const schema = {
      $defs: { length: { type: 'number', 'x-mhs-unit': 'mm' } },
      properties: {
        name: { type: 'string' },
        count: { type: 'integer' },
        path: { type: 'array', items: { properties: { x: { $ref: '#/$defs/length' } } } },
        speed: { anyOf: [{ type: 'null' }, { type: 'number' }] },
      },
    };
    expect(numericFields(schema)).toEqual([
      { path: 'count', integer: true, units: [] },
      { path: 'path[*].x', integer: false, units: ['mm'] },
      { path: 'speed', integer: false, units: [] },
    ]);
  });

  it('finds a UCUM unit on every fractional field of the catalogue', () => {
    const fields = CLASSES.flatMap(({ input_schema, output_schema }) => [input_schema, output_schema]).flatMap(
      numericFields,
    );
    expect(fields.length).toBeGreaterThan(100);
    expect(fields.filter(({ integer, units }) => !units.every(isUcum) || (!integer && units.length === 0))).toEqual([]);
  });
});
