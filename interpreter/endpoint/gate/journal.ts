import { asText } from '../../../schemas/json.js';
import type { Answer } from '../answer.js';
import type { Effect } from '../methods.js';
import type { Act } from './classify.js';

export type JournalEntry = {
  test: string;
  method: string;
  effect: Effect;
  device_id: string;
  capability_id: string | null;
  hardware: boolean;
  estop_kind: string;
  withheld: string | null;
  outcome: string | null;
  replayed: boolean;
};

/** How a hardware device was left, and what was `seen` of that. */
export type EndState = { device_id: string; safe: boolean; seen: string[] };

/** A stop of the run's own that it has not released. */
type OwnStop = { test: string; failedReset?: string };

/** What a run remembers across its endpoints: a fresh endpoint still drives the same machine. */
export class Journal {
  readonly entries: JournalEntry[] = [];
  /** Hardware that may be sent nothing effectful any more, and why. */
  readonly halted = new Map<string, string>();
  /** Hardware that did not refuse what it had to. */
  readonly unrefused = new Set<string>();
  /** Hardware that someone else has stopped, or may have, and how that is said. */
  readonly stoppedByOthers = new Map<string, string>();
  readonly ourStops = new Map<string, OwnStop>();
  /** Devices that our last stop brought to the safe state, and on which nothing has run since. */
  readonly safeByStop = new Set<string>();
  /** Hardware with an operation that outlived its endpoint. A fresh one knows nothing of it, but the driver may go on. */
  readonly runaways = new Set<string>();
  /** Devices that have carried out a command. */
  readonly driven = new Set<string>();
  readonly endStates = new Map<string, EndState>();
  /** The fields of state that were seen to change with nothing sent. */
  readonly moving: { device_id: string; resource: string; field: string }[] = [];
  /** Simulators that ought to stand still but move on after a command, and whether they then come to rest. */
  readonly settling = new Map<string, boolean>();
  /** Why no test can rely on being alone with the endpoint. */
  disturbance: { reason: string; remedy: string } | undefined;
  /** Commands to hardware whose outcome nobody knows, by command id. */
  readonly unsettled = new Map<string, { deviceId: string; operationId?: string }>();
  /** The actions that have outlasted a whole deadline, so that each costs only one, and how that is said. */
  readonly hangs = new Map<string, string>();
  /** What the person at the terminal must be told. */
  readonly notices = new Set<string>();

  /** For each hardware device, the effects since its last safe state that it may have carried out. */
  private readonly effects = new Map<string, number>();

  countEffect(deviceId: string, change: 1 | -1): void {
    this.effects.set(deviceId, (this.effects.get(deviceId) ?? 0) + change);
  }

  actuated(): string[] {
    return [...this.effects].flatMap(([id, count]) => (count > 0 ? id : []));
  }

  /** The devices with a command whose outcome nobody knows. */
  inDoubt(): string[] {
    return [...new Set([...this.unsettled.values()].map(({ deviceId }) => deviceId))];
  }

  /** A device that is not shown to be safe is left alone, and a later endpoint tries again. */
  left(state: EndState): void {
    this.endStates.set(state.device_id, state);
    if (state.safe) this.effects.delete(state.device_id);
    else if (!this.halted.has(state.device_id)) this.halted.set(state.device_id, 'its safe state could not be shown');
  }

  disturb(reason: string, remedy: string): void {
    this.disturbance = { reason, remedy };
    this.notices.add(`${reason}: ${remedy}`);
  }

  record(test: string, act: Act, fate: { withheld?: string; answer?: Answer; replayed?: boolean }): void {
    for (const device of act.devices) {
      this.entries.push({
        test,
        method: act.method,
        effect: act.effect,
        device_id: device.id,
        capability_id: asText(act.params.capability_id) ?? null,
        hardware: device.hardware,
        estop_kind: device.estopKind,
        withheld: fate.withheld ?? null,
        outcome: fate.answer?.outcome ?? null,
        replayed: fate.replayed ?? false,
      });
    }
  }
}
