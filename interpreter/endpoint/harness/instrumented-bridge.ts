import { CONFIGURE_CLASS, classOf, STOP_CLASSES } from '../../../catalogue/classes.js';
import { type Bridge, type CallContext, DriverFailed } from '../../../schemas/bridge.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { isHardware } from '../../../schemas/wire.js';
import { Withheld } from '../errors.js';
import type { BridgeCall } from './driver-harness.js';
import { callWithFaults, type Fault, HeldFaults, hindersStop, isInterlockFault } from './faults.js';
import { type Around, Shadows } from './shadows.js';

/** The methods that are recorded, with the place of the context among their arguments. */
const CONTEXT_AT = { call: 2, write: 2, restore: 1, safeState: 0, estop: 0, reset: 0, snapshot: 0 } as const;
const RECORDED = Object.keys(CONTEXT_AT) as BridgeCall['method'][];

type Supervisor = { allowsActuation(): boolean; readonly test: string | undefined; readonly calls: BridgeCall[] };

/** One bridge object behind its wrappers, for all the devices that it serves. */
export class InstrumentedBridge {
  readonly deviceIds: string[];
  /** Whether the endpoint has been seen to go through the wrappers, and not to hold the methods from before them. */
  inPath = false;
  readonly #hardwareId: string | undefined;
  /** On hardware, the capabilities that stop it. No fault touches them. */
  readonly #spared: unknown[];
  readonly #shadows: Shadows;
  readonly #faults = new HeldFaults();
  /** A bridge without `interlocks` has ours for just as long as one is forced. */
  #interlocksAreOurs = false;

  constructor(
    readonly bridge: Bridge,
    manifests: JsonObject[],
    private readonly supervisor: Supervisor,
  ) {
    this.deviceIds = manifests.map((manifest) => String(manifest.device_id));
    this.#hardwareId = this.deviceIds[manifests.findIndex(isHardware)];
    const actions = manifests.flatMap(({ safety }) => asList(asObject(asObject(safety).safe_state).achieved_by));
    this.#spared = this.#hardwareId === undefined ? [] : [...STOP_CLASSES, ...actions];
    this.#shadows = new Shadows(bridge as unknown as Record<string, unknown>);
    const wrap = (name: string, around: Around): void =>
      void (this.#shadows.has(name) && this.#shadows.add(name, around));
    for (const method of RECORDED) wrap(method, (args, proceed) => this.#intercept(method, args, proceed));
    wrap('interlocks', this.#interlocks);
    wrap('safetyStatus', ([context], proceed) => this.#faults.onSafetyStatus(this.#deviceOf(context), proceed));
    wrap('read', (_, proceed) => {
      this.inPath = true;
      return proceed();
    });
  }

  uncoveredMethods(): string[] {
    return [...RECORDED, 'interlocks'].filter((method) => this.#shadows.has(method) && !this.#shadows.covers(method));
  }

  inject(fault: Fault): () => boolean {
    const cannotWrap = (methods: string): UsageError =>
      new UsageError(`cannot inject ${fault.fault}: the bridge of ${fault.device_id} lets nobody wrap ${methods}`);
    const uncovered = this.uncoveredMethods().join(', ');
    if (uncovered) throw cannotWrap(uncovered);
    if (this.#hardwareId !== undefined && hindersStop(fault, this.#spared)) {
      throw new Withheld(`${fault.fault} could keep the hardware ${this.#hardwareId} from stopping`);
    }
    if (fault.fault === 'stop_unsafe' && !this.#shadows.covers('safetyStatus')) {
      throw new Withheld(`the driver of ${fault.device_id} gives no report of its safe state that could be changed`);
    }
    if (isInterlockFault(fault) && !this.#shadows.has('interlocks')) {
      this.#shadows.add('interlocks', this.#interlocks);
      if (!this.#shadows.covers('interlocks')) throw cannotWrap('interlocks');
      this.#interlocksAreOurs = true;
    }
    const lift = this.#faults.hold(fault);
    return () => {
      const fired = lift();
      if (this.#interlocksAreOurs && !this.#faults.forcesInterlocks) {
        this.#shadows.remove('interlocks');
        this.#interlocksAreOurs = false;
      }
      return fired;
    };
  }

  restore(): void {
    this.#faults.liftAll();
    this.#shadows.removeAll();
  }

  readonly #interlocks: Around = ([context], proceed) =>
    this.#faults.onInterlocks(this.#deviceOf(context), this.#interlocksAreOurs, proceed);

  #intercept(method: BridgeCall['method'], args: unknown[], proceed: () => unknown): unknown {
    const context = args[CONTEXT_AT[method]] as Partial<CallContext> | undefined;
    const capabilityId = method === 'call' ? String(args[0]) : method === 'write' ? CONFIGURE_CLASS : undefined;
    const call: BridgeCall = {
      device_id: this.#deviceOf(context),
      method,
      ...(capabilityId !== undefined && { capability_id: capabilityId }),
      effectful: method !== 'snapshot' && !(method === 'call' && classOf(args[0])?.verb === 'read'),
      hardware: this.#hardwareId !== undefined,
      ...(this.supervisor.test !== undefined && { test: this.supervisor.test }),
    };
    this.supervisor.calls.push(call);
    this.#guard(call);
    const faults = this.#spared.includes(capabilityId) ? [] : this.#faults.onCall(call.device_id, method, capabilityId);
    if (faults.length === 0) return proceed();
    return callWithFaults(faults, call, context?.signal, () => {
      // The gate may have closed during a delay.
      this.#guard(call);
      return proceed();
    });
  }

  #guard(call: BridgeCall): void {
    if (!call.effectful || !call.hardware || this.supervisor.allowsActuation()) return;
    call.faulted = 'blocked';
    const what = call.capability_id ?? call.method;
    const why = 'this bridge drives hardware, and actuation is not allowed';
    throw new DriverFailed('MHS.AUTH.HARDWARE_DISABLED', `the harness blocked ${what}: ${why}`);
  }

  #deviceOf(context: unknown): string {
    const named = (context as Partial<CallContext> | undefined)?.device_id;
    return this.deviceIds.find((id) => id === named) ?? this.#hardwareId ?? String(this.deviceIds[0]);
  }
}
