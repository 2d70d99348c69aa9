import { describe, expect, test } from 'vitest';
import { resolveBinding } from '../../../catalogue/binding.js';
import { drift } from '../../../catalogue/drift.js';
import { referenceSubject } from '../../../reference/subjects.js';
import { digest } from '../../../schemas/digest.js';
import { schemaErrors } from '../../../schemas/validate.js';
import { open, outcome } from './client.js';

const SUBJECTS = [
  ['conveyor', { testProfile: true }],
  ['lab', {}],
  ['arm', {}],
  ['arm', { noise: true }],
  ['bench', { testProfile: true }],
];
const DEVICES = SUBJECTS.flatMap(([name, options]) =>
  referenceSubject(name, options).devices.map(({ manifest }, index) => ({ name, options, index, manifest })),
);

describe.each(DEVICES)('$manifest.display_name $options', ({ name, options, index, manifest }) => {
  const bindings = manifest.capabilities.map((declared, position) => resolveBinding(manifest, declared, { position }));

  test('has a valid manifest that follows its classes', () => {
    expect(schemaErrors('manifest', manifest)).toEqual([]);
    expect(bindings.flatMap(drift)).toEqual([]);
    expect(bindings.filter((binding) => !binding.kind_accepted)).toEqual([]);
    const floors = bindings.map((binding) => (binding.class ?? binding.declared['x-mhs-class']).risk_class);
    expect(manifest.safety.risk_class).toBe(floors.sort().at(-1));
  });

  test('serves valid class documents, and pins those of its extensions', async () => {
    const { ask } = await open(name, options, index);
    for (const { capability_id, catalogued, declared } of bindings) {
      const { schema } = await ask('schema.get', { ref: capability_id });
      expect(schemaErrors('capability', schema)).toEqual([]);
      const { input_schema, output_schema } = declared;
      expect(declared['x-mhs-schema-digest']).toBe(catalogued ? undefined : digest({ input_schema, output_schema }));
    }
  });

  test('completes a valid input of every ordinary binding', async () => {
    const { command, permitted } = await open(name, options, index);
    const ordinary = bindings.filter(({ hook, capability_id }) => !hook && !/restore|estop|soak/.test(capability_id));
    for (const { capability_id, resource, gated, input } of ordinary) {
      const receipt = gated
        ? await permitted(capability_id, resource, input)
        : await command(capability_id, input, { resource });
      expect(`${capability_id} ${outcome(receipt)}`).toBe(`${capability_id} completed`);
    }
  }, 30_000);
});

test.each(['conveyor', 'bench'])('%s has hooks only under the test profile', (name) => {
  const manifests = (testProfile) =>
    JSON.stringify(referenceSubject(name, { testProfile }).devices.map(({ manifest }) => manifest));
  expect(manifests(true)).toContain('x-cap.mhs-test.');
  expect(manifests(false)).not.toContain('x-cap.mhs-test.');
});
