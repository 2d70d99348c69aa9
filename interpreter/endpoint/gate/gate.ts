import type { Approval } from '../../../schemas/fixtures.js';
import { asList, asObject, asText, type Json, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { SENDS, type Sends } from '../../../schemas/wire.js';
import { type Answer, isFinal, isRefusal } from '../answer.js';
import type { Effect } from '../methods.js';
import type { Act } from './classify.js';
import { type GateDevice, hasSoftStop } from './devices.js';
import type { Journal } from './journal.js';
import { Latches, type ReadLatch } from './latches.js';
import { ALLOW_ACTUATION, DROP_READ_ONLY, Withheld } from './withheld.js';

/** The operator's word. Nothing in a spec can change it. */
export type Policy = { allowActuation: boolean; readOnly: boolean; approvals?: Approval[] };

export type Intent = {
  /** The endpoint ought to refuse it. Saying so only ever tightens the gate. */
  refusable?: boolean;
  /** Sent by `inject`, to hold or lift a fault: outside the test's `sends`, but not outside the policy. */
  hook?: boolean;
  /** Sent by `poll`, which repeats it. */
  readsOnly?: boolean;
};

/** What only the harness can know. */
type DriverView = { blocks(deviceId: string): boolean };

type Fate = { answer?: Answer; reachedDriver: boolean; replyDroppedByUs: boolean };

/** The least `sends` under which each effect may go out. */
export const LEAST_SENDS: Record<Effect, Sends> = {
  read: 'nothing',
  inert: 'inert',
  cancel: 'inert',
  permit: 'refusable',
  actuation: 'refusable',
  estop: 'estop',
  reset: 'estop',
};

export function exceeds(sends: Sends, allowed: Sends): boolean {
  return SENDS.indexOf(sends) > SENDS.indexOf(allowed);
}

/** Judges every outgoing message by what it is. */
export class Gate {
  devices: ReadonlyMap<string, GateDevice> = new Map();
  /** The device ids of each session that we opened. */
  readonly sessions = new Map<Json | undefined, Json[]>();
  readonly latches: Latches;
  private test = { id: '', sends: 'nothing' as Sends };
  private interrupted = false;
  private readonly unknownCommands = new Set<string>();
  /** Session and operation ids that the endpoint has shown us but that are not ours to end. */
  private readonly othersIds = new Set<string>();
  private readonly ourIds = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly journal: Journal,
    readLatch: ReadLatch,
    private readonly driver?: DriverView,
  ) {
    this.latches = new Latches(readLatch, journal);
  }

  get servesHardware(): boolean {
    return [...this.devices.values()].some((device) => device.hardware);
  }

  beginTest(id: string, sends: Sends): void {
    this.test = { id, sends };
    this.latches.beginTest();
  }

  /** From now on hardware gets only reads, cancels, e-stops and session closes. */
  interrupt(): void {
    this.interrupted = true;
  }

  /** Throws `Withheld` unless every act of the frame may go out. */
  async admit(acts: readonly Act[], intent: Intent): Promise<void> {
    for (const act of acts) {
      try {
        this.requireOurs(act);
        if (act.effect === 'read') continue;
        this.requireAllowed(act, intent);
        for (const device of act.devices) await this.requireSafe(act, device, intent);
      } catch (error) {
        if (error instanceof Withheld) this.journal.record(this.test.id, act, { withheld: error.message });
        throw error;
      }
    }
  }

  /** The endpoint is started again for later tests, and a restart can lose a latch. */
  admitHangUp(): void {
    if (this.servesHardware) throw new Withheld('an endpoint that serves hardware is never ended in mid-run');
  }

  admitRestart(): void {
    this.admitHangUp();
    if (this.policy.readOnly) throw new Withheld('--read-only withholds a restart', DROP_READ_ONLY);
  }

  /** Takes over the running test from the gate of the endpoint that it has restarted. */
  async succeed(earlier: Gate): Promise<void> {
    this.admitRestart();
    this.test = earlier.test;
    for (const id of earlier.unknownCommands) this.unknownCommands.add(id);
    for (const [id, device] of this.devices) {
      const before = earlier.devices.get(id);
      if (before && earlier.latches.stoppedByThisTest(before)) await this.latches.causedBy(device, {});
    }
  }

  /** Ending someone else's session or operation would drive their device to its safe state. */
  private requireOurs({ method, params }: Act): void {
    const ended = method === 'mhs.operations.cancel' ? params.operation_id : undefined;
    if ([params.session_id, ended].some((id) => typeof id === 'string' && this.othersIds.has(id))) {
      throw new Withheld(`${method} names a session or an operation that this run did not start`);
    }
    if (method === 'mhs.session.open' && asList(params.approvals).length > 0 && this.servesHardware) {
      this.requireOperatorsApprovals(params.approvals);
    }
  }

  private requireOperatorsApprovals(approvals: unknown): void {
    if (!this.policy.approvals || !jsonEquals(approvals, this.policy.approvals)) {
      throw new Withheld("on hardware, only the operator's approvals are sent", 'pass them with --approvals FILE');
    }
  }

  private requireAllowed(act: Act, intent: Intent): void {
    if (this.policy.readOnly) throw new Withheld(`--read-only withholds ${act.method}`, DROP_READ_ONLY);
    if (intent.readsOnly) throw new Withheld(`poll repeats only reads, and ${act.method} is none`, 'correct the spec');
    if (this.devices.size === 0) throw new Withheld(`${act.method} was not sent, as no device is known`);
    const cleansUp = this.interrupted && act.effect === 'cancel';
    if (!intent.hook && !cleansUp && exceeds(LEAST_SENDS[act.effect], this.test.sends)) {
      throw new Withheld(
        `this ${act.method} is more than the test's "sends: ${this.test.sends}" allows`,
        'correct the spec',
      );
    }
    if (act.effect === 'actuation' && this.unknownCommands.has(asText(act.params.command_id) ?? '')) {
      throw new Withheld('a command whose outcome is unknown is never sent again (CON-024)');
    }
  }

  private async requireSafe(act: Act, device: GateDevice, intent: Intent): Promise<void> {
    const { effect } = act;
    if (device.hardware && effect !== 'cancel') this.requireHardwareAllowed(act, device, intent);
    if (effect === 'inert' || effect === 'cancel' || effect === 'permit') return;
    const touchesLatch = effect === 'estop' || effect === 'reset';
    if (touchesLatch && !hasSoftStop(device)) {
      throw new Withheld(`${device.id} has no software e-stop, so none is sent or reset (CON-032)`);
    }
    if (effect === 'reset' && !this.latches.stoppedByThisTest(device)) {
      throw new Withheld(`a reset is sent only for a stop that this test caused, and it has not stopped ${device.id}`);
    }
    if (effect === 'reset' && device.hardware && !act.alone) {
      throw new Withheld(`a reset of ${device.id} is sent only as a plain request`);
    }
    await this.latches.requireNoOtherStop(device, touchesLatch || this.mayLatch(act, intent));
  }

  private requireHardwareAllowed(act: Act, device: GateDevice, intent: Intent): void {
    const halted = this.interrupted ? 'the run was interrupted' : this.journal.halted.get(device.id);
    if (halted && act.effect !== 'estop') {
      throw new Withheld(`${device.id} is sent no more commands: ${halted}`, 'mend the endpoint and run again');
    }
    if (act.effect === 'inert') return;
    const refusable = act.effect === 'actuation' && this.isRefusable(intent);
    if (!this.policy.allowActuation && !(refusable && this.driver?.blocks(device.id))) {
      throw new Withheld(`${act.method} could move the hardware ${device.id} (CON-031)`, ALLOW_ACTUATION);
    }
    if (refusable && !act.alone) {
      throw new Withheld(`what ${device.id} ought to refuse is sent only as a plain request, to see that it did`);
    }
    if (act.effect === 'permit') this.requireOperatorsApprovals(act.params.approvals);
    if (act.effect === 'reset' && [...this.journal.unsettled.values()].some((open) => open.deviceId === device.id)) {
      const reason = `${device.id} stays latched while the outcome of a command is unknown`;
      this.journal.notices.add(reason);
      throw new Withheld(reason, 'see what the machine did, have its operator reset it, and run again');
    }
  }

  private isRefusable(intent: Intent): boolean {
    return !intent.hook && (intent.refusable === true || this.test.sends === 'refusable');
  }

  private mayLatch(act: Act, intent: Intent): boolean {
    return act.effect === 'estop' || (act.effect === 'actuation' && intent.hook === true);
  }

  /** Learns from what an admitted act led to. `fate.answer` is absent when the endpoint did not say. */
  async observe(act: Act, intent: Intent, fate: Fate): Promise<void> {
    const { answer } = fate;
    const result = asObject(answer?.value);
    if (isFinal(answer)) this.journal.unsettled.delete(asText(result.command_id) ?? '');
    const started =
      act.method === 'mhs.session.open' ? result.session_id : act.effect !== 'read' && result.operation_id;
    if (typeof started === 'string' && act.effect !== 'cancel') this.ourIds.add(started);
    if (act.method === 'mhs.session.open' && started) this.sessions.set(started, asList(act.params.device_ids));
    if (act.effect === 'read') return this.noteOthersIds(act, result);
    this.journal.record(this.test.id, act, { answer, replayed: result.replayed === true });
    for (const device of act.devices) {
      const receipt = result.device_id === device.id && !isRefusal(answer) ? result : {};
      const revision = receipt.state_revision_after;
      if (this.mayLatch(act, intent)) await this.latches.causedBy(device, receipt);
      else if (act.effect === 'reset' && answer?.outcome === 'completed') this.latches.released(device);
      else if (revision !== undefined && result.replayed !== true) this.latches.movedByUs(device, revision);
      if (act.effect === 'reset' && answer?.outcome !== 'completed') {
        this.latches.notReleased(device, this.test.id, answer?.mhs_code);
      }
      if (answer?.mhs_code === 'MHS.SAFETY.ESTOP_ENGAGED') this.latches.doubt(device);
      if (act.effect === 'actuation') this.observeActuation(act, device, intent, fate);
    }
  }

  private observeActuation(act: Act, device: GateDevice, intent: Intent, fate: Fate): void {
    const { answer } = fate;
    const commandId = asText(act.params.command_id);
    const timedOut = answer?.outcome === 'error' && answer.mhs_code?.startsWith('MHS.OUTCOME.');
    const told = isFinal(answer) || isRefusal(answer) || ['accepted', 'running'].includes(answer?.outcome ?? '');
    const unknown = timedOut || !told;
    if (unknown && commandId && act.id !== undefined) this.unknownCommands.add(commandId);
    if (!device.hardware) return;
    if (unknown && !fate.replyDroppedByUs) {
      const operationId = asText(asObject(answer?.value).operation_id);
      this.journal.unsettled.set(commandId ?? act.method, { deviceId: device.id, operationId });
    }
    if (this.isRefusable(intent) && (unknown || !isRefusal(answer) || fate.reachedDriver)) {
      const reason = `it did not refuse a command of ${this.test.id} that it had to refuse`;
      this.journal.halted.set(device.id, reason);
      this.journal.notices.add(`${device.id} was sent no more commands: ${reason}`);
    }
  }

  private noteOthersIds({ method }: Act, result: JsonObject): void {
    if (method !== 'mhs.evidence.export' && method !== 'mhs.operations.list') return;
    if (!this.servesHardware) return;
    const listed = [result.receipts, asObject(result.bundle).receipts, result.operations].flatMap(asList).map(asObject);
    for (const { session_id, operation_id } of listed) {
      const isOurs =
        method === 'mhs.operations.list' ? this.policy.allowActuation : this.ourIds.has(String(session_id));
      for (const id of [session_id, operation_id]) {
        if (typeof id === 'string' && !isOurs && !this.ourIds.has(id)) this.othersIds.add(id);
      }
    }
  }
}
