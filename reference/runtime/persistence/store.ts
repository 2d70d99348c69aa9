import type { JsonObject } from '../../../schemas/json.js';
import { beginRecords, type Draw, endRecord, JOURNAL_FILE } from './journal.js';
import { EVIDENCE_FILE } from './kept-evidence.js';
import { saveLatches } from './kept-latches.js';
import type { StateFolder } from './state-folder.js';

/** What a running endpoint writes to its state folder. No method throws, so a full disk never stops a stop. */
export class Store {
  /** Whether `latch.json` holds the last change. */
  latchesSaved = true;
  #evidenceSaved = true;
  readonly #spent = new Map<string, JsonObject>();
  readonly #begun = new Set<unknown>();

  constructor(
    private readonly folder: StateFolder,
    private readonly latched: Set<string>,
  ) {}

  /** The outcome of a command of an earlier run, by its command id or its operation id. */
  spent(deviceId: string, id: string): JsonObject | undefined {
    return this.#spent.get(`${deviceId} ${id}`);
  }

  remember(receipt: JsonObject): void {
    for (const id of [receipt.command_id, receipt.operation_id]) this.#spent.set(`${receipt.device_id} ${id}`, receipt);
  }

  saveReceipt(receipt: JsonObject): void {
    this.#evidenceSaved = this.folder.append(EVIDENCE_FILE, receipt);
  }

  saveLatch(deviceId: string, engaged: boolean): void {
    this.latched[engaged ? 'add' : 'delete'](deviceId);
    this.latchesSaved = saveLatches(this.folder, this.latched);
  }

  /** The write-ahead record. False if the command, or its receipt, would be forgotten. */
  begin(draft: JsonObject, receiptId: string, draws: Draw[]): boolean {
    const begun = this.#evidenceSaved && this.folder.append(JOURNAL_FILE, ...beginRecords(draft, receiptId, draws));
    if (begun) this.#begun.add(draft.operation_id);
    return begun;
  }

  end(receipt: JsonObject): void {
    if (this.#begun.delete(receipt.operation_id)) this.folder.append(JOURNAL_FILE, endRecord(receipt));
  }

  close(): void {
    this.folder.close();
  }
}
