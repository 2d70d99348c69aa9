import assert from 'node:assert/strict';
import { verifyBundle } from '../../../schemas/evidence.js';
import { asList, asObject } from '../../../schemas/json.js';
import { withValueAt } from '../../../schemas/value-path.js';
import type { OfficialData } from '../official-data.js';

export default function* evidence(data: OfficialData) {
  for (const { name, json } of data.files('evidence')) {
    const bundle = asObject(json.source_evidence);
    yield [
      `the chain in ${name} verifies, and no longer once a receipt is edited`,
      () => {
        const { errors, checked, head_digest } = verifyBundle(bundle);
        assert.deepEqual([errors, checked, head_digest], [[], asList(bundle.receipts).length, json.head_digest]);
        assert.equal(verifyBundle(withValueAt(bundle, ['receipts', 0, 'seed'], 12345) ?? null).valid, false);
      },
    ];
  }
}
