import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { linkDigest, verifyBundle } from '../../schemas/evidence.js';
import { withValueAt } from '../../schemas/value-path.js';
import { bundleOf, DIGEST, receipt } from './samples.js';

const bundle = bundleOf([1, 2, 3].map((seed) => ({ ...receipt, seed })));

it('links a receipt by its canonical bytes and the text of the digest before it', () => {
  const hex = createHash('sha256').update(`{"a":1,"b":2}${DIGEST}`).digest('hex');
  expect(linkDigest({ b: 2, evidence: { seq: 1 }, a: 1 }, DIGEST)).toBe(`sha256:${hex}`);
});

it('verifies a whole chain, an empty one and a signed one', () => {
  const head_digest = bundle.head_digest;
  expect(verifyBundle(bundle)).toEqual({ valid: true, checked: 3, head_digest, errors: [], signature: 'absent' });
  expect(verifyBundle(bundleOf([]))).toMatchObject({ valid: true, checked: 0 });
  expect(verifyBundle({ ...bundle, signature: { jws: 'x' } })).toMatchObject({
    valid: true,
    signature: 'unverifiable',
  });
});

it('takes the first link on trust only where pruning is declared', () => {
  const pruned = { ...bundle, receipts: bundle.receipts.slice(1) };
  expect(verifyBundle({ ...pruned, truncation: { first_retained_seq: 2 } }).valid).toBe(true);
  expect(verifyBundle(pruned).valid).toBe(false);
  expect(verifyBundle({ ...pruned, receipts: [], truncation: { first_retained_seq: 2 } }).valid).toBe(false);
});

it.each([
  [['receipts', 1, 'seed'], 9, 2, 'does not recompute'],
  [['receipts', 1, 'output'], '\ud800', 2, 'does not recompute'],
  [['receipts', 1, 'evidence', 'seq'], 7, 2, 'seq is not 2'],
  [['receipts', 0, 'evidence', 'prev_digest'], DIGEST, 1, 'prev_digest'],
  [['receipts', 1], null, 2, 'seq is not 2'],
  [['receipts', 2], undefined, null, 'not the last digest'],
  [['receipts'], {}, null, 'not a list'],
  [['head_digest'], undefined, null, 'not a digest'],
  [['bundle_version'], '2.0.0', null, 'bundle_version'],
  [['genesis', 'genesis_document', 'instance_salt'], 't', null, 'genesis document'],
  [[], 'text', null, 'not an object'],
])('finds %j changed to %j', (path, value, seq, detail) => {
  const { valid, errors } = verifyBundle(withValueAt(bundle, path, value));
  expect(valid).toBe(false);
  expect(errors[0]).toEqual({ seq, mhs_code: 'MHS.EVIDENCE.CHAIN_BROKEN', detail: expect.stringContaining(detail) });
});

it('refuses a well chained receipt of the wrong shape', () => {
  expect(verifyBundle(bundleOf([{ ...receipt, status: 'failed' }])).errors).toEqual([
    { seq: 1, mhs_code: 'MHS.EVIDENCE.SCHEMA_INVALID', detail: 'the receipt lacks the key "error"' },
  ]);
});
