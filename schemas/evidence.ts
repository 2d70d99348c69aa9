import { digest, without } from './digest.js';
import { asObject, asText, isObject, type Json, type JsonObject } from './json.js';
import { schemaErrors } from './validate.js';

/** `seq` is null for a fault of the bundle as a whole. */
type BundleError = { seq: number | null; mhs_code: string; detail: string };

type BundleCheck = {
  valid: boolean;
  /** How many receipts were checked. */
  checked: number;
  /** Where the chain ends by its receipts. */
  head_digest: string | null;
  errors: BundleError[];
  /** A signature is no failure: checking one needs the signer's key. */
  signature: 'absent' | 'unverifiable';
};

const VERSIONS: readonly (Json | undefined)[] = ['1.0.0', '1.0', undefined];

/** The digest that chains a receipt to the one before it. The receipt's own `evidence` is left out. */
export function linkDigest(receipt: JsonObject, prevDigest: string): string {
  return digest(without(receipt, 'evidence'), prevDigest);
}

function asDigest(value: Json | undefined): string | undefined {
  return typeof value === 'string' && /^sha256:[0-9a-f]{64}$/.test(value) ? value : undefined;
}

/** A lone surrogate or an infinite number has no canonical form, and so no digest that could match. */
function recomputes(stated: Json | undefined, compute: () => string): boolean {
  try {
    return compute() === stated;
  } catch {
    return false;
  }
}

function broken(seq: number | null, detail: string): BundleError {
  return { seq, mhs_code: 'MHS.EVIDENCE.CHAIN_BROKEN', detail };
}

function genesisDigestOf(bundle: JsonObject): string | undefined {
  return asDigest(
    asObject(bundle.endpoint_info).genesis_digest ?? bundle.genesis_digest ?? asObject(bundle.genesis).digest,
  );
}

function outlineFaults(bundle: JsonObject, isPruned: boolean): string[] {
  const faults: string[] = [];
  if (!VERSIONS.includes(bundle.bundle_version)) faults.push('bundle_version is neither 1.0.0 nor 1.0');
  if (!Array.isArray(bundle.receipts)) faults.push('receipts is not a list');
  if (asDigest(bundle.head_digest) === undefined) faults.push('head_digest is not a digest');
  const genesisDigest = genesisDigestOf(bundle);
  if (genesisDigest === undefined && !isPruned) faults.push('the bundle names no genesis digest');
  const genesis = asObject(bundle.genesis);
  const stated = genesis.genesis_document ?? bundle.genesis_document ?? genesis;
  const document = without(asObject(stated), 'digest', 'seq', 'kind');
  const isIncluded = stated !== genesis || Object.keys(document).length > 0;
  if (isIncluded && !recomputes(genesisDigest, () => digest(document))) {
    faults.push('the genesis document does not give the genesis digest');
  }
  return faults;
}

function receiptErrors(receipt: JsonObject, seq: number, previous: string | undefined): BundleError[] {
  const link = asObject(receipt.evidence);
  const errors: BundleError[] = [];
  if (link.seq !== seq) errors.push(broken(seq, `evidence.seq is not ${seq}`));
  if (previous === undefined || link.prev_digest !== previous) {
    errors.push(broken(seq, 'evidence.prev_digest is not the digest before it'));
  }
  if (!recomputes(link.digest, () => linkDigest(receipt, asText(link.prev_digest) ?? ''))) {
    errors.push(broken(seq, 'evidence.digest does not recompute from the receipt'));
  }
  const [fault] = schemaErrors('receipt', receipt);
  if (fault !== undefined) {
    const detail = `${fault.pointer || 'the receipt'} ${fault.message}`;
    errors.push({ seq, mhs_code: 'MHS.EVIDENCE.SCHEMA_INVALID', detail });
  }
  return errors;
}

/** Recomputes an evidence bundle's chain and checks each receipt's shape. Never throws. */
export function verifyBundle(document: Json): BundleCheck {
  const bundle = asObject(document);
  const receipts = Array.isArray(bundle.receipts) ? bundle.receipts.map(asObject) : [];
  const retained = asObject(bundle.truncation).first_retained_seq;
  const firstSeq = typeof retained === 'number' && Number.isInteger(retained) && retained > 1 ? retained : 1;
  const faults = isObject(document) ? outlineFaults(bundle, firstSeq > 1) : ['the bundle is not an object'];
  const errors = faults.map((fault) => broken(null, fault));

  // What came before a pruned chain is gone, so its first link is taken on trust.
  const trusted = firstSeq > 1 ? asDigest(asObject(receipts[0]?.evidence).prev_digest) : undefined;
  let head = trusted ?? genesisDigestOf(bundle);
  for (const [index, receipt] of receipts.entries()) {
    errors.push(...receiptErrors(receipt, firstSeq + index, head));
    head = asDigest(asObject(receipt.evidence).digest);
  }
  if (asDigest(bundle.head_digest) !== undefined && bundle.head_digest !== head) {
    errors.push(broken(null, 'head_digest is not the last digest of the chain'));
  }
  const signature = (bundle.signature ?? null) === null ? 'absent' : 'unverifiable';
  return { valid: errors.length === 0, checked: receipts.length, head_digest: head ?? null, errors, signature };
}
