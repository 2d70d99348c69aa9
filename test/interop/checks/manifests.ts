import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { limitFaults } from '../../../catalogue/limits/limit-faults.js';
import { asObject, type JsonObject } from '../../../schemas/json.js';
import { schemaErrors } from '../../../schemas/validate.js';
import type { OfficialData } from '../official-data.js';

function assertRefused(manifest: JsonObject, { check, pointer, rule }: JsonObject): void {
  const places = schemaErrors('manifest', manifest).map((error) =>
    error.property === undefined ? error.pointer : `${error.pointer}/${error.property}`,
  );
  assert.deepEqual(places, check === 'schema' ? [pointer] : []);
  if (check === 'schema') return;
  const rules = limitFaults(manifest).map((fault) => fault.rule);
  assert.ok(rules.includes(String(rule)), `${rule} is not among the faults: ${rules.join(', ')}`);
}

export default function* manifests(data: OfficialData) {
  for (const { name, json } of data.files('manifests', 'device.')) {
    yield [
      `${name} is accepted`,
      () => assert.deepEqual([...schemaErrors('manifest', json), ...limitFaults(json)], []),
    ];
  }
  const expected = data.file('manifests/invalid/expected.json').json;
  for (const { name, json } of data.files('manifests/invalid', 'device.')) {
    yield [`${name} is refused for its stated reason`, () => assertRefused(json, asObject(expected[basename(name)]))];
  }
}
