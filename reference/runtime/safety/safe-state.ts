import type { CallContext } from '../../../schemas/bridge.js';
import { asObject, type JsonObject } from '../../../schemas/json.js';
import { LATE } from '../clock.js';
import { newUlid } from '../ids.js';
import type { Binding, Core, ServedDevice } from '../model.js';
import { plainJson } from '../plain-json.js';
import { OWN_READ_MS } from '../state.js';

export async function succeeds(core: Core, ms: number, step: () => unknown): Promise<boolean> {
  try {
    return (await core.clock.within(ms, step())) !== LATE;
  } catch {
    return false;
  }
}

/** A call that the endpoint makes on its own account, which nothing cancels. */
export async function callOwn(device: ServedDevice, binding: Binding, input: JsonObject): Promise<void> {
  const context: CallContext = {
    device_id: device.id,
    resource: binding.resource,
    command_id: newUlid(),
    revision: device.revision,
    signal: new AbortController().signal,
    progress: () => {},
  };
  await device.bridge.call(binding.capabilityId, input, context);
}

/** Calls every `achieved_by` action, whatever became of the one before. Returns why the safe state is in doubt. */
export async function runSafeActions(core: Core, device: ServedDevice): Promise<string | undefined> {
  let failure: string | undefined;
  for (const id of device.achievedBy) {
    const bindings = device.bindings.get(id) ?? [];
    if (bindings.length === 0) failure ??= 'safe_state_unbound';
    for (const binding of bindings) {
      const done = await succeeds(core, binding.maxDurationMs, () => callOwn(device, binding, {}));
      if (!done) failure ??= 'action_failed';
    }
  }
  return failure;
}

/** The bridge's own report; nothing when it has one but cannot give it. */
export async function bridgeStatus(core: Core, device: ServedDevice, ms: number): Promise<JsonObject | undefined> {
  const read = async (): Promise<unknown> => device.bridge.safetyStatus?.({ device_id: device.id });
  const status = await core.clock.within(ms, read()).catch((): typeof LATE => LATE);
  return status === LATE ? undefined : asObject(plainJson(status));
}

export async function bridgeReportsUnsafe(core: Core, device: ServedDevice): Promise<boolean> {
  const status = await bridgeStatus(core, device, OWN_READ_MS);
  return status === undefined || asObject(status.safe_state).achieved === false;
}

/** After a cancellation (OP-011). True only when something brought the device there, or it is a mere model. */
export async function reachSafeState(core: Core, device: ServedDevice): Promise<boolean> {
  if (device.bridge.safeState) {
    return succeeds(core, OWN_READ_MS, () => device.bridge.safeState?.({ device_id: device.id }));
  }
  if (device.achievedBy.length === 0) return !device.physical;
  return (await runSafeActions(core, device)) === undefined;
}
