import { digest } from '../../schemas/digest.js';
import type { JsonObject } from '../../schemas/json.js';
import { randomHex } from './ids.js';

type Link = { seq: number; prev_digest: string; digest: string };

export function newGenesis(endpointId: string, createdAt: string): JsonObject {
  return { endpoint_id: endpointId, created_at: createdAt, mhs_version: '1.0', instance_salt: randomHex(16) };
}

/** The endpoint's one append-only log of receipts (EVID-010). */
export class EvidenceChain {
  onAppend: ((receipt: JsonObject) => void) | undefined;
  readonly genesisDigest: string;
  readonly #receipts: JsonObject[] = [];
  readonly #positions = new Map<string, number>();
  #head: string;

  constructor(readonly genesis: JsonObject) {
    this.genesisDigest = digest(this.genesis);
    this.#head = this.genesisDigest;
  }

  get head(): string {
    return this.#head;
  }

  get receipts(): readonly JsonObject[] {
    return this.#receipts;
  }

  /** Gives the receipt its link, unless one was `verified` for it. Nothing may change it afterwards. */
  append(receipt: JsonObject & { receipt_id: string }, verified?: Link): JsonObject {
    const link = verified ?? {
      seq: this.#receipts.length + 1,
      prev_digest: this.#head,
      digest: digest(receipt, this.#head),
    };
    receipt.evidence = link;
    this.#head = link.digest;
    this.#positions.set(receipt.receipt_id, this.#receipts.length);
    this.#receipts.push(receipt);
    this.onAppend?.(receipt);
    return receipt;
  }

  find(receiptId: string): JsonObject | undefined {
    return this.#receipts[this.#positions.get(receiptId) ?? -1];
  }
}
