import { setTimeout as sleep } from 'node:timers/promises';
import { CONFIGURE_CLASS } from '../../../catalogue/classes.js';
import { type Bridge, type CallContext, Cancelled, DriverFailed, OutcomeUnknown } from '../../../schemas/bridge.js';
import { asObject, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import type { InterlockState } from '../../../schemas/wire.js';
import type { Model, Operation, States } from './model.js';
import { hasShapeOf } from './shapes.js';

const PROGRESS_STEPS = 10;

export function unmet(message: string): DriverFailed {
  return new DriverFailed('MHS.DEVICE.PRECONDITION_UNMET', message);
}

export function restoreInto(state: States, snapshot: JsonObject): void {
  if (!hasShapeOf(state, snapshot)) throw unmet('the snapshot is not one of this device');
  Object.assign(state, structuredClone(snapshot));
}

/** What acts on a device from outside. It is no part of the state, so no restore can close an interlock. */
export class Surroundings {
  readonly interlocks = new Map<string, InterlockState['state']>();
  readonly faults = new Set<string>();
  /** The device's own latch, which only a reset releases. */
  tripped = false;
  onTrip: () => void = () => {};
}

export function bridgeOf<S extends States>(model: Model<S>, hooks: Operation<S>[], around: Surroundings): Bridge {
  const state = structuredClone(model.initial);
  const safeValues = Object.entries(model.safeState.values);
  const capabilityIds = [...new Set([...model.operations, ...hooks].map(({ id }) => id))];
  let running = new AbortController();

  function halt(reason: Error = new Cancelled('the device was stopped')): void {
    running.abort(reason);
    running = new AbortController();
    for (const [resource, values] of safeValues) Object.assign(asObject(state[resource]), structuredClone(values));
  }
  around.onTrip = () => halt(new DriverFailed('MHS.SAFETY.INTERLOCK_OPEN', 'the door was opened'));

  async function elapse(milliseconds: number, context: CallContext): Promise<void> {
    const stopped = running.signal;
    const signal = AbortSignal.any([context.signal, stopped]);
    for (let step = 1; step <= PROGRESS_STEPS; step += 1) {
      await sleep(milliseconds / PROGRESS_STEPS, undefined, { signal }).catch(() => {
        throw stopped.aborted ? stopped.reason : new Cancelled();
      });
      context.progress({ percent: (100 * step) / PROGRESS_STEPS });
    }
  }

  async function call(id: string, input: JsonObject, context: CallContext): Promise<JsonObject> {
    const isCalled = (operation: Operation<S>): boolean =>
      operation.id === id && operation.resource === context.resource;
    const hook = hooks.find(isCalled);
    const operation = hook ?? model.operations.find(isCalled);
    if (!operation) throw unmet(`the simulation has no ${id} on ${context.resource}`);
    if (context.signal.aborted) throw new Cancelled();
    const mayFail = !hook && !model.safeState.achievedBy.includes(id);
    if (mayFail && around.tripped) throw unmet('the door was opened, and the device has not been reset since');
    if (mayFail && around.faults.has('jam')) throw unmet('the mechanism is jammed');
    const output = await operation.run(input, {
      state,
      context,
      capabilityIds,
      halt,
      elapse: (time) => elapse(time, context),
    });
    if (mayFail && around.faults.delete('lost_receipt')) throw new OutcomeUnknown();
    return structuredClone(output);
  }

  return {
    read: (resource) => structuredClone(asObject(state[resource])),
    call,
    write: async (resource, patch, context) =>
      asObject((await call(CONFIGURE_CLASS, patch, { ...context, resource })).applied),
    estop() {
      halt();
      model.onEstop?.(state);
    },
    safeState: () => halt(),
    reset() {
      around.tripped = false;
    },
    interlocks: () =>
      (model.interlocks ?? []).map(({ id, description }) => ({
        id,
        description,
        state: around.faults.has('sensor_fault') ? 'unknown' : (around.interlocks.get(id) ?? 'closed'),
      })),
    safetyStatus: () => ({
      latched: around.tripped,
      safe_state: {
        achieved: safeValues.every(([id, values]) => jsonEquals(state[id], { ...state[id], ...values })),
      },
    }),
    restore: (snapshot) => restoreInto(state, snapshot),
    close: () => halt(),
  };
}
