import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { asObject, type JsonObject } from '../../../schemas/json.js';
import { complaints } from '../complaints.js';
import type { OfficialData, OfficialFile } from '../official-data.js';

/** The sentence of CORE-043 that stands for each semantic rule of expected.json. */
const SENTENCES: Record<string, string> = {
  'limit-path-resolves': 'each path leads to a field of the input',
  'limit-unit-matches-field': 'each unit is that of its field',
};

/** The example conveyor is unpaced and has no gap that says so, and its provenance names no commit. */
const KNOWN_FAULTS: Record<string, string[]> = { 'device.conveyor-workcell.json': ['FID-014', 'FID-047'] };

function assertFails(manifest: OfficialFile, { check, pointer, rule }: JsonObject): string {
  const details = complaints(manifest);
  const [id, reason] =
    check === 'schema' ? ['ADPT-005', String(pointer).replace(/\/\w+$/, '')] : ['CORE-043', SENTENCES[String(rule)]];
  assert.ok(reason && details.get(id)?.includes(reason), `${id} does not name ${reason ?? rule}: ${details.get(id)}`);
  return [...details.keys()].join(', ');
}

export default function* manifestSpecs(data: OfficialData) {
  for (const manifest of data.files('manifests', 'device.')) {
    const faults = KNOWN_FAULTS[basename(manifest.name)] ?? [];
    yield [
      `${manifest.name} fails ${faults.length > 0 ? `only ${faults.join(' and ')}` : 'no extended test'}`,
      () => assert.deepEqual([...complaints(manifest).keys()], faults),
    ];
  }
  const expected = data.file('manifests/invalid/expected.json').json;
  for (const manifest of data.files('manifests/invalid', 'device.')) {
    yield [
      `${manifest.name} fails a run for its stated reason`,
      () => assertFails(manifest, asObject(expected[basename(manifest.name)])),
    ];
  }
}
