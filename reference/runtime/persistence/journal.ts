import { asObject, asText, type JsonObject } from '../../../schemas/json.js';
import type { StateFolder } from './state-folder.js';

export const JOURNAL_FILE = 'journal.jsonl';
const FORMAT = 'openmhs.state.journal/1';

export type Draw = { budget: string; amount: number };

/** A command that an earlier run dispatched. `receiptId` is that of its final receipt, whether or not it got one. */
export type Dispatched = { draft: JsonObject; receiptId: string; ended: boolean; draws: (Draw & { at: number })[] };

type Past = { revisions: Map<string, number>; commands: Dispatched[] };

export function headerRecord(revisions: ReadonlyMap<string, number>): JsonObject {
  return { type: 'header', format: FORMAT, revisions: Object.fromEntries(revisions) };
}

export function beginRecords(draft: JsonObject, receiptId: string, draws: Draw[]): JsonObject[] {
  const { operation_id } = draft;
  return [
    { type: 'begin', operation_id, receipt_id: receiptId, draft },
    ...draws.map((draw) => ({ type: 'draw', operation_id, at: Date.now(), ...draw })),
  ];
}

/** A refusal gives back the command id and all that was drawn. */
export function endRecord({
  operation_id,
  receipt_id,
  status,
  state_revision_after: revision,
}: JsonObject): JsonObject {
  return { type: status === 'rejected' ? 'release' : 'end', operation_id, receipt_id, revision };
}

/** Nothing for a folder that no endpoint has run in. */
export function readJournal(folder: StateFolder): Past | undefined {
  const records = folder.readLog(JOURNAL_FILE);
  const revisions = new Map<string, number>();
  const commands = new Map<string, Dispatched>();
  for (const [index, record] of records.entries()) {
    const { type, budget, amount, at } = record;
    const [id, receiptId] = [String(record.operation_id), asText(record.receipt_id)];
    const command = commands.get(id);
    if (type === 'header' && record.format === FORMAT) {
      for (const [device, revision] of Object.entries(asObject(record.revisions))) {
        if (!Number.isSafeInteger(revision)) throw folder.refusal(`line ${index + 1} of ${JOURNAL_FILE} is damaged`);
        revisions.set(device, Number(revision));
      }
    } else if (type === 'begin' && index > 0 && receiptId) {
      commands.set(id, { draft: asObject(record.draft), receiptId, ended: false, draws: [] });
    } else if (type === 'draw' && command && typeof amount === 'number' && typeof at === 'number') {
      command.draws.push({ budget: String(budget), amount, at });
    } else if (type === 'end' && command && receiptId && typeof record.revision === 'number') {
      Object.assign(command, { ended: true, receiptId });
      // The evidence may have lost the receipt that says so.
      const device = String(command.draft.device_id);
      revisions.set(device, Math.max(record.revision, revisions.get(device) ?? 0));
    } else if (type === 'release' && command) {
      commands.delete(id);
    } else {
      throw folder.refusal(`line ${index + 1} of ${JOURNAL_FILE} is damaged`);
    }
  }
  return records.length > 0 ? { revisions, commands: [...commands.values()] } : undefined;
}
