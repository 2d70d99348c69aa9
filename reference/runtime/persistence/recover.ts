import { messageOf, UsageError } from '../../../schemas/input-file.js';
import type { JsonObject } from '../../../schemas/json.js';
import { timestamp } from '../clock.js';
import { MhsError } from '../errors.js';
import type { EvidenceChain } from '../evidence-chain.js';
import { newUlid } from '../ids.js';
import type { Core, ServedDevice } from '../model.js';
import { type Dispatched, endRecord, headerRecord, JOURNAL_FILE, readJournal } from './journal.js';
import { EVIDENCE_FILE, keptEvidence } from './kept-evidence.js';
import { keptLatches, saveLatches } from './kept-latches.js';
import { StateFolder } from './state-folder.js';
import { Store } from './store.js';

type Starting = Pick<Core, 'endpointId' | 'startedAt' | 'devices'>;
type Recovered = { chain: EvidenceChain; store: Store };

/** CORE-173: one above the highest that each device has reached. */
function nextRevisions(journalled: ReadonlyMap<string, number>, receipts: readonly JsonObject[]): Map<string, number> {
  const reached = new Map(journalled);
  for (const { device_id, state_revision_after: revision } of receipts) {
    const id = String(device_id);
    if (typeof revision === 'number') reached.set(id, Math.max(revision, reached.get(id) ?? 0));
  }
  return new Map([...reached].map(([id, revision]) => [id, revision + 1]));
}

/** CORE-172. */
function lostOutcome({ draft, receiptId, ended }: Dispatched, revision = 1): JsonObject & { receipt_id: string } {
  const error = new MhsError('MHS.OUTCOME.UNKNOWN', 'the endpoint ended before it had recorded the outcome', {
    details: { reason: 'endpoint_restarted', lost_receipt_id: ended ? receiptId : undefined },
    remediation: 'Read the state before acting.',
  });
  return {
    receipt_id: ended ? newUlid() : receiptId,
    ...draft,
    status: 'unknown',
    ended_at: timestamp(),
    state_revision_before: revision - 1,
    state_revision_after: revision,
    error: error.forReceipt(),
  };
}

function restoreDraws({ draws }: Dispatched, device: ServedDevice | undefined): void {
  if (draws.length === 0 || !device) return;
  const budgets = [...device.bindings.values()].flat().flatMap((binding) => binding.budgets);
  for (const { budget, amount, at } of draws) budgets.find(({ key }) => key === budget)?.restore(amount, at);
}

function recoverFrom(folder: StateFolder, { endpointId, startedAt, devices }: Starting): Recovered {
  const past = readJournal(folder);
  if (past && !folder.has(EVIDENCE_FILE)) throw folder.refusal(`it has a journal, but no ${EVIDENCE_FILE}`);
  const chain = keptEvidence(folder, endpointId, startedAt);
  if (!past && chain.receipts.length > 0) throw folder.refusal(`it has receipts, but no ${JOURNAL_FILE}`);
  // A recording has the revisions of its frames.
  const live = [...devices.values()].filter(({ recording }) => !recording);
  const latched = keptLatches(folder, chain.receipts, [...devices.keys()]);
  const revisions = nextRevisions(past?.revisions ?? new Map(), chain.receipts);
  for (const device of live) {
    device.revision = revisions.get(device.id) ?? device.revision;
    revisions.set(device.id, device.revision);
  }
  for (const { id, latch } of devices.values()) {
    if (latched.has(id)) Object.assign(latch, { engaged: true, restored: true });
  }
  const writable = saveLatches(folder, latched) && folder.append(JOURNAL_FILE, headerRecord(revisions));
  if (!writable) throw folder.refusal('it cannot be written');

  const store = new Store(folder, latched);
  chain.onAppend = (receipt) => store.saveReceipt(receipt);
  for (const command of past?.commands ?? []) {
    const deviceId = String(command.draft.device_id);
    const kept = chain.find(command.receiptId);
    const outcome = kept ?? chain.append(lostOutcome(command, revisions.get(deviceId)));
    if (!kept) folder.append(JOURNAL_FILE, endRecord(outcome));
    store.remember(outcome);
    restoreDraws(command, devices.get(deviceId));
  }
  return { chain, store };
}

/** Gives the devices the latches, revisions and budgets that earlier runs left in the folder (CORE-170). */
export function recover(stateDir: string, starting: Starting): Recovered {
  let folder: StateFolder | undefined;
  try {
    folder = new StateFolder(stateDir);
    return recoverFrom(folder, starting);
  } catch (error) {
    folder?.close();
    if (error instanceof UsageError) throw error;
    throw new UsageError(`the state folder ${stateDir} cannot be used: ${messageOf(error)}`);
  }
}
