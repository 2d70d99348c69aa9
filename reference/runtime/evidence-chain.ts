import { digest } from '../../schemas/digest.js';
import type { JsonObject } from '../../schemas/json.js';
import { randomHex } from './ids.js';

/** The endpoint's one append-only log of receipts (EVID-010). */
export class EvidenceChain {
  readonly genesis: JsonObject;
  readonly genesisDigest: string;
  readonly #receipts: JsonObject[] = [];
  readonly #positions = new Map<string, number>();
  #head: string;

  constructor(endpointId: string, createdAt: string) {
    this.genesis = { endpoint_id: endpointId, created_at: createdAt, mhs_version: '1.0', instance_salt: randomHex(16) };
    this.genesisDigest = digest(this.genesis);
    this.#head = this.genesisDigest;
  }

  get head(): string {
    return this.#head;
  }

  get receipts(): readonly JsonObject[] {
    return this.#receipts;
  }

  /** Gives the receipt its link. Nothing may change it afterwards. */
  append(receipt: JsonObject & { receipt_id: string }): JsonObject {
    const link = { seq: this.#receipts.length + 1, prev_digest: this.#head, digest: digest(receipt, this.#head) };
    receipt.evidence = link;
    this.#head = link.digest;
    this.#positions.set(receipt.receipt_id, this.#receipts.length);
    this.#receipts.push(receipt);
    return receipt;
  }

  find(receiptId: string): JsonObject | undefined {
    return this.#receipts[this.#positions.get(receiptId) ?? -1];
  }
}
