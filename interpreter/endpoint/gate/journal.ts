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

/** What a run remembers across its endpoints: a fresh endpoint still drives the same machine. */
export class Journal {
  readonly entries: JournalEntry[] = [];
  /** Hardware that may be sent nothing effectful any more, and why. */
  readonly halted = new Map<string, string>();
  /** Hardware that someone else has stopped. */
  readonly stoppedByOthers = new Set<string>();
  /** Commands to hardware whose outcome nobody knows, by command id. */
  readonly unsettled = new Map<string, { deviceId: string; operationId?: string }>();
  /** What the person at the terminal must be told. */
  readonly notices = new Set<string>();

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
