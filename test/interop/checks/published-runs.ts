import assert from 'node:assert/strict';
import { runSuiteInProcess } from '../../../interpreter/index.js';
import { referenceSubject } from '../../../reference/subjects.js';
import { officialSchemas } from '../mutation/official-schemas.js';
import type { OfficialData } from '../official-data.js';

function byId({ tests }, mended = []) {
  return Object.fromEntries(
    tests.map(({ id, level, status, required, spec_ref }) => [
      id,
      { level, required, spec_ref, status: mended.includes(id) ? 'pass' : status },
    ]),
  );
}

export default function* publishedRuns(data: OfficialData) {
  const bundle = data.file('evidence/replay-bundle-conveyor.json').json;
  const runs = [
    // Our conveyor follows its classes, so it passes the two advisory tests that the published one fails.
    { name: 'reports/conveyor-cl4.json', make: () => referenceSubject('conveyor'), mended: ['CAP-016', 'TCAP-002'] },
    { name: 'reports/conformance-replay-recorded.json', make: () => referenceSubject('replay', { bundle }) },
  ];
  for (const { name, make, mended } of runs) {
    yield [
      `our run gives the verdicts, flags and level of ${name}, in a report that the official schema accepts`,
      async () => {
        const published = data.file(name).json;
        const ours = await runSuiteInProcess(make, { level: 'CL4' });
        assert.deepEqual(byId(ours), byId(published, mended));
        assert.equal(ours.level_achieved, published.level_achieved);
        const { addressOf, validatorAt } = officialSchemas(data.files('schema'));
        assert.ok(validatorAt(addressOf('conformance-report'))(ours));
        return `${ours.tests.length} tests`;
      },
    ];
  }
}
