import assert from 'node:assert/strict';
import { reportDigest, type StoredReport } from '../../../reports/report.js';
import { validateAgainst } from '../../../reports/validate-report.js';
import type { SuiteTable, SuiteTest } from '../../../schemas/result.js';
import type { OfficialData } from '../official-data.js';

/** The suite as the published reports show it: a test is always required when each of them requires it. */
function tableOf(reports: StoredReport[]): SuiteTable {
  const entries = reports.flatMap(({ tests }) => tests);
  const tests = [...new Map(entries.map((entry) => [entry.id, entry])).values()].map((entry): SuiteTest => {
    const { id, name = '', level = 'CL0', spec_ref = '' } = entry;
    const flags = entries.filter((other) => other.id === id).map(({ required }) => required);
    const required = flags.every(Boolean) ? 'always' : 'conditional';
    return { id, name, level, spec_ref, required, extended: false, requirements: [], meaning: '' };
  });
  return { version: reports[0]?.suite_version ?? '', tests };
}

export default function* reports(data: OfficialData) {
  const files = data.files('reports').map(({ name, json }) => ({ name, report: json as StoredReport }));
  const table = tableOf(files.map(({ report }) => report));
  const faultsOf = (report: StoredReport): string[] => validateAgainst(report, table).faults.map(({ code }) => code);
  for (const { name, report } of files) {
    yield [`${name} recomputes to its digest`, () => assert.equal(reportDigest(report), report.report_digest)];
    yield [`${name} validates`, () => assert.deepEqual(faultsOf(report), [])];
    yield [
      `${name} no longer validates with a failed required test, even under a fresh digest`,
      () => {
        const first = report.tests.findIndex(({ required, status }) => required && status === 'pass');
        const tests = report.tests.map((test, index) =>
          index === first ? { ...test, status: 'fail' as const } : test,
        );
        const edited = { ...report, tests };
        assert.ok(faultsOf(edited).includes('digest-mismatch'));
        assert.notDeepEqual(faultsOf({ ...edited, report_digest: reportDigest(edited) }), []);
      },
    ];
  }
}
