import { setTimeout as sleep } from 'node:timers/promises';
import type { ResolvedBinding } from '../../catalogue/binding.js';
import type { BindingConsent } from '../../catalogue/consent.js';
import { faultOfInput } from '../../catalogue/runnable.js';
import { messageOf } from '../../schemas/input-file.js';
import { asList, asObject, asText, type JsonObject } from '../../schemas/json.js';
import { type Answer, describeError, isRefusal, isRunning } from './answer.js';
import type { Client } from './client.js';
import { type GateDevice, hasSoftStop } from './gate/devices.js';
import type { Gate } from './gate/gate.js';
import type { EndState } from './gate/journal.js';
import type { LatchReading } from './gate/latches.js';
import type { Aim } from './sessions.js';

/** What making a device safe needs of its target. */
interface Witness {
  readonly gate: Gate;
  readonly client: Client;
  complete(method: string, given: JsonObject, aim: Aim): Promise<JsonObject>;
  ask(method: string, deviceId: string, given?: JsonObject): Promise<Answer>;
  readLatch(device: GateDevice): Promise<LatchReading | undefined>;
  mayReset(device: GateDevice): Promise<boolean>;
  cancelOperations(): Promise<string[]>;
}

const SAFING = { safing: true };
/** How long a cancelled operation may take to end, and a status to come round. */
const PATIENCE_MS = 2_000;
const ACTION_MS = 30_000;
const POLL_MS = 50;
const RUNAWAY = 'an operation of this run did not end before its endpoint was closed';

/** The safe-state actions that can be sent as the endpoint itself calls them: with no input, in the declared order. */
export function safeStateActions(consents: readonly BindingConsent[]): ResolvedBinding[] {
  const bindings = consents.map(({ binding }) => binding);
  const declared = asList(asObject(asObject(bindings[0]?.device.safety).safe_state).achieved_by);
  return [...new Set(declared)]
    .flatMap((id) => bindings.filter(({ capability_id }) => capability_id === id))
    .filter((binding) => !binding.hardware_led && !faultOfInput(binding, {}));
}

/** Gives the last that was seen, when that is no longer pending or time is up. */
async function poll<T>(ms: number, look: () => Promise<T>, isPending: (seen: T) => boolean): Promise<T> {
  const end = performance.now() + ms;
  for (;;) {
    const seen = await look();
    if (!isPending(seen) || performance.now() >= end) return seen;
    await sleep(POLL_MS);
  }
}

/** Brings one hardware device to its declared safe state, and says what could be seen of that. */
export class SafeState {
  private readonly seen: string[] = [];
  /** Something that was to make it safe was begun and did not complete, so its status alone is not believed. */
  private miscarried = false;

  constructor(
    private readonly target: Witness,
    private readonly device: GateDevice,
  ) {}

  /** For a device that has failed to refuse. The end of the run looks at it again. */
  async stopAtOnce(): Promise<void> {
    await this.stop();
    await this.target.cancelOperations();
    await this.sendActions();
  }

  /** `operations` are those of the run that were cancelled, or never seen to end. */
  async reach(operations: readonly string[]): Promise<EndState> {
    const { device, target, seen } = this;
    const { journal } = target.gate;
    const latched = (await target.readLatch(device).catch(() => undefined))?.latched;
    if (journal.stoppedByOthers.has(device.id) || (latched && !journal.ourStops.has(device.id))) {
      return this.underAnothersStop(operations);
    }
    if (journal.unrefused.has(device.id) && !journal.safeByStop.has(device.id)) await this.stop();
    const running = await this.stillRunning(operations);
    let acted = await this.sendActions();
    let achieved = await this.statusSays();
    const isShown = (): boolean =>
      achieved !== false &&
      (journal.safeByStop.has(device.id) ||
        (acted && achieved !== 'silent') ||
        (achieved === true && !this.miscarried));
    // A machine that is on its way there, as a kiln that cools, is not latched where nobody here could release it.
    if (running || (!isShown() && (!acted || (await target.mayReset(device))))) {
      await this.stop();
      achieved = await this.statusSays();
    }
    if (running && (await this.stillRunning(operations))) journal.runaways.add(device.id);
    else if (running) {
      // It ended after all that, and its last act may have undone it.
      seen.push('it ended later, and the device was made safe again');
      journal.safeByStop.delete(device.id);
      acted = await this.sendActions();
      await this.stop();
      achieved = await this.statusSays();
    } else if (journal.runaways.has(device.id)) seen.push(RUNAWAY);
    const safe = isShown() && !journal.runaways.has(device.id);
    if (achieved !== undefined) seen.push(STATUS_WORDS[`${achieved}`]);
    return this.concluded(safe);
  }

