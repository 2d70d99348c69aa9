import assert from 'node:assert/strict';
import { runSuiteInProcess } from '../../../interpreter/index.js';
import { referenceSubject } from '../../../reference/subjects.js';
import { asList, asObject } from '../../../schemas/json.js';
import { officialSchemas } from '../mutation/official-schemas.js';
import type { OfficialData } from '../official-data.js';

function rows({ tests }) {
  return asList(tests)
    .map(asObject)
    .map(({ id, level, status, required, spec_ref }) => ({ id, level, status, required, spec_ref }));
}

export default function* publishedRuns(data: OfficialData) {
  const bundle = data.file('evidence/replay-bundle-conveyor.json').json;
  const runs = [
    ['reports/conveyor-cl4.json', () => referenceSubject('conveyor')],
    ['reports/conformance-replay-recorded.json', () => referenceSubject('replay', { bundle })],
  ] as const;
  for (const [name, factory] of runs) {
    yield [
      `our run gives the verdicts, flags and level of ${name}, in a report that the official schema accepts`,
      async () => {
        const published = data.file(name).json;
        const ours = await runSuiteInProcess(factory, { level: 'CL4' });
        const byId = (report) => Object.fromEntries(rows(report).map((row) => [row.id, row]));
        assert.deepEqual(byId(ours), byId(published));
        assert.deepEqual([ours.level_achieved, ours.coverage], [published.level_achieved, published.coverage]);
        const { addressOf, validatorAt } = officialSchemas(data.files('schema'));
        assert.ok(validatorAt(addressOf('conformance-report'))(ours));
        return `${ours.tests.length} tests`;
      },
    ];
  }
}
