import { digest, manifestDigest } from '../../../schemas/digest.js';
import { readJsonFile } from '../../../schemas/input-file.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { packageFile } from '../../../schemas/package-file.js';
import { timestamp } from '../clock.js';
import type { Request } from '../model.js';
import { oneOf, optional } from '../params.js';
import { MHS_VERSION } from './discovery.js';

const PROFILE = oneOf('MHS-Device', 'MHS-Sim', 'MHS-Bridge', 'MHS-Host', 'MHS-Registry');
const LEVEL = oneOf('CL0', 'CL1', 'CL2', 'CL3', 'CL4', 'CL5');
const SUITE_VERSION = '1.4.1';

const DISCLAIMERS = [
  { id: 'not_certified', text: 'A conformance result is not a safety certification. MHS.SAFETY.NOT_CERTIFIED' },
  { id: 'self_issued', text: 'The endpoint issued this report itself, and ran no test for it.' },
];

/** The report must name every test of the suite; their ids are all that the endpoint learns of them. */
function suiteTestIds(): string[] {
  const tests = asList(asObject(readJsonFile(packageFile('specs', 'lock.json'))).tests).map(asObject);
  return tests.filter(({ extended }) => !extended).map(({ id }) => String(id));
}

/** The endpoint runs no tests, so its report says that none was run (CORE-190). */
export function conformanceReport({ core, params }: Request): JsonObject {
  const devices = [...core.devices.values()];
  const tests = suiteTestIds().map((id) => ({ id, status: 'skip', detail: 'not_run' }));
  const report = {
    report_version: '1.1.0',
    suite_version: SUITE_VERSION,
    profile:
      optional(params, 'profile', PROFILE) ?? (devices.some(({ physical }) => physical) ? 'MHS-Device' : 'MHS-Sim'),
    subject: {
      kind: 'endpoint',
      id: core.endpointId,
      mhs_version: MHS_VERSION,
      manifest_digest: manifestDigest(devices.map(({ manifest }) => manifest)),
    },
    level_claimed: optional(params, 'level', LEVEL) ?? 'CL0',
    level_achieved: 'CL0',
    tests,
    environment: { os: process.platform, date: timestamp(), suite: `mhs-run ${SUITE_VERSION}` },
    coverage: { required: 0, passed: 0, failed: 0, skipped: tests.length },
    issuer: { kind: 'self' },
    disclaimers: DISCLAIMERS,
  };
  return { ...report, report_digest: digest(report) };
}
