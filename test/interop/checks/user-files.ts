import assert from 'node:assert/strict';
import { readFixtures, readSiteLimits } from '../../../schemas/user-files.js';
import type { OfficialData } from '../official-data.js';

export default function* userFiles(data: OfficialData) {
  for (const { name, path, json } of data.files('fixtures')) {
    yield [`${name} is read whole`, () => assert.deepEqual(readFixtures(path), json)];
  }
  for (const { name, path, json } of data.files('manifests', 'site-limits.')) {
    yield [`${name} is read whole`, () => assert.deepEqual(readSiteLimits(path), json)];
  }
}
