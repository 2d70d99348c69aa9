import type { Device } from '../../../schemas/bridge.js';
import { type HookName, hookOperation } from './hooks.js';
import { bridgeOf, Surroundings } from './machine.js';
import { manifestOf } from './manifest.js';
import type { Model, States } from './model.js';

/** A device in its initial state. Its hooks are bound to its first resource. */
export function simulate<S extends States>(model: Model<S>, endpointId: string, hookNames: HookName[] = []): Device {
  const around = new Surroundings();
  const [resource = ''] = Object.keys(model.resources);
  const hooks = hookNames.map((name) => hookOperation<S>(name, resource, around, model.interlocks ?? []));
  return {
    manifest: structuredClone(manifestOf({ ...model, operations: [...model.operations, ...hooks] }, endpointId)),
    bridge: bridgeOf(model, hooks, around),
  };
}
