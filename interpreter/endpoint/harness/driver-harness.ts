import type { Awaitable, JsonObject } from '../../../schemas/json.js';
import type { Raised } from '../../../schemas/result.js';
import type { CallFaultName, Fault } from './faults.js';

export type BridgeCall = {
  test?: string;
  device_id: string;
  method: 'call' | 'write' | 'restore' | 'safeState' | 'estop' | 'reset' | 'snapshot';
  capability_id?: string;
  /** False only for a snapshot and for a class that the catalogue calls a read. */
  effectful: boolean;
  /** The bridge drives hardware, if only for another device that shares it. */
  hardware: boolean;
  faulted?: 'blocked' | CallFaultName;
};

/** Lifts a fault, and says whether it ever took effect. */
export type Lift = () => Awaitable<boolean>;

/** What steps know of a harness, whether the driver runs in this process or behind the harness protocol. */
export abstract class DriverHarness {
  /** The test that is running; it is recorded on each call. */
  test: string | undefined;
  /** What reached a bridge or was blocked before it, oldest first. Reads of state are not kept. */
  readonly calls: BridgeCall[] = [];
  /** The exceptions that the driver's own code has raised, where the harness can tell. */
  readonly raised: Raised[] = [];
  /** Methods that are not wrapped now. Their calls are neither recorded nor blocked. */
  abstract readonly uninstrumented: { device_id: string; method: string }[];
  abstract isInstrumented(deviceId: string): boolean;
  /** Whether an effect on this device is sure to be stopped before the driver. */
  abstract blocks(deviceId: string): boolean;
  abstract inject(fault: Fault): Awaitable<Lift>;
  abstract safetyStatus(deviceId: string): Promise<JsonObject | undefined>;
}
