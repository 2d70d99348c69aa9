import type { Awaitable, Json, JsonObject } from './json.js';
import type { InterlockState } from './wire.js';

export type DeviceContext = { device_id: string };

export type CallContext = DeviceContext & {
  resource: string;
  command_id: string;
  /** The device's revision when the call was dispatched. Only the endpoint advances it. */
  revision?: number;
  /** Aborted when the endpoint wants the call to stop; answer it by throwing `Cancelled`. */
  signal: AbortSignal;
  progress(update: { percent?: number; ticks?: number; message?: string }): void;
};

/** A driver. It translates; the endpoint above it enforces limits, permits, interlocks and the latch (CORE-070). */
export interface Bridge {
  read(resource: string, context: DeviceContext): Awaitable<JsonObject>;
  /** Returns the receipt's `output`, or throws a `BridgeSignal`. */
  call(capabilityId: string, input: JsonObject, context: CallContext): Awaitable<Json>;
  /** Applies a `cap.device.configure.v1` patch and returns what was applied. */
  write?(resource: string, patch: JsonObject, context: CallContext): Awaitable<JsonObject>;
  /** The native stop. It may run during a `call`, and must return promptly. */
  estop?(context: DeviceContext): Awaitable<void>;
  /** Brings the device to its declared safe state after a cancellation. */
  safeState?(context: DeviceContext): Awaitable<void>;
  reset?(context: DeviceContext): Awaitable<void>;
  interlocks?(context: DeviceContext): Awaitable<InterlockState[]>;
  safetyStatus?(context: DeviceContext): Awaitable<{ latched?: boolean; safe_state?: { achieved: boolean } }>;
  /** The state of every resource, by resource id. Without it, each resource is read. */
  snapshot?(context: DeviceContext): Awaitable<JsonObject>;
  restore?(states: JsonObject, context: DeviceContext): Awaitable<void>;
  close?(): Awaitable<void>;
}

export type Device = { manifest: JsonObject; bridge: Bridge };

/** One client's line to an endpoint. Frames are JSON text, as on any other transport. */
export interface Channel {
  /** Resolves with the reply, or with nothing for a notification. */
  send(frame: string): Promise<string | undefined>;
  close(): void;
}

/** An endpoint in this process, as a `--factory` module returns it. */
export interface Endpoint {
  readonly devices: readonly Device[];
  connect(onNotification: (frame: string) => void): Channel;
  close(): Promise<void>;
}

const SIGNAL = Symbol.for('mhs-run.bridge-signal');

/** An outcome other than success (CORE-071). */
export class BridgeSignal extends Error {
  readonly [SIGNAL] = true;

  constructor(
    readonly status: 'cancelled' | 'failed' | 'rejected' | 'unknown',
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Not `instanceof`: a driver may import another copy of this package than the one that runs it. */
export function isBridgeSignal(error: unknown): error is BridgeSignal {
  return error instanceof Error && SIGNAL in error;
}

export class Cancelled extends BridgeSignal {
  constructor(message = 'the call was cancelled') {
    super('cancelled', 'MHS.OPERATION.CANCELLED', message);
  }
}

export class DriverFailed extends BridgeSignal {
  constructor(code: string, message: string) {
    super('failed', code, message);
  }
}

export class Busy extends BridgeSignal {
  constructor(message = 'the device is busy') {
    super('rejected', 'MHS.DEVICE.BUSY', message);
  }
}

export class OutcomeUnknown extends BridgeSignal {
  constructor(message = 'the effect may have happened') {
    super('unknown', 'MHS.OUTCOME.UNKNOWN', message);
  }
}
