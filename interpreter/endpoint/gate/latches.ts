import { asObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { Withheld } from '../errors.js';
import type { GateDevice } from './devices.js';
import type { Journal } from './journal.js';

/** There is no `revision` where a latched device answers no reads. `closed` are the ids of its closed interlocks. */
export type LatchReading = { latched: boolean; revision: Json | undefined; closed: Json[] };

/** Undefined when the device did not say. */
export type ReadLatch = (device: GateDevice) => Promise<LatchReading | undefined>;

/** Tells the latches that the running test caused from anyone else's. */
export class Latches {
  /** Devices that this test may have latched, with the revision at which it left them. */
  private readonly ours = new Map<GateDevice, Json | undefined>();
  private readonly stoppedInThisTest = new Set<GateDevice>();
  /** Devices under a latch that no test may release, and why. */
  private readonly barred = new Map<GateDevice, Withheld>();
  /** The revision at which each device last showed no stop of anyone else's. */
  private readonly seenClear = new Map<GateDevice, Json | undefined>();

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

  lastRevision(device: GateDevice): Json | undefined {
    return this.seenClear.get(device);
  }

  stoppedByThisTest(device: GateDevice): boolean {
    return this.stoppedInThisTest.has(device);
  }

  /** Hardware is asked before every effect; a simulator once, and again where the latch itself is at stake. */
  async requireNoOtherStop(device: GateDevice, latchAtStake: boolean): Promise<LatchReading | undefined> {
    const { ourStops, stoppedByOthers } = this.journal;
    if (!this.barred.has(device) && !stoppedByOthers.has(device.id)) {
      if (!device.hardware && !latchAtStake && this.seenClear.has(device)) return undefined;
      const reading = await this.read(device);
      if (!reading && (device.hardware || latchAtStake)) {
        throw new Withheld(
          `${device.id} does not say whether it is latched`,
          'make mhs.safety.status and mhs.resource.read answer for it',
        );
      }
      if (reading?.latched === false) ourStops.delete(device.id);
      if (!reading?.latched || this.isThisTests(device, reading)) {
        this.seenClear.set(device, reading?.revision);
        return reading;
      }
      if (device.hardware && this.ours.has(device)) this.mayBeOverlaid(device);
    }
    const withheld = this.barred.get(device) ?? this.whyBarred(device);
    this.barred.set(device, withheld);
    this.journal.notices.add(`${withheld.message}: it was not released, and the device was not actuated again`);
    throw withheld;
  }

  private whyBarred({ id, hardware }: GateDevice): Withheld {
    const { ourStops, stoppedByOthers } = this.journal;
    const own = ourStops.get(id);
    const again = 'have its operator reset it, and run again';
    if (own && !stoppedByOthers.has(id)) {
      if (!own.failedReset) return new Withheld(`${id} is still latched by this run's own stop in ${own.test}`, again);
      return new Withheld(`${id} is still latched, as ${own.failedReset}`, `find out why the reset failed, ${again}`);
    }
    const reason = stoppedByOthers.get(id) ?? `${id} is latched by a stop that this run did not cause`;
    if (hardware) stoppedByOthers.set(id, reason);
    return new Withheld(reason, `find out why it was stopped, ${again}`);
  }

  /** Every stop advances the revision (CORE-095), which is how a second one on top of ours shows. */
  private isThisTests(device: GateDevice, { revision }: LatchReading): boolean {
    // Nothing can release a terminal stop, so nothing hangs on whose it is.
    return this.ours.has(device) && (!device.hardware || device.terminal || this.ours.get(device) === revision);
  }

  private mayBeOverlaid({ id }: GateDevice): void {
    const test = this.journal.ourStops.get(id)?.test;
    const reason = `${id} was stopped by this run in ${test}, but its revision shows that another stop may have come too`;
    this.journal.stoppedByOthers.set(id, reason);
  }

  /** The revisions are those in our receipt, where there is one: they close the gaps around our own readings. */
  async causedBy(device: GateDevice, receipt: JsonObject, test: string, afterReading: boolean): Promise<void> {
    const { state_revision_before: before, state_revision_after: revision } = receipt;
    const confirmed = receipt.status === 'completed' && asObject(receipt.output).safe_state_achieved === true;
    const { ourStops, safeByStop } = this.journal;
    if (confirmed) safeByStop.add(device.id);
    ourStops.set(device.id, { test, ...(this.barred.has(device) && ourStops.get(device.id)) });
    this.stoppedInThisTest.add(device);
    const known = this.seenClear.get(device);
    if (device.hardware && afterReading && before !== undefined && known !== undefined && before !== known) {
      return this.mayBeOverlaid(device);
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
    this.journal.ourStops.delete(device.id);
  }

  notReleased(device: GateDevice, test: string, code: string | null | undefined): void {
    const stop = this.journal.ourStops.get(device.id);
    if (stop) stop.failedReset = `the reset in ${test} ${code ? `was answered with ${code}` : 'did not complete'}`;
  }

  /** After a refusal that speaks of a latch, the next effect asks again. */
  doubt(device: GateDevice): void {
    this.seenClear.delete(device);
  }
}
