import { safeText } from '../../reports/terminal/safe-text.js';
import { asList, asObject, asText, type JsonObject } from '../../schemas/json.js';
import type { Client } from './client.js';
import type { Gate } from './gate/gate.js';

const STOPS = ['cap.internal.safety_estop.v1', 'cap.motion.estop.v1'];

/** Looks in the evidence for a command that someone else has had carried out since `hello`, and says who. */
export async function findOtherClient(client: Client, gate: Gate, hello: JsonObject): Promise<string | undefined> {
  const since = Date.parse(asText(asObject(hello.time).now) ?? '');
  const answer = await client.request('mhs.evidence.export', {}).catch(() => undefined);
  const exported = asObject(answer?.value);
  // A stop of ours that was sent with a faulty envelope has neither our session nor our command id.
  const weStopped = gate.journal.entries.some(({ effect, withheld }) => effect === 'estop' && withheld === null);
  const receipt = asList(exported.receipts ?? asObject(exported.bundle).receipts)
    .map(asObject)
    .filter(({ status, capability_id }) => status !== 'rejected' && !(weStopped && STOPS.includes(`${capability_id}`)))
    .findLast((other) => Date.parse(`${other.accepted_at}`) > since && !gate.ownership.isOurs(other));
  if (!receipt) return undefined;
  const who = asText(asObject(receipt.principal).id) ?? 'unnamed';
  return safeText(`another client (${who}) sent ${receipt.capability_id} to ${receipt.device_id} during the run`, 350);
}
