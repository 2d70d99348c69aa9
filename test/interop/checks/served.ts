import assert from 'node:assert/strict';
import { rowsOf } from '../../support/doc-tables.js';
import { complaints } from '../complaints.js';
import type { OfficialData } from '../official-data.js';

/** The manifests that real drivers serve on the SDK. */
export default function* served(data: OfficialData) {
  const findings = rowsOf('sdk-findings.md').map(([id]) => id);
  for (const manifest of data.files('served')) {
    yield [
      `${manifest.name} fails only for the findings in docs/sdk-findings.md`,
      () => {
        const details = complaints(manifest);
        assert.deepEqual(
          [...details].filter(([id]) => !findings.includes(id)),
          [],
        );
        assert.ok(details.has('FID-047'), "the SDK's fakes name no commit, and FID-047 no longer says so");
        return [...details.keys()].join(', ');
      },
    ];
  }
}