  /** Whoever stopped it may be standing in it, and a safe-state action can be a motion. */
  private async underAnothersStop(operations: readonly string[]): Promise<EndState> {
    const { runaways } = this.target.gate.journal;
    if (runaways.has(this.device.id)) this.seen.push(RUNAWAY);
    else if (await this.stillRunning(operations)) runaways.add(this.device.id);
    const status = await this.status();
    const achieved = achievedIn(status);
    const safe = achieved === true || (achieved === undefined && asObject(status?.estop).confirmed === true);
    this.seen.push('it is LATCHED by a stop that this run cannot call its own, so it was sent nothing more');
    if (achieved !== undefined) this.seen.push(STATUS_WORDS[`${achieved}`]);
    return { device_id: this.device.id, safe: safe && !runaways.has(this.device.id), seen: this.seen };
  }

  private async concluded(safe: boolean): Promise<EndState> {
    const { device, target, seen } = this;
    const reading = await target.readLatch(device).catch(() => undefined);
    const stop = target.gate.journal.ourStops.get(device.id);
    if (target.gate.journal.safeByStop.has(device.id)) seen.push('its e-stop confirmed the safe state');
    if (reading?.latched)
      seen.push(`it is LATCHED${stop ? ` by this run's stop in ${stop.test}` : ''}, until its operator resets it`);
    else if (reading) seen.push('it is not latched');
    return { device_id: device.id, safe, seen: [...new Set(seen)] };
  }

  private async stop(): Promise<void> {
    if (!hasSoftStop(this.device)) return void this.seen.push('it has no software e-stop');
    // A stop is always worth trying, and needs no session (CORE-076).
    this.target.client.liveness.revive();
    await this.send('the e-stop', 'mhs.safety.estop', { reason: 'mhs-run is making the device safe' }, ['session_id']);
  }

  /** Whether there are any, and all completed. */
  private async sendActions(): Promise<boolean> {
    const { device, target } = this;
    // A terminal stop may have closed the instrument (SAFE-048).
    if (device.terminal && target.gate.journal.safeByStop.has(device.id)) return false;
    const actions = safeStateActions(target.gate.consent.of(device.id));
    if (actions.length === 0) this.seen.push('it declares no safe-state action that can be sent');
    let completed = actions.length > 0 && device.safeActions.every((id) => actions.some((a) => a.capability_id === id));
    for (const { capability_id, resource } of actions) {
      const done = await this.send(capability_id, 'mhs.command', { capability_id, resource, input: {} });
      completed &&= done;
    }
    return completed;
  }

  private async send(name: string, method: string, given: JsonObject, omit: string[] = []): Promise<boolean> {
    const { target, device } = this;
    try {
      const params = await target.complete(method, given, { deviceId: device.id, omit });
      let answer: Answer | undefined = await target.client.request(method, params, SAFING);
      const operation = asText(asObject(answer.value).operation_id);
      if (isRunning(answer) && operation) answer = await poll(ACTION_MS, () => this.look(operation), isRunning);
      const completed = answer?.outcome === 'completed';
      const came = answer?.outcome === 'error' ? describeError(answer) : `${answer?.outcome} ${answer?.mhs_code ?? ''}`;
      this.seen.push(completed ? `${name} completed` : `${name} did not complete (${came.trim()})`);
      this.miscarried ||= !completed && !isRefusal(answer);
      return completed;
    } catch (error) {
      this.miscarried = true;
      this.seen.push(`${name} could not be sent (${messageOf(error)})`);
      return false;
    }
  }

  private look(operation_id: string): Promise<Answer | undefined> {
    return this.target.ask('mhs.operations.get', this.device.id, { operation_id }).catch(() => undefined);
  }

  private async stillRunning(operations: readonly string[]): Promise<boolean> {
    // Silence does not show that it has ended.
    const isLive = (answer: Answer | undefined): boolean =>
      !answer || (isRunning(answer) && (asObject(answer.value).device_id ?? this.device.id) === this.device.id);
    const lookAtAll = async (): Promise<boolean> =>
      (await Promise.all(operations.map((id) => this.look(id)))).some(isLive);
    const running = await poll(PATIENCE_MS, lookAtAll, (live) => live);
    if (running) this.seen.push('an operation of this run did not end when it was cancelled');
    return running;
  }

  private async status(): Promise<JsonObject | undefined> {
    const { target, device } = this;
    const answer = await target.client
      .request('mhs.safety.status', { device_id: device.id, deadline_ms: target.client.deadline() })
      .catch(() => undefined);
    return answer && answer.outcome !== 'error' ? asObject(answer.value) : undefined;
  }

  private statusSays(): Promise<Achieved> {
    const look = async (): Promise<Achieved> => achievedIn(await this.status());
    return poll(PATIENCE_MS, look, (achieved) => achieved === false);
  }
}

/** Undefined where the status has no word on it, which a driver need not give (CORE-072). */
type Achieved = boolean | 'silent' | undefined;

const STATUS_WORDS = {
  true: 'its status shows the safe state',
  false: 'its status DENIES the safe state',
  silent: 'it gives no status',
};

function achievedIn(status: JsonObject | undefined): Achieved {
  if (!status) return 'silent';
  const words = [status, asObject(status.status)].map((view) => asObject(view.safe_state).achieved);
  return words.includes(false) ? false : words.includes(true) || undefined;
}
