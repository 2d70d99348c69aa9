import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { checkValue } from '../../schemas/device-schema.js';
import { createFixedCompiler } from '../../schemas/fixed-compiler.js';
import { SCHEMA_NAMES, SCHEMA_PARTS, schemaDocument } from '../../schemas/schema-files.js';
import { schemaErrors } from '../../schemas/validate.js';
import { withValueAt } from '../../schemas/value-path.js';
import { manifest, receipt, ULID } from './samples.js';

const strict = new Ajv2020({ strictTypes: false, validateFormats: false, allowMatchingProperties: true });
for (const name of [...SCHEMA_NAMES, ...SCHEMA_PARTS]) strict.addSchema(schemaDocument(name), `${name}.schema.json`);

it.each(SCHEMA_NAMES)('%s is JSON Schema with no misspelt keyword', (name) => {
  expect(strict.getSchema(`${name}.schema.json`)?.(5)).toBe(false);
});

it('accepts a manifest and a receipt', () => {
  expect([schemaErrors('manifest', { ...manifest, 'x-mine': 1 }), schemaErrors('receipt', receipt)]).toEqual([[], []]);
});

it.each([
  [['mode'], 'simulated', '', 'lacks the key "fidelity"'],
  [['fidelity'], {}, '/fidelity', 'is not allowed here'],
  [['display_name'], 3, '/display_name', 'must be a string'],
  [['capabilities', 0, 'verb'], 'do', '/capabilities/0/verb', 'must be one of read, write, invoke'],
  [['capabilities', 0, 'limits', 'a b'], { max: 1 }, '/capabilities/0/limits', 'has the key "a b", which must match'],
  [['capabilities', 0, 'limits', 'a'], 'none', '/capabilities/0/limits/a', 'must be "operator_required"'],
  [['reference'], [], '/reference', 'must be an object'],
  [
    ['safety', 'estop'],
    { kind: 'both', latching: true, terminal: 'fuse', reenable: 'cap.a.v1' },
    '/safety/estop',
    'must not have reenable with terminal',
  ],
])('gives one readable error for %j = %j', (path, value, pointer, message) => {
  expect(schemaErrors('manifest', withValueAt(manifest, path, value))).toMatchObject([
    { pointer, message: expect.stringContaining(message) },
  ]);
});

it('names an unknown key and those that are allowed', () => {
  expect(schemaErrors('receipt', { ...receipt, progress: { precent: 1 } })).toMatchObject([
    { pointer: '/progress', property: 'precent', allowed: ['message', 'percent', 'ticks'] },
  ]);
});

it('collects the errors of a long list without copying them for each item', () => {
  const validate = createFixedCompiler().getSchema('manifest.schema.json');
  expect(String(validate)).not.toContain('.concat(');
  expect(schemaErrors('manifest', { ...manifest, capabilities: Array(5000).fill(1) })).toHaveLength(5000);
});

it('refuses a value with more faults than it will collect', () => {
  const items = Array(100_001).fill(1);
  expect(schemaErrors('manifest', { ...manifest, capabilities: items })).toMatchObject([{ keyword: 'limit' }]);
  const schema = { items: { type: 'string' } };
  expect(checkValue(schema, items)).toMatchObject({
    valid: false,
    unusable: expect.stringContaining('limit of 100000'),
  });
  expect(checkValue(schema, ['a']).valid).toBe(true);
});

it("leaves alone a property whose name looks like Ajv's code", () => {
  const name = 'vErrors.push(err0);';
  expect(checkValue({ required: [name] }, { [name]: 1 }).valid).toBe(true);
});

it.each([
  ['defs.schema.json#/$defs/ulid', ULID, 'a'],
  ['https://openmhs.invalid/schema/0.9/defs.schema.json#/$defs/riskClass', 'R1', 'R9'],
  ['receipt.schema.json', receipt, { ...receipt, status: 'failed' }],
  ['device.schema.json', manifest, { ...manifest, fidelity: {} }],
])("serves a device's $ref to %s", ($ref, good, bad) => {
  expect(checkValue({ $ref }, good)).toEqual({ valid: true, errors: [] });
  expect(checkValue({ $ref }, bad).errors).toHaveLength(1);
});
