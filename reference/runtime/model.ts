import type { LimitRule } from '../../catalogue/limits/limit-rule.js';
import type { Bridge } from '../../schemas/bridge.js';
import type { JsonObject } from '../../schemas/json.js';
import type { ValuePath } from '../../schemas/value-path.js';
import type { Mode, RiskClass } from '../../schemas/wire.js';
import type { Budget } from './admission/budgets.js';
import type { Clock, Deadline } from './clock.js';
import type { Outbox } from './events/outbox.js';
import type { Subscription } from './events/subscription.js';
import type { EvidenceChain } from './evidence-chain.js';
import type { Store } from './persistence/store.js';
import type { RateLimit } from './rate-limit.js';
import type { Caller, EndpointLimits, EndpointOptions, RecordedFrame } from './types.js';

/** How an operation runs. A binding says it for a command, and `mhs.restore` has its own. */
export type Conduct = {
  capabilityId: string;
  /** `stop` is a stop class or a `safe_state.achieved_by` action: never latched out, locked out or cancelled. */
  role: 'read' | 'stop' | 'effect';
  concurrency: 'exclusive' | 'serialized' | 'shared';
  cancellable: boolean;
  longRunning: boolean;
  maxDurationMs: number;
  /** The ids of the interlocks that gate it. */
  interlocks: string[];
  effects: JsonObject[];
};

export type Limit = { path: string; steps: ValuePath; rule: LimitRule };

export type Binding = Conduct & {
  resource: string;
  /** As the manifest declares it. */
  declared: JsonObject;
  verb: string;
  risk: RiskClass;
  stopClass: boolean;
  requiresPermit: boolean;
  inputSchema: JsonObject;
  /** The binding's and its class's. */
  outputSchemas: JsonObject[];
  /** Whether any field of the input has a default. */
  hasDefaults: boolean;
  limits: Limit[];
  operatorRequired: ValuePath[];
  budgets: Budget[];
  /** The `x-mhs-effective-limits` of `devices.get`. */
  publishedLimits: JsonObject;
  rateLimit: RateLimit | undefined;
};

export type Resource = {
  id: string;
  declared: JsonObject;
  exclusions: string[];
  /** The last state that was hashed, as JSON text, and its hash. */
  hashed?: { text: string; hash: string };
};

type Latch = {
  engaged: boolean;
  confirmed: boolean;
  terminated: boolean;
  /** It comes from the state folder, and no stop path has run since. */
  restored?: boolean;
  /** Counts e-stops and resets, so that work begun under an earlier one can tell. */
  generation: number;
  runningStops: number;
  runningResets: number;
  receipt?: JsonObject;
};

export type ServedDevice = {
  id: string;
  mode: Mode;
  /** Hardware or hybrid. */
  physical: boolean;
  armed: boolean;
  manifest: JsonObject;
  safety: JsonObject;
  estop: JsonObject;
  fidelity: JsonObject;
  bridge: Bridge;
  resources: Map<string, Resource>;
  /** By capability id. */
  bindings: Map<string, Binding[]>;
  achievedBy: string[];
  recording?: { frames: Map<number, RecordedFrame>; evidence: JsonObject };
  revision: number;
  seed?: number;
  latch: Latch;
  lockHolder?: Operation | undefined;
  running: Set<Operation>;
  /** The idempotency store, by command id. */
  commands: Map<string, Operation>;
  permits: Set<Permit>;
  subscriptions: Set<Subscription>;
};

export type SessionPrincipal = JsonObject & { id: string; kind: string };

export type Session = {
  id: string;
  principal: SessionPrincipal;
  /** Equal for two sessions exactly when id, kind and authentication are (CORE-151). */
  owner: string;
  /** Set when a token opened the session; only that caller may use it. */
  caller: Caller | undefined;
  state: 'live' | 'closed' | 'expired';
  devices: Map<string, ServedDevice>;
  grants: Set<Binding>;
  ttlMs: number;
  expiresAt: number;
  expire: () => void;
  callOffExpiry(): void;
  operations: Operation[];
  running: Set<Operation>;
  permits: Map<string, Permit>;
  subscriptions: Map<string, Subscription>;
  /** Where events wait for a reader that pulls them. */
  outbox?: Outbox;
  /** The receipts of its commands, by status. */
  tally: Record<string, number>;
};

export type Permit = {
  id: string;
  session: Session;
  device: ServedDevice;
  binding: Binding;
  inputDigest: string;
  expiresAt: number;
  approvals: JsonObject[];
  state: 'unused' | 'used' | 'revoked';
};

/** The members that every receipt of one request shares. */
export type Draft = JsonObject & { command_id: string; capability_id: string; input_digest: string };

export type Cancellation = {
  requested_at: string;
  requested_by: string;
  reason: string;
  /** Whether the safe state was reached, when whoever cancelled is already bringing the device there. */
  safeState?: Promise<boolean>;
  /** The interlocks that opened, when that was the cause. */
  tripped?: JsonObject[];
};

export type Operation = {
  id: string;
  receiptId: string;
  device: ServedDevice;
  session: Session;
  conduct: Conduct;
  draft: Draft;
  abort: AbortController;
  progress: JsonObject;
  cancellation?: Cancellation;
  /** The `unknown` receipt that was recorded while it ran on (CORE-102). */
  interim?: JsonObject;
  final?: JsonObject;
  /** Resolves when the bridge call has returned or thrown. */
  returned: Promise<void>;
  settled: Promise<JsonObject>;
};

export type Core = {
  endpointId: string;
  options: EndpointOptions;
  limits: EndpointLimits;
  startedAt: string;
  clock: Clock;
  chain: EvidenceChain;
  store: Store | undefined;
  devices: Map<string, ServedDevice>;
  sessions: Map<string, Session>;
  operations: Map<string, Operation>;
  rates: Map<string, RateLimit>;
  /** Whether any client has said hello; that is all a transport without connections can tell. */
  greeted: boolean;
  closed: boolean;
};

/** Where a request came from. `outbox` is absent when the transport has no line to push events on. */
export type Peer = { caller: Caller | undefined; greeted: boolean; outbox?: Outbox };

export type Request = { core: Core; peer: Peer; params: JsonObject; deadline: Deadline };
