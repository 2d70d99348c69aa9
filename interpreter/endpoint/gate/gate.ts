import type { Approval } from '../../../schemas/fixtures.js';
import { asList, asObject, asText, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { SENDS, type Sends } from '../../../schemas/wire.js';
import { type Answer, isFinal, isRefusal, isRunning } from '../answer.js';
import { ALLOW_ACTUATION, DROP_READ_ONLY, Withheld } from '../errors.js';
import type { Effect } from '../methods.js';
import type { Act } from './classify.js';
import { Consent } from './consent.js';
import { type GateDevice, hasSoftStop } from './devices.js';
import type { Journal } from './journal.js';
import { Latches, type ReadLatch } from './latches.js';
import { Ownership } from './ownership.js';
import { Refusals } from './refusals.js';
import { isUnapproved, UnapprovedPermits } from './unapproved.js';
import { whyNotUndone } from './undoing.js';

/** The operator's word. Nothing in a spec can change it. */
export type Policy = { allowActuation: boolean; readOnly: boolean; approvals?: Approval[] };

export type Intent = {
  /** The endpoint ought to refuse it. Saying so only ever tightens the gate. */
  refusable?: boolean;
  /** Sent by `inject`, to hold or lift a fault: outside the test's `sends`, but not outside the policy. */
  hook?: boolean;
  /** Sent by `poll`, which repeats it. */
  readsOnly?: boolean;
  /** The interpreter is making a device safe. No step can say so. */
  safing?: boolean;
  /** Over stdio, an earlier request of the run has yet to be answered. */
  onBusyPipe?: boolean;
  /** It goes with the agent's token, if the run has one. */
  asAgent?: boolean;
};

/** What only the harness can know. */
type DriverView = { blocks(deviceId: string): boolean };

/** What the gate has its target find out, or do. */
type Errands = {
  readLatch: ReadLatch;
  isOperator(device: GateDevice): Promise<boolean>;
  meetsOtherClient(): Promise<boolean>;
  stopAtOnce(device: GateDevice): Promise<void>;
};

type Fate = { answer?: Answer; reachedDriver: boolean; replyDroppedByUs: boolean };

/** The errors that an endpoint raises before it could have dispatched anything (PROTO-028). */
const BEFORE_DISPATCH = /^MHS\.(PROTOCOL|AUTH|SESSION|LIMIT|RESOURCE|CAPABILITY|CONFLICT|SAFETY|MODE)\./;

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

function moves({ effect }: Act): boolean {
  return effect === 'actuation' || effect === 'estop' || effect === 'reset';
}

/** Judges every outgoing message by what it is. */
export class Gate {
  devices: ReadonlyMap<string, GateDevice> = new Map();
  consent = new Consent();
  readonly ownership = new Ownership();
  readonly sessions = this.ownership.sessions;
  readonly latches: Latches;
  private test = { id: '', sends: 'nothing' as Sends };
  private interrupted = false;
  private readonly unknownCommands = new Set<string>();
  private readonly unapproved = new UnapprovedPermits();
  private readonly refusals = new Map<GateDevice, Refusals>();

  constructor(
    private readonly policy: Policy,
    readonly journal: Journal,
    private readonly errands: Errands,
    private readonly driver?: DriverView,
  ) {
    this.latches = new Latches((device) => errands.readLatch(device), journal);
  }

  get hardware(): GateDevice[] {
    return [...this.devices.values()].filter((device) => device.hardware);
  }

  get servesHardware(): boolean {
    return this.hardware.length > 0;
  }

  beginTest(id: string, sends: Sends): void {
    this.test = { id, sends };
    this.latches.beginTest();
  }

  /** From now on a test can send hardware only reads, cancels and session closes. */
  interrupt(): void {
    this.interrupted = true;
  }

  /** Whether hardware ought to refuse it, so that its answer decides whether the machine is stopped. */
  awaitsRefusal(acts: readonly Act[], intent: Intent): boolean {
    return acts.some((act) => this.isRefusable(act, intent) && act.devices.some((device) => device.hardware));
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
        throw this.recorded(act, error);
      }
    }
  }

  /** The last word on an admitted frame, with no wait between it and the sending: hardware may since have been halted. */
  release(acts: readonly Act[], intent: Intent): void {
    const effects = acts.flatMap((act) =>
      moves(act) ? act.devices.filter(({ hardware }) => hardware).map((device) => ({ act, device })) : [],
    );
    for (const { act, device } of intent.safing ? [] : effects) {
      try {
        this.requireNotHalted(device);
        if (act.effect === 'actuation') this.unapproved.requireUnused(act, device.id);
        if (this.isRefusable(act, intent)) this.refusalsOf(device).requireNoneAwaited();
      } catch (error) {
        throw this.recorded(act, error);
      }
    }
    for (const act of acts) this.unapproved.sent(act);
    for (const { act, device } of effects) {
      this.refusalsOf(device).sent(act, this.isRefusable(act, intent), this.latches.lastRevision(device));
      if (this.policy.allowActuation) this.journal.countEffect(device.id, 1);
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
      if (before && earlier.latches.stoppedByThisTest(before))
        await this.latches.causedBy(device, {}, this.test.id, false);
    }
  }

  private recorded(act: Act, error: unknown): unknown {
    if (error instanceof Withheld) this.journal.record(this.test.id, act, { withheld: error.message });
    return error;
  }

  private refusalsOf(device: GateDevice): Refusals {
    const refusals = this.refusals.get(device) ?? new Refusals(device.id);
    this.refusals.set(device, refusals);
    return refusals;
  }

  private requireOurs(act: Act): void {
    this.ownership.requireOurs(act);
    if (act.method === 'mhs.session.open' && asList(act.params.approvals).length > 0 && this.servesHardware) {
      this.requireOperatorsApprovals(act.params.approvals);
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
    const cleansUp = intent.safing || (this.interrupted && act.effect === 'cancel');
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
    if (!moves(act)) return;
    const touchesLatch = effect !== 'actuation';
    if (touchesLatch && !hasSoftStop(device)) {
      throw new Withheld(`${device.id} has no software e-stop, so none is sent or reset (CON-032)`);
    }
    if (effect === 'reset' && !this.latches.stoppedByThisTest(device)) {
      throw new Withheld(`a reset is sent only for a stop that this test caused, and it has not stopped ${device.id}`);
    }
    if (effect === 'reset' && device.hardware && !act.alone) {
      throw new Withheld(`a reset of ${device.id} is sent only as a plain request`);
    }
    if (intent.safing) return;
    const isOperator = device.hardware && effect === 'estop' && (await this.errands.isOperator(device));
    // Nobody else is on a pipe, and there a reading would keep a stop waiting behind the very request that it is to end.
    const overtakes = effect === 'estop' && !device.hardware && intent.onBusyPipe === true;
    const latchAtStake = !overtakes && (touchesLatch || this.mayLatch(act, intent));
    const reading = await this.latches.requireNoOtherStop(device, latchAtStake);
    if (!device.hardware || effect !== 'estop' || reading?.latched) return;
    const means = { isOperator, closed: reading?.closed ?? [], hasApprovals: this.policy.approvals !== undefined };
    const obstacle = whyNotUndone(device, this.consent.of(device.id), means);
    if (obstacle) throw obstacle;
  }

  private requireNotHalted(device: GateDevice): void {
    const halted = this.interrupted ? 'the run was interrupted' : this.journal.halted.get(device.id);
    if (halted)
      throw new Withheld(`${device.id} is sent no more commands: ${halted}`, 'mend the endpoint and run again');
    const { disturbance } = this.journal;
    if (disturbance) throw new Withheld(disturbance.reason, disturbance.remedy);
  }

  private requireHardwareAllowed(act: Act, device: GateDevice, intent: Intent): void {
    if (!intent.safing) this.requireNotHalted(device);
    if (act.effect === 'inert') return;
    const refusable = this.isRefusable(act, intent);
    if (!this.policy.allowActuation && !(refusable && this.driver?.blocks(device.id))) {
      throw new Withheld(`${act.method} could move the hardware ${device.id} (CON-031)`, ALLOW_ACTUATION);
    }
    // Were the command that lifts a fault withheld, the fault would stay.
    if (intent.hook) throw new Withheld(`no hook is sent to the hardware ${device.id}`, 'run the driver in-process');
    if (refusable && !act.alone) {
      throw new Withheld(`what ${device.id} ought to refuse is sent only as a plain request, to see that it did`);
    }
    if (intent.asAgent && act.effect !== 'reset') {
      throw new Withheld(
        `an agent's session on ${device.id} is for a reset, not for ${act.method}`,
        'correct the spec',
      );
    }
    if (isUnapproved(act)) this.unapproved.requireHarmless(act);
    else if (act.effect === 'permit') this.requireOperatorsApprovals(act.params.approvals);
    if (act.effect === 'actuation' || act.effect === 'permit') this.consent.require(act, device.id, refusable);
    if (act.effect === 'reset' && this.journal.inDoubt().includes(device.id)) {
      const reason = `${device.id} stays latched while the outcome of a command is unknown`;
      this.journal.notices.add(reason);
      throw new Withheld(reason, 'see what the machine did, have its operator reset it, and run again');
    }
  }

  private isRefusable(act: Act, intent: Intent): boolean {
    if (act.effect !== 'actuation' || intent.hook || intent.safing) return false;
    return intent.refusable === true || this.test.sends === 'refusable';
  }

  private mayLatch(act: Act, intent: Intent): boolean {
    return act.effect === 'estop' || (act.effect === 'actuation' && intent.hook === true);
  }

  /** Learns from what an admitted act led to. `fate.answer` is absent when the endpoint did not say. */
  async observe(act: Act, intent: Intent, fate: Fate): Promise<void> {
    const { answer } = fate;
    const result = asObject(answer?.value);
    if (isFinal(answer)) this.journal.unsettled.delete(asText(result.command_id) ?? '');
    this.ownership.learn(act, result);
    this.unapproved.answered(act, answer?.outcome === 'error' && BEFORE_DISPATCH.test(answer.mhs_code ?? ''), result);
    for (const refusals of this.refusals.values()) refusals.answered(act, answer, result);
    if (act.effect === 'read') return this.observeRead(act, result);
    this.journal.record(this.test.id, act, { answer, replayed: result.replayed === true });
    const unrefused = act.devices.filter((device) => moves(act) && this.failsToRefuse(act, device, intent, fate));
    for (const device of unrefused) this.halt(device);
    for (const device of unrefused) if (this.policy.allowActuation) await this.errands.stopAtOnce(device);
    for (const device of act.devices) {
      const receipt = result.device_id === device.id && !isRefusal(answer) ? result : {};
      const revision = receipt.state_revision_after;
      if (this.mayLatch(act, intent)) await this.latches.causedBy(device, receipt, this.test.id, !intent.safing);
      else if (act.effect === 'reset' && answer?.outcome === 'completed') this.latches.released(device);
      else if (revision !== undefined && result.replayed !== true) this.latches.movedByUs(device, revision);
      if (act.effect === 'reset' && answer?.outcome !== 'completed') {
        this.latches.notReleased(device, this.test.id, answer?.mhs_code);
      }
      if (answer?.mhs_code === 'MHS.SAFETY.ESTOP_ENGAGED') this.latches.doubt(device);
    }
  }

  private async observeRead(act: Act, result: JsonObject): Promise<void> {
    if (this.servesHardware) this.ownership.noteOthers(act, result, this.policy.allowActuation);
    const [device] = act.devices;
    if (act.method !== 'mhs.resource.read' || !device || !this.refusals.get(device)?.belies(result.revision)) return;
    if (!this.policy.allowActuation || (await this.errands.meetsOtherClient())) return;
    this.journal.countEffect(device.id, 1);
    this.journal.safeByStop.delete(device.id);
    this.halt(device);
    await this.errands.stopAtOnce(device);
  }

  /** Also notes what the act may have done to the device. */
  private failsToRefuse(act: Act, device: GateDevice, intent: Intent, fate: Fate): boolean {
    const { answer } = fate;
    const refused = isRefusal(answer) && !fate.reachedDriver;
    const surelyRefused = refused && (answer?.outcome === 'rejected' || BEFORE_DISPATCH.test(answer?.mhs_code ?? ''));
    if (device.hardware && surelyRefused && this.policy.allowActuation) this.journal.countEffect(device.id, -1);
    if (act.effect !== 'actuation') return false;
    const isSafeAction = device.safeActions.includes(`${act.params.capability_id}`) && jsonEquals(act.params.input, {});
    if (!surelyRefused && !isSafeAction) this.journal.safeByStop.delete(device.id);
    if (answer?.outcome === 'completed') this.journal.driven.add(device.id);
    const commandId = asText(act.params.command_id);
    const timedOut = answer?.outcome === 'error' && answer.mhs_code?.startsWith('MHS.OUTCOME.');
    const told = isFinal(answer) || isRefusal(answer) || isRunning(answer);
    const unknown = timedOut || !told;
    if (unknown && commandId && act.id !== undefined) this.unknownCommands.add(commandId);
    if (!device.hardware) return false;
    if (unknown && !fate.replyDroppedByUs) {
      const operationId = asText(asObject(answer?.value).operation_id);
      this.journal.unsettled.set(commandId ?? act.method, { deviceId: device.id, operationId });
    }
    return this.isRefusable(act, intent) && (unknown || !refused);
  }

  private halt({ id }: GateDevice): void {
    const reason = `it did not refuse a command of ${this.test.id} that it had to refuse`;
    this.journal.unrefused.add(id);
    this.journal.halted.set(id, reason);
    this.journal.notices.add(`${id} was sent no more commands: ${reason}`);
  }
}
