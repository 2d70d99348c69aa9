import type { JsonObject } from '../../../schemas/json.js';
import type { InterlockState } from '../../../schemas/wire.js';
import type { Surroundings } from './machine.js';
import { DOOR, type Interlock, type Operation } from './model.js';
import { closed, quantity, range } from './shapes.js';

export type HookName = 'set_door' | 'set_interlock' | 'fault_inject' | 'delay';

type Hook<S> = Pick<Operation<S>, 'limits' | 'constraints'> & {
  summary: string;
  input: JsonObject;
  act(...args: Parameters<Operation<S>['run']>): unknown;
};

export function hookId(name: HookName): string {
  return `x-cap.mhs-test.${name}.v1`;
}

function oneOf(...members: string[]): JsonObject {
  return { type: 'string', enum: members };
}

function hooksOf<S>(around: Surroundings, interlocks: Interlock[]): Record<HookName, Hook<S>> {
  return {
    set_door: {
      summary:
        'Opens or shuts the guard door. Opening it stops the device until the door is shut and the device reset.',
      input: closed({ state: oneOf('closed', 'open') }),
      act({ state }) {
        around.interlocks.set(DOOR, state === 'open' ? 'open' : 'closed');
        if (state !== 'open') return;
        around.tripped = true;
        around.onTrip();
      },
    },
    set_interlock: {
      summary: 'Sets what one interlock reads. The device itself does not react.',
      input: closed({ id: oneOf(...interlocks.map(({ id }) => id)), state: oneOf('closed', 'open', 'unknown') }),
      act: ({ id, state }) => around.interlocks.set(String(id), state as InterlockState['state']),
    },
    fault_inject: {
      summary: 'Jams the mechanism, blinds the interlock sensors, or loses the answer to the next command.',
      input: closed({ fault: oneOf('jam', 'sensor_fault', 'lost_receipt'), enabled: { type: 'boolean' } }, ['fault']),
      act: ({ fault, enabled }) => around.faults[enabled === false ? 'delete' : 'add'](String(fault)),
    },
    delay: {
      summary: 'Does nothing for a while, and can be cancelled meanwhile.',
      input: closed({ ms: quantity('ms', 'integer') }),
      limits: { ms: range(10, 2000, 'ms') },
      constraints: { cancellable: true },
      act: ({ ms }, { elapse }) => elapse(Number(ms)),
    },
  };
}

/** Commands that play the world around a simulation. Only a test profile binds them (SAFE-027). */
export function hookOperation<S>(
  name: HookName,
  resource: string,
  around: Surroundings,
  interlocks: Interlock[],
): Operation<S> {
  const { summary, input, act, constraints, ...rest } = hooksOf<S>(around, interlocks)[name];
  return {
    ...rest,
    id: hookId(name),
    resource,
    constraints: { concurrency: 'shared', ...constraints },
    extension: {
      title: `Test hook: ${name}`,
      summary,
      tags: ['test hook', 'simulation', 'fault injection'],
      effects: ['simulation.advance'],
      hazards: [],
      input,
      output: closed({ done: { type: 'boolean' } }),
    },
    async run(given, run) {
      await act(given, run);
      return { done: true };
    },
  };
}
