import type { JsonObject } from '../../../schemas/json.js';
import type { Operation } from '../model.js';
import { vendorNotes } from '../receipts.js';

export function cancellationOf({ cancellation }: Operation, safeStateAchieved: boolean): JsonObject | undefined {
  if (cancellation === undefined) return undefined;
  const { requested_at, requested_by, reason } = cancellation;
  return { requested_at, requested_by, reason, safe_state_achieved: safeStateAchieved };
}

/** The final receipt, or else a `running` one, which is no evidence and claims no safe state (PROTO-032). */
export function currentReceipt(operation: Operation, notes: JsonObject = {}): JsonObject {
  const { final, draft, receiptId, progress, interim } = operation;
  return (
    final ?? {
      receipt_id: receiptId,
      ...draft,
      status: 'running',
      progress,
      cancellation: cancellationOf(operation, false),
      'x-vendor': vendorNotes(draft, { unknown_receipt_id: interim?.receipt_id, ...notes }),
    }
  );
}
