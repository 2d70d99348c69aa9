import { BOUNDS } from '../../../schemas/bounds.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject, asText, type Json, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { valueAt } from '../../../schemas/value-path.js';
import { TransportFault, Untestable, Withheld } from '../errors.js';
import { ChildTransport } from '../transports/child.js';
import { type BridgeCall, DriverHarness, type Lift } from './driver-harness.js';
import { checkFault, type Fault } from './faults.js';

/** Whoever asks has a deadline of their own, and this one lies past it. */
const LONGEST_WAIT_MS = 2 * BOUNDS.waitMs;

const ERRORS = new Map<Json | undefined, (message: string) => Error>([
  [1, (message) => new UsageError(message)],
  [2, (message) => new Untestable(message)],
  [3, (message) => new Withheld(message, 'test the endpoint over stdio or HTTP')],
  [-32601, () => new UsageError('the command does not speak the harness protocol; run it without --harness')],
]);

/** A child process that serves the harness protocol (docs/harness.md). */
export class Host extends ChildTransport {
  #lastId = 0;

  /** Hears each notification, until the returned function is called. */
  follow(listener: (method: Json | undefined, params: JsonObject) => void): () => void {
    return this.tap((message) => listener(asObject(message).method, asObject(asObject(message).params)));
  }

  async ask(method: string, params: JsonObject = {}): Promise<JsonObject> {
    const id = ++this.#lastId;
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params });
    const { result, error } = asObject((await this.exchange({ body, id, timeoutMs: LONGEST_WAIT_MS })).json);
    if (error === undefined) return asObject(result);
    const { code, message, data } = asObject(error);
    const said = [asText(message) ?? 'no message', ...asList(asObject(data).traceback)].join('\n  | ');
    throw ERRORS.get(code)?.(said) ?? new TransportFault('garbled', said);
  }
}

/** The harness of the endpoint that a host has open. The host tells of each call before it answers the request. */
export class HostedHarness extends DriverHarness {
  readonly detach: () => void;
  readonly #byId = new Map<Json | undefined, BridgeCall>();
  readonly #lifts: Lift[] = [];
  #coverage: JsonObject = {};

  constructor(private readonly host: Host) {
    super();
    this.detach = host.follow((method, params) => {
      if (method === 'harness.call') this.#record(params);
      if (method === 'harness.raised')
        this.raised.push({ error: String(params.error), file: String(params.file), line: Number(params.line) });
      if (method === 'harness.coverage') this.#coverage = asObject(params.devices);
    });
  }

  get uninstrumented(): { device_id: string; method: string }[] {
    return Object.entries(this.#coverage).flatMap(([device_id, of]) =>
      asList(asObject(of).unwrapped).map((method) => ({ device_id, method: String(method) })),
    );
  }

  isInstrumented(deviceId: string): boolean {
    return jsonEquals(valueAt(this.#coverage, [deviceId, 'unwrapped']), []);
  }

  blocks(deviceId: string): boolean {
    return this.isInstrumented(deviceId) && valueAt(this.#coverage, [deviceId, 'blocked']) === true;
  }

  async inject(fault: Fault): Promise<Lift> {
    checkFault(fault);
    const { handle } = await this.host.ask('harness.inject', fault);
    let fired: Promise<boolean> | undefined;
    const lift = (): Promise<boolean> => {
      fired ??= this.host.ask('harness.lift', { handle }).then((answer) => answer.fired === true);
      return fired;
    };
    this.#lifts.push(lift);
    return lift;
  }

  /** Before its endpoint closes: a handle means nothing to the next one, and a restart may come while a fault is held. */
  async liftAll(): Promise<void> {
    await Promise.allSettled(this.#lifts.map((lift) => lift()));
  }

  async safetyStatus(device_id: string): Promise<JsonObject> {
    return asObject((await this.host.ask('harness.safety_status', { device_id })).status);
  }

  /** What a host leaves unsaid counts as an effect on hardware. */
  #record({ id, ...told }: JsonObject): void {
    const known = this.#byId.get(id);
    const call = Object.assign(known ?? { ...(this.test !== undefined && { test: this.test }) }, told, {
      effectful: told.effectful !== false,
      hardware: told.hardware !== false,
    }) as BridgeCall;
    if (!known) this.calls.push(call);
    if (id !== undefined) this.#byId.set(id, call);
  }
}
