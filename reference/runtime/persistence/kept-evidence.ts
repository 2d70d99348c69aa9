import { linkDigest } from '../../../schemas/evidence.js';
import { asObject, jsonEquals } from '../../../schemas/json.js';
import { EvidenceChain, newGenesis } from '../evidence-chain.js';
import type { StateFolder } from './state-folder.js';

export const EVIDENCE_FILE = 'evidence.jsonl';

/** The chain of earlier runs, verified link by link, or a new one. Its first line is the genesis document. */
export function keptEvidence(folder: StateFolder, endpointId: string, startedAt: string): EvidenceChain {
  const [kept, ...receipts] = folder.readLog(EVIDENCE_FILE);
  const genesis = kept ?? newGenesis(endpointId, startedAt);
  if (genesis.endpoint_id !== endpointId) {
    throw folder.refusal(`it belongs to ${genesis.endpoint_id ?? 'another endpoint'}, not to ${endpointId}`);
  }
  if (!kept && !folder.append(EVIDENCE_FILE, genesis)) throw folder.refusal(`${EVIDENCE_FILE} cannot be written`);
  const chain = new EvidenceChain(genesis);
  for (const receipt of receipts) {
    const seq = chain.receipts.length + 1;
    const link = { seq, prev_digest: chain.head, digest: linkDigest(receipt, chain.head) };
    if (!jsonEquals(asObject(receipt.evidence), link)) {
      throw folder.refusal(`receipt ${seq} of ${EVIDENCE_FILE} does not verify`);
    }
    chain.append({ ...receipt, receipt_id: String(receipt.receipt_id) }, link);
  }
  return chain;
}
