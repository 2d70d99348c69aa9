import type { Endpoint } from '../../../schemas/bridge.js';
import { UsageError } from '../../../schemas/input-file.js';
import type { JsonObject } from '../../../schemas/json.js';
import { DriverHarness } from './driver-harness.js';
import { checkFault, type Fault } from './faults.js';
import { InstrumentedBridge } from './instrumented-bridge.js';

/**
 * Stands between an in-process endpoint and its bridges: records what reaches them, injects faults, and
 * keeps every effect from hardware unless actuation is allowed (CON-031).
 */
export class Harness extends DriverHarness {
  readonly #bridges: InstrumentedBridge[];
  #allowActuation = false;

  constructor({ devices }: Endpoint, { allowActuation = false }: { allowActuation?: boolean } = {}) {
    super();
    this.gate(allowActuation);
    this.#bridges = [...new Set(devices.map(({ bridge }) => bridge))].map((bridge) => {
      const manifests = devices.filter((device) => device.bridge === bridge).map(({ manifest }) => manifest);
      return new InstrumentedBridge(bridge, manifests, this);
    });
  }

  get uninstrumented(): { device_id: string; method: string }[] {
    return this.#bridges.flatMap((bridge) =>
      bridge.deviceIds.flatMap((device_id) => bridge.uncoveredMethods().map((method) => ({ device_id, method }))),
    );
  }

  /** Only `true` opens it: the text "false" from a caller without types must not. */
  gate(allowActuation: boolean): void {
    this.#allowActuation = allowActuation === true;
  }

  allowsActuation(): boolean {
    return this.#allowActuation;
  }

  isInstrumented(deviceId: string): boolean {
    return this.#bridgeOf(deviceId) !== undefined && !this.uninstrumented.some((gap) => gap.device_id === deviceId);
  }

  /** Whether an effect on this device is sure to be stopped here. It takes one read of its state to tell. */
  blocks(deviceId: string): boolean {
    return !this.#allowActuation && this.isInstrumented(deviceId) && this.#bridgeOf(deviceId)?.inPath === true;
  }

  /**
   * Holds a fault until the returned function lifts it, and says whether it fired. Throws a `UsageError` where it could
   * not take effect.
   */
  inject(fault: Fault): () => boolean {
    checkFault(fault);
    const bridge = this.#bridgeOf(fault.device_id);
    if (!bridge) throw new UsageError(`cannot inject ${fault.fault}: the endpoint has no device ${fault.device_id}`);
    return bridge.inject(fault);
  }

  /** The bridge's own report, where it gives one, and not the endpoint's account of it. */
  async safetyStatus(deviceId: string): Promise<JsonObject | undefined> {
    return this.#bridgeOf(deviceId)?.bridge.safetyStatus?.({ device_id: deviceId });
  }

  /** Lifts every fault and takes the wrappers off, the gate with them. The record stays. */
  restore(): void {
    for (const bridge of this.#bridges) bridge.restore();
  }

  #bridgeOf(deviceId: string): InstrumentedBridge | undefined {
    return this.#bridges.find((bridge) => bridge.deviceIds.includes(deviceId));
  }
}
