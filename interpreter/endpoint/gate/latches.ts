import type { Json, JsonObject } from '../../../schemas/json.js';
import type { GateDevice } from './devices.js';
import type { Journal } from './journal.js';
import { Withheld } from './withheld.js';

export type LatchReading = { latched: boolean; revision: Json | undefined };

/** Undefined when the device did not say. */
export type ReadLatch = (device: GateDevice) => Promise<LatchReading | undefined>;

/** Tells the latches that the running test caused from anyone else's. */
export class Latches {
  /** Devices that this test may have latched, with the revision at which it left them. */
  private readonly ours = new Map<GateDevice, Json | undefined>();
  private readonly stoppedInThisTest = new Set<GateDevice>();
  private readonly others = new Set<GateDevice>();
  /** The revision at which each device last showed no stop of anyone else's. */
  private readonly seenClear = new Map<GateDevice, Json | undefined>();
  /** Why the run's own last reset of a device left it latched. */
  private readonly failedResets = new Map<GateDevice, string>();

  constructor(
    private readonly read: ReadLatch,
    private readonly journal: Journal,
  ) {}

  /** A terminal stop stays ours: nothing can release it, and later tests must see it refuse. */
  beginTest(): void {
    for (const device of this.ours.keys()) {
      if (!device.terminal) this.ours.delete(device);
    }
    for (const device of this.stoppedInThisTest) this.seenClear.delete(device);
    this.stoppedInThisTest.clear();
  }

  get hasTerminalStop(): boolean {
    return [...this.ours.keys()].some((device) => device.terminal);
  }

  stoppedByThisTest(device: GateDevice): boolean {
    return this.stoppedInThisTest.has(device);
  }

  /** Hardware is asked before every effect; a simulator once, and again where the latch itself is at stake. */
  async requireNoOtherStop(device: GateDevice, latchAtStake: boolean): Promise<void> {
    const known = this.others.has(device) || this.journal.stoppedByOthers.has(device.id);
    if (!known) {
      if (!device.hardware && !latchAtStake && this.seenClear.has(device)) return;
      const reading = await this.read(device);
      if (!reading && (device.hardware || latchAtStake)) {
        throw new Withheld(
          `${device.id} does not say whether it is latched`,
          'make mhs.safety.status and mhs.resource.read answer for it',
        );
      }
      if (reading?.latched === false) this.failedResets.delete(device);
      if (!reading || !this.isAnothersStop(device, reading)) return void this.seenClear.set(device, reading?.revision);
    }
    this.others.add(device);
    if (device.hardware) this.journal.stoppedByOthers.add(device.id);
    const failedReset = this.failedResets.get(device);
    const reason = failedReset
      ? `${device.id} is still latched, as ${failedReset}`
      : `${device.id} is latched by a stop that the running test did not cause`;
    this.journal.notices.add(`${reason}: it was not released, and the device was not actuated again`);
    const cause = failedReset ? 'why the reset failed' : 'why it was stopped';
    throw new Withheld(reason, `find out ${cause}, have its operator reset it, and run again`);
  }

  /** Every stop advances the revision (CORE-095), which is how a second one on top of ours shows. */
  private isAnothersStop(device: GateDevice, { latched, revision }: LatchReading): boolean {
    if (!latched) return false;
    return !this.ours.has(device) || (device.hardware && this.ours.get(device) !== revision);
  }

  /** The revisions are those in our receipt, where there is one: they close the gaps around our own readings. */
  async causedBy(device: GateDevice, receipt: JsonObject): Promise<void> {
    const { state_revision_before: before, state_revision_after: revision } = receipt;
    this.stoppedInThisTest.add(device);
    if (device.hardware && before !== undefined && before !== this.seenClear.get(device)) {
      this.ours.delete(device);
      return;
    }
    this.ours.set(device, revision);
    if (!device.hardware || revision !== undefined) return;
    const reading = await this.read(device);
    if (reading?.latched) this.ours.set(device, reading.revision);
    else this.ours.delete(device);
  }

  movedByUs(device: GateDevice, revision: Json): void {
    if (this.ours.has(device)) this.ours.set(device, revision);
  }

  released(device: GateDevice): void {
    this.ours.delete(device);
    this.failedResets.delete(device);
  }

  notReleased(device: GateDevice, test: string, code: string | null | undefined): void {
    this.failedResets.set(device, `the reset in ${test} ${code ? `was answered with ${code}` : 'did not complete'}`);
  }

  /** After a refusal that speaks of a latch, the next effect asks again. */
  doubt(device: GateDevice): void {
    this.seenClear.delete(device);
  }
}
