import { ESTOP_CLASS } from '../../../catalogue/classes.js';
import type { Core, Operation, ServedDevice } from '../model.js';
import { bridgeReportsUnsafe, callOwn, runSafeActions } from './safe-state.js';

const DEFAULT_BUDGET_MS = 1000;

export function stopBudget({ estop }: ServedDevice): number {
  return typeof estop.latency_ms === 'number' ? estop.latency_ms : DEFAULT_BUDGET_MS;
}

export function hasNativeStop(device: ServedDevice): boolean {
  return device.bridge.estop !== undefined || device.bindings.has(ESTOP_CLASS);
}

async function nativeStop(device: ServedDevice, reason: string): Promise<boolean> {
  const calls = device.bridge.estop
    ? [(async () => device.bridge.estop?.({ device_id: device.id }))()]
    : (device.bindings.get(ESTOP_CLASS) ?? []).map((binding) => callOwn(device, binding, { reason }));
  return (await Promise.allSettled(calls)).every(({ status }) => status === 'fulfilled');
}

async function stopOnce(core: Core, device: ServedDevice, reason: string): Promise<string | undefined> {
  if (device.physical && !hasNativeStop(device) && device.achievedBy.length === 0) return 'no_stop_path';
  const native = nativeStop(device, reason);
  // The safe-state actions do not wait for a native stop that hangs.
  await core.clock.within(stopBudget(device), native);
  const actionFailure = await runSafeActions(core, device);
  if (!(await native)) return 'native_failed';
  return actionFailure ?? ((await bridgeReportsUnsafe(core, device)) ? 'bridge_reports_unsafe' : undefined);
}

/**
 * CORE-074. Returns the reason why the stop is unconfirmed, or nothing. `inFlight` are commands that could enable the
 * device again after the stop: it is repeated once they have returned (CORE-086).
 */
export async function runStopPath(
  core: Core,
  device: ServedDevice,
  reason: string,
  inFlight: Operation[] = [],
): Promise<string | undefined> {
  if (device.mode === 'replay') return undefined;
  const { latch } = device;
  latch.runningStops += 1;
  latch.terminated ||= device.estop.terminal !== undefined;
  try {
    const failure = await stopOnce(core, device, reason);
    if (inFlight.length === 0) return failure;
    await Promise.all(inFlight.map(({ returned }) => returned));
    return await stopOnce(core, device, reason);
  } finally {
    latch.runningStops -= 1;
  }
}
