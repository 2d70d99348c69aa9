import { CONFIGURE_CLASS } from '../../../catalogue/classes.js';
import { digest, stateHash } from '../../../schemas/digest.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { restoreInto } from './machine.js';
import type { Operation, States } from './model.js';

export const STOP = 'cap.motion.stop.v1';

export function stop<S>(resource: string): Operation<S> {
  return {
    id: STOP,
    resource,
    constraints: { concurrency: 'shared' },
    run(_input, { halt }) {
      halt();
      return { stopped: true };
    },
  };
}

export function configure<S extends States>(resource: string, limits: JsonObject): Operation<S> {
  return {
    id: CONFIGURE_CLASS,
    resource,
    limits,
    run(patch, { state }) {
      Object.assign(asObject(state[resource]), patch);
      return { applied: patch };
    },
  };
}

/** The deprecated classes that repeat the protocol's read, snapshot and restore. The endpoint adds `revision`. */
export function worldOperations<S extends States>(resource: string, exclusions: string[] = []): Operation<S>[] {
  const hashOf = (state: S): string => stateHash(asObject(state[resource]), exclusions);
  return [
    {
      id: 'cap.world.state.v1',
      resource,
      run({ fields }, { state }) {
        const world = asObject(state[resource]);
        if (fields === undefined) return { state: world, state_hash: hashOf(state) };
        const chosen = Object.fromEntries(Object.entries(world).filter(([name]) => asList(fields).includes(name)));
        return { state: chosen, state_hash: stateHash(chosen) };
      },
    },
    {
      id: 'cap.world.snapshot.v1',
      resource,
      run: (_input, { state }) => ({ snapshot: state, snapshot_digest: digest(state) }),
    },
    {
      id: 'cap.world.restore.v1',
      resource,
      run({ snapshot }, { state }) {
        restoreInto(state, asObject(snapshot));
        return { state_hash: hashOf(state) };
      },
    },
  ];
}
