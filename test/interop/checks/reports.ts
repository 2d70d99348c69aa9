import assert from 'node:assert/strict';
import { validateReport } from '../../../interpreter/index.js';
import { reportDigest, type StoredReport } from '../../../reports/report.js';
import type { OfficialData } from '../official-data.js';

export default function* reports(data: OfficialData) {
  const files = data.files('reports').map(({ name, json }) => ({ name, report: json as StoredReport }));
  const faultsOf = (report: StoredReport): string[] => validateReport(report).faults.map(({ code }) => code);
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
