import type { Channel, Device, Endpoint } from '../../schemas/bridge.js';
import type { JsonObject } from '../../schemas/json.js';

export type Principal = { id: string; kind: string };

/** Who is calling, as a bearer token proved it. Without one, a caller is never more than an agent (CORE-150). */
export type Caller = Principal;

export type EndpointLimits = {
  max_request_bytes: number;
  max_batch: number;
  max_subscriptions: number;
  max_open_operations: number;
  max_rate_per_s: number;
  session_max_ttl_s: number;
  receipt_retention_days: number;
  max_receipt_retention_s: number;
  receipt_store: 'memory' | 'state_dir';
  max_command_deadline_ms: number;
};

/** `state` is `{<resource id>: state}`, and `state_hash` the hash of the whole device at that revision. */
export type RecordedFrame = { revision: number; state: JsonObject; state_hash: string };

export type Recording = { frames: RecordedFrame[]; evidence: JsonObject };

/** Says whether an approval is really from the person that it names. */
export type ApprovalVerifier = (approval: JsonObject, request: JsonObject) => boolean;

export type EndpointOptions = {
  /** Default `mhs://localhost:7400`. */
  endpointId?: string;
  devices: Device[];
  /** The operator's narrow-only overlay, a `site-limits.json` document. */
  siteLimits?: JsonObject;
  /** A folder in which latches, command ids, budgets, revisions and evidence outlast the endpoint (CORE-170). */
  stateDir?: string;
  /** Bearer token → the principal that it proves. */
  tokens?: Record<string, Principal>;
  /** Who holds a line that no token vouches for, in-process or on stdio (CORE-152). Only an `operator` resets hardware. */
  localPrincipal?: Principal;
  /** The hardware and hybrid devices that may actuate: all of them, or those with these ids. */
  armed?: boolean | string[];
  approvalVerifier?: ApprovalVerifier;
  limits?: Partial<EndpointLimits>;
  /** Added to `hello.features`, for what a server around the endpoint implements (`sse`). */
  features?: string[];
  transports?: string[];
  /** What each replay device serves, by device id. */
  recordings?: Record<string, Recording>;
};

/** `frame` is a whole `mhs.event` notification as JSON text; `id` is what `Last-Event-ID` resumes after. */
export type StreamEvent = { id: string; frame: string };

/** The events of one session, pulled at the reader's pace: what a slow reader misses is reported as a gap. */
export interface EventStream {
  /** Resolves with the next event, or with nothing once the session has ended or the stream is closed. */
  next(): Promise<StreamEvent | undefined>;
  close(): void;
}

export type StreamRequest = {
  sessionId: string;
  caller?: Caller | undefined;
  lastEventId?: string | undefined;
  /** Only this subscription's events. One that is not the session's is `MHS.PROTOCOL.INVALID_PARAMS`. */
  subscriptionId?: string | undefined;
};

export interface ReferenceChannel extends Channel {
  /** Holds events back while the reader is slow; what overflows meanwhile is reported as a gap. */
  pause(): void;
  resume(): void;
}

/** `mhsCode` is set when the whole frame got one JSON-RPC error, so that a server can choose its status. */
export type Reply = { frame: string | undefined; mhsCode?: string };

export interface ReferenceEndpoint extends Endpoint {
  readonly endpointId: string;
  readonly limits: EndpointLimits;
  /** True when `tokens` were given: a network server must then refuse every request that has none. */
  readonly requiresToken: boolean;
  /** A line on which events are pushed (stdio, in-process). */
  connect(onNotification: (frame: string) => void, caller?: Caller): ReferenceChannel;
  /** One frame without a line (HTTP). Events of subscriptions made this way wait for `events`. */
  handle(frame: string, caller?: Caller): Promise<Reply>;
  authenticate(token: string): Caller | undefined;
  /** The `/.well-known/mhs.json` document of this endpoint, served at the base URL `url`. */
  descriptor(url: string): JsonObject;
  /** Throws an `MhsError` for a session that is unknown, over, or someone else's. */
  events(request: StreamRequest): EventStream;
}
