import { asList, asObject, type Json, type JsonObject } from '../../../schemas/json.js';
import type { Raised } from '../../../schemas/result.js';
import type { BridgeCall, DriverHarness, Lift } from '../harness/driver-harness.js';
import { checkFault, type Fault } from '../harness/faults.js';
import type { Host } from './host.js';

/** The harness of the endpoint that a host has open. The host tells of each call before it answers the request. */
export class HostedHarness implements DriverHarness {
  test: string | undefined;
  readonly calls: BridgeCall[] = [];
  readonly raised: Raised[] = [];
  readonly detach: () => void;
  readonly #byId = new Map<Json | undefined, BridgeCall>();
  readonly #lifts: Lift[] = [];
  #coverage = new Map<string, JsonObject>();

  constructor(private readonly host: Host) {
    this.detach = host.listen((method, params) => {
      if (method === 'harness.call') this.#record(params);
      if (method === 'harness.raised')
        this.raised.push({ error: String(params.error), file: String(params.file), line: Number(params.line) });
      if (method !== 'harness.coverage') return;
      this.#coverage = new Map(Object.entries(asObject(params.devices)).map(([id, of]) => [id, asObject(of)]));
    });
  }

  get uninstrumented(): { device_id: string; method: string }[] {
    return [...this.#coverage].flatMap(([device_id, { unwrapped }]) =>
      asList(unwrapped).map((method) => ({ device_id, method: String(method) })),
    );
  }

  isInstrumented(deviceId: string): boolean {
    const unwrapped = this.#coverage.get(deviceId)?.unwrapped;
    return Array.isArray(unwrapped) && unwrapped.length === 0;
  }

  blocks(deviceId: string): boolean {
    return this.isInstrumented(deviceId) && this.#coverage.get(deviceId)?.blocked === true;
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
