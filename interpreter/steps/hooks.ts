import type { Subject } from '../../catalogue/subject.js';
import type { Fixtures, HookCommand } from '../../schemas/fixtures.js';
import type { JsonObject } from '../../schemas/json.js';

/** The commands that hold a fault and lift it, where there is no harness. */
export type Hook = { hold: JsonObject; lift: JsonObject };

const DOOR_HOOK = 'x-cap.mhs-test.set_door.v1';
const FAULT_HOOK = 'x-cap.mhs-test.fault_inject.v1';

function hookOf(subject: Subject, deviceId: unknown, hold: HookCommand, lift: HookCommand): Hook | undefined {
  const [holding, lifting] = [hold, lift].map(({ capability_id, resource, input = {} }) => {
    const bound = subject.bindings.find(
      (binding) =>
        binding.device_id === deviceId &&
        binding.capability_id === capability_id &&
        (resource ?? binding.resource) === binding.resource,
    );
    return bound && { capability_id, resource: bound.resource, input };
  });
  return holding && lifting && { hold: holding, lift: lifting };
}

/** A fixture's commands count only on a simulated device. The door hook opens a door, or a device's only interlock. */
export function interlockHook(
  { id, device_id }: JsonObject,
  subject: Subject,
  fixtures: Fixtures | undefined,
): Hook | undefined {
  const siblings = subject.interlocks.filter((interlock) => interlock.device_id === device_id);
  const named = Object.entries(fixtures?.interlocks ?? {}).flatMap(([key, hooks]) => (key === id ? hooks : []));
  for (const own of named.filter((hook) => (hook.device_id ?? device_id) === device_id)) {
    const hook = siblings[0]?.target.mode === 'simulated' ? hookOf(subject, device_id, own.open, own.close) : undefined;
    if (hook) return hook;
  }
  if (siblings.length > 1 && !String(id).includes('door')) return undefined;
  const door = (state: string): HookCommand => ({ capability_id: DOOR_HOOK, input: { state } });
  return hookOf(subject, device_id, door('open'), door('closed'));
}

export function lostReceiptHook({ device_id }: JsonObject, subject: Subject): Hook | undefined {
  const fault = (enabled: boolean): HookCommand => ({
    capability_id: FAULT_HOOK,
    input: { fault: 'lost_receipt', enabled },
  });
  return hookOf(subject, device_id, fault(true), fault(false));
}
