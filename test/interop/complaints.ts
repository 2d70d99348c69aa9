import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { asList, asObject } from '../../schemas/json.js';
import { packageFile } from '../../schemas/package-file.js';
import { isHardware } from '../../schemas/wire.js';
import type { OfficialFile } from './official-data.js';

/** The standard suite's advisory tests, which the standard's own examples fail. */
const ADVISORY = ['CAP-016', 'TCAP-002'];

/** Runs the built command on one manifest, and gives the detail of each other test that failed or warned. */
export function complaints({ path, json }: OfficialFile): Map<string, string> {
  const profile = isHardware(json) ? 'MHS-Device' : 'MHS-Sim';
  const args = ['--manifest', path, '--level', 'CL0', '--extended', '--profile', profile, '--json'];
  const run = spawnSync(process.execPath, [packageFile('dist', 'mhs-run.js'), ...args], { encoding: 'utf8' });
  assert.ok(run.stdout, `the command gave no report: ${run.stderr}`);
  const tests = asList(asObject(JSON.parse(run.stdout)).tests).map(asObject);
  assert.ok(
    tests.some(({ id, status }) => id === 'CORE-043' && status !== 'skip'),
    'the extended tests did not run',
  );
  return new Map(
    tests
      .filter(({ id, status }) => (status === 'fail' || status === 'warn') && !ADVISORY.includes(String(id)))
      .map(({ id, detail }) => [String(id), String(detail)]),
  );
}
