import { timestamp } from '../clock.js';
import type { Cancellation, Core, Operation } from '../model.js';
import { blocking, readInterlocks } from '../safety/interlocks.js';
import { reachSafeState } from '../safety/safe-state.js';
import { OWN_READ_MS } from '../state.js';

const WATCH_MS = 10;

/** Cooperative: it asks, and the operation ends only when its driver gives in. The first cause is the one recorded. */
export function requestCancellation(
  operation: Operation,
  by: string,
  reason: string,
  cause: Pick<Cancellation, 'safeState' | 'tripped'> = {},
): void {
  if (operation.final || operation.cancellation || operation.conduct.role === 'stop') return;
  operation.cancellation = { requested_at: timestamp(), requested_by: by, reason, ...cause };
  operation.abort.abort();
}

/** SAFE-013: stops the device when a gating interlock opens. Returns the function that ends the watch. */
export function watchInterlocks(core: Core, operation: Operation): () => void {
  const { device, conduct } = operation;
  if (conduct.interlocks.length === 0 || conduct.role !== 'effect') return () => {};
  let watching = true;
  const look = async (): Promise<void> => {
    const tripped = blocking(await readInterlocks(core, device, OWN_READ_MS), conduct.interlocks);
    if (!watching) return;
    if (tripped.length === 0) {
      callOff = core.clock.after(WATCH_MS, () => void look());
      return;
    }
    requestCancellation(operation, 'endpoint', 'an interlock opened', { tripped });
    // At once, since the driver may ignore the request.
    await reachSafeState(core, device);
  };
  let callOff = core.clock.after(WATCH_MS, () => void look());
  return () => {
    watching = false;
    callOff();
  };
}
