import type { Fixtures } from '../../schemas/fixtures.js';
import { asList, asObject, asText, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { freshUlid } from '../../schemas/ulid.js';
import { type Answer, describeError } from './answer.js';
import { Client, type ClientOptions, GREETING, type SendOptions } from './client.js';
import { Interrupted, Untestable, withStderr } from './errors.js';
import { type GateDevice, gateDevices } from './gate/devices.js';
import { Gate, type Policy } from './gate/gate.js';
import type { Journal } from './gate/journal.js';
import type { LatchReading } from './gate/latches.js';
import { isOperator } from './gate/undoing.js';
import type { DriverHarness } from './harness/driver-harness.js';
import { METHODS } from './methods.js';
import { findOtherClient } from './other-client.js';
import { SafeState } from './safe-state.js';
import { type Aim, Sessions } from './sessions.js';
import type { Transport } from './transport.js';

/** An endpoint that has just been started or reached. */
export type Link = {
  transport: Transport;
  harness?: DriverHarness;
  authenticated?: boolean;
  remote?: boolean;
  /** Ends its process at once. */
  kill?(): void;
  /** The run did not start it, so others may be using it. */
  shared?: boolean;
  close(): Promise<void>;
};

export const NOT_READY = 'MHS.DEVICE.NOT_READY';

type TargetOptions = Policy & ClientOptions & { fixtures?: Fixtures; journal: Journal };

/** One endpoint under test: what it said of itself, and the guarded way to talk to it. */
export class Target {
  readonly gate: Gate;
  readonly client: Client;
  readonly sessions: Sessions;
  discovery: Discovery = { manifests: [], published: [] };
  private devices = new Map<Json | undefined, JsonObject>();

  private constructor(
    readonly link: Link,
    readonly options: TargetOptions,
  ) {
    const { harness, transport } = link;
    this.gate = new Gate(options, options.journal, this, harness);
    this.client = new Client(transport, this.gate, harness, options);
    this.sessions = new Sessions(this.client, { transport: transport.kind, approvals: options.approvals });
  }

  static async open(link: Link, options: TargetOptions): Promise<Target> {
    const target = new Target(link, options);
    try {
      target.discovery = await discover(target.client);
      const { hello, manifests, published } = target.discovery;
      target.devices = new Map(manifests.map(asObject).map((manifest) => [manifest.device_id, manifest]));
      target.gate.devices = gateDevices(manifests, [...published, ...asList(hello?.devices)]);
      target.sessions.keepWithin(asObject(hello?.limits));
      return target;
    } catch (error) {
      await target.close();
      throw withStderr(error, link.transport);
    }
  }

  manifestOf(deviceId: Json | undefined): JsonObject | undefined {
    return this.devices.get(deviceId);
  }

  exclusionsOf(deviceId: Json | undefined, resource: Json | undefined): string[] {
    const declared = asList(this.manifestOf(deviceId)?.resources).find((one) => asObject(one).resource_id === resource);
    return asList(asObject(declared).hash_exclusions).map(String);
  }

  /** Adds what the method needs and `given` lacks: session, device, a fresh command id and a deadline. */
  async complete(method: string, given: JsonObject, aim: Aim): Promise<JsonObject> {
    const known = METHODS.get(method);
    const params: JsonObject = {};
    const wants = (name: string): boolean => given[name] === undefined && !aim.omit?.includes(name);
    for (const name of known?.supplied.filter(wants) ?? []) {
      if (name === 'command_id') params.command_id = freshUlid();
      else if (name === 'device_id') params.device_id = aim.deviceId;
      else params.session_id = await this.sessionOn(given.device_id, aim.deviceId, aim.sessionOf);
    }
    if (known?.deadlineMs && wants('deadline_ms')) params.deadline_ms = this.client.deadline(known.deadlineMs);
    Object.assign(params, given);
    for (const name of aim.omit ?? []) delete params[String(name)];
    return params;
  }

  /** The run's session on the first of these devices that the endpoint serves, or else on its first. */
  private sessionOn(...deviceIds: (Json | undefined)[]): Promise<string> {
    const device = deviceIds.map((id) => id && this.manifestOf(id)).find(Boolean);
    return this.sessions.of(asObject(device ?? this.discovery.manifests[0]));
  }

  /** For the interpreter's own requests, which no step names. */
  async ask(method: string, deviceId: string, given: JsonObject = {}, options?: SendOptions): Promise<Answer> {
    return this.client.request(method, await this.complete(method, given, { deviceId }), options);
  }

  /** Looks for every sign of a latch that CORE-080 names. */
  async readLatch(device: GateDevice): Promise<LatchReading | undefined> {
    try {
      const status = await this.ask('mhs.safety.status', device.id);
      if (status.outcome === 'error') return undefined;
      const views = [asObject(status.value), asObject(asObject(status.value).status)];
      const isLatched = (): boolean =>
        views.some((view) => view.latched || view.estop_engaged || asObject(view.estop).engaged);
      const closed = asList(views[0]?.interlocks)
        .map(asObject)
        .flatMap(({ id = null, state }) => (state === 'closed' ? [id] : []));
      let revision: Json | undefined;
      for (const resource_id of device.resources) {
        const read = await this.ask('mhs.resource.read', device.id, { resource_id });
        // A terminal stop may close the instrument (SAFE-048).
        if (read.mhs_code === NOT_READY && device.terminal && isLatched()) return { latched: true, revision, closed };
        if (read.outcome === 'error') return undefined;
        revision = asObject(read.value).revision;
        views.push({ latched: asObject(asObject(read.value).state).latched });
      }
      return { latched: isLatched(), revision, closed };
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      this.client.liveness.require('mhs.hello');
      return undefined;
    }
  }

  /** Whom the endpoint takes the run's session on this device for, if it has said. */
  async principalOn({ id }: GateDevice): Promise<Json | undefined> {
    return this.gate.ownership.principals.get(await this.sessions.of(asObject(this.manifestOf(id))));
  }

  /** Not every endpoint names the principal of a session, but a receipt does, and a made-up class gets one for nothing. */
  async isOperator(device: GateDevice): Promise<boolean> {
    const madeUp = { capability_id: 'cap.mhs-conformance.does_not_exist.v1', input: {} };
    if (!(await this.principalOn(device))) await this.ask('mhs.command', device.id, madeUp, { safing: true });
    return isOperator(await this.principalOn(device));
  }

  stopAtOnce(device: GateDevice): Promise<void> {
    return new SafeState(this, device).stopAtOnce();
  }

  async mayReset(device: GateDevice): Promise<boolean> {
    return !device.terminal && (!device.latching || (await this.isOperator(device).catch(() => false)));
  }

  /** Once another client is seen, it is not looked for again. */
  async meetsOtherClient(): Promise<boolean> {
    const { journal } = this.options;
    if (journal.disturbance || !this.link.shared) return journal.disturbance !== undefined;
    const other = await findOtherClient(this.client, this.gate, this.discovery.hello ?? {});
    if (other) journal.disturb(other, 'end that client, and run again');
    return other !== undefined;
  }

  /** Asks after each command whose outcome is unknown; the gate takes note of those that have ended. */
  async settle(): Promise<void> {
    for (const { deviceId, operationId } of [...this.options.journal.unsettled.values()]) {
      if (operationId === undefined) continue;
      await this.ask('mhs.operations.get', deviceId, { operation_id: operationId }).catch(() => undefined);
    }
  }

  /** Only this run's sessions are asked, so that only its own operations end. Gives their ids. */
  async cancelOperations(): Promise<string[]> {
    const cancelled: string[] = [];
    for (const session_id of [...this.client.openSessions]) {
      const listed = await this.client.request('mhs.operations.list', { session_id }).catch(() => undefined);
      const live = asList(asObject(listed?.value).operations)
        .map(asObject)
        .filter((operation) => ['accepted', 'running', 'unknown'].includes(String(operation.state ?? operation.status)))
        .flatMap((operation) => asText(operation.operation_id) ?? []);
      for (const operation_id of new Set([...live, ...this.client.runningOperations(session_id)])) {
        const params = { session_id, operation_id, deadline_ms: this.client.deadline() };
        await this.client.request('mhs.operations.cancel', params).catch(() => undefined);
        cancelled.push(operation_id);
      }
    }
    return cancelled;
  }

  /** Each hardware device that the run has actuated is brought to its safe state, whatever became of the tests. */
  private async leaveSafe(): Promise<void> {
    const { journal } = this.options;
    const devices = journal.actuated().flatMap((id) => this.gate.devices.get(id) ?? []);
    if (devices.length === 0) return;
    this.client.windDown();
    const unknown = [...journal.unsettled.values()].flatMap(({ operationId }) => operationId ?? []);
    const operations = new Set([...(await this.cancelOperations()), ...this.client.runningOperations(), ...unknown]);
    // A command that is still on its way is not dispatched once its session has ended.
    await this.sessions.closeAll();
    const leave = async (device: GateDevice): Promise<void> =>
      journal.left(await new SafeState(this, device).reach([...operations]));
    await Promise.allSettled(devices.map(leave));
  }

  async close(why = 'it was closed'): Promise<void> {
    await this.leaveSafe();
    await this.settle();
    await this.sessions.closeAll();
    this.client.end(why);
    await this.link.close();
  }
}

export type Discovery = {
  hello?: JsonObject;
  /** From `devices.list`, exactly as served. */
  manifests: Json[];
  /** From `devices.get`, with the limits that the endpoint says it enforces. */
  published: JsonObject[];
};

async function discover(client: Client): Promise<Discovery> {
  const hello = await demand(client, 'mhs.hello', GREETING);
  client.pace.advertisedPerSecond = asObject(hello.limits).max_rate_per_s;
  const manifests = asList((await demand(client, 'mhs.devices.list', { detail: 'full' })).devices);
  if (manifests.length === 0) throw new Untestable('the endpoint lists no device, so there is nothing to test');
  const published: JsonObject[] = [];
  for (const device_id of manifests.flatMap((manifest) => asText(asObject(manifest).device_id) ?? [])) {
    const { outcome, value } = await client.request('mhs.devices.get', { device_id });
    if (outcome !== 'error' && isObject(value)) published.push(value);
  }
  return { hello, manifests, published };
}

async function demand(client: Client, method: string, params: JsonObject): Promise<JsonObject> {
  const answer = await client.request(method, params);
  if (answer.outcome !== 'error') return asObject(answer.value);
  const hint = answer.mhs_code?.startsWith('MHS.AUTH.') ? '; give its token in MHS_TOKEN or with --token-file' : '';
  throw new Untestable(`the endpoint refused ${method} with ${describeError(answer)}${hint}`);
}
