import type { Subject } from '../../catalogue/subject.js';
import type { Fixtures, HookCommand } from '../../schemas/fixtures.js';
import type { JsonObject } from '../../schemas/json.js';

/** The commands that hold a fault and lift it, where there is no harness. */
export type Hook = { hold: JsonObject; lift: JsonObject };

const DOOR_HOOK = 'x-cap.mhs-test.set_door.v1';
const FAULT_HOOK = 'x-cap.mhs-test.fault_inject.v1';

function hookOf(subject: Subject, deviceId: unknown, hold: HookCommand, lift: HookCommand): Hook | undefined {
  const [holding, lifting] = [hold, lift].map(({ capability_id, resource, input = {} }) => {
    const bound = subject.bindings
      .filter((binding) => binding.device_id === deviceId && binding.capability_id === capability_id)
      .find((binding) => (resource ?? binding.resource) === binding.resource);
    return bound && { capability_id, resource: bound.resource, input };
  });
  return holding && lifting && { hold: holding, lift: lifting };
}

/** A fixture's commands count only on a simulated device. */
export function fixtureHook({ id, device_id }: JsonObject, subject: Subject, fixtures?: Fixtures): Hook | undefined {
  if (subject.bindings.find((binding) => binding.device_id === device_id)?.mode !== 'simulated') return undefined;
  const named = Object.entries(fixtures?.interlocks ?? {}).flatMap(([key, hooks]) => (key === id ? hooks : []));
  return named
    .filter((hook) => (hook.device_id ?? device_id) === device_id)
    .map(({ open, close }) => hookOf(subject, device_id, open, close))
    .find(Boolean);
}

/** Without a fixture's, the door hook opens a door, or a device's only interlock. */
export function interlockHook(interlock: JsonObject, subject: Subject, fixtures?: Fixtures): Hook | undefined {
  const own = fixtureHook(interlock, subject, fixtures);
  if (own) return own;
  const { id, device_id } = interlock;
  const siblings = subject.interlocks.filter((other) => other.device_id === device_id);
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
