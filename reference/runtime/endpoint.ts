import { UsageError } from '../../schemas/input-file.js';
import { Clock, timestamp } from './clock.js';
import { MhsError } from './errors.js';
import { Outbox } from './events/outbox.js';
import { EvidenceChain, newGenesis } from './evidence-chain.js';
import { loadDevices } from './load/devices.js';
import { descriptor } from './methods/discovery.js';
import { endSession } from './methods/sessions.js';
import { openEventStream } from './methods/subscriptions.js';
import type { Core } from './model.js';
import { recover } from './persistence/recover.js';
import { authenticator, LONGEST_NAME, PRINCIPAL_KINDS } from './principals.js';
import { refuseFrame, serveFrame } from './rpc/frame.js';
import type { Caller, EndpointLimits, EndpointOptions, ReferenceChannel, ReferenceEndpoint } from './types.js';

const DEFAULT_LIMITS: EndpointLimits = {
  max_request_bytes: 1_048_576,
  max_batch: 64,
  max_subscriptions: 64,
  max_open_operations: 64,
  max_rate_per_s: 1_000_000,
  session_max_ttl_s: 86_400,
  receipt_retention_days: 30,
  max_receipt_retention_s: 30 * 86_400,
  receipt_store: 'memory',
  max_command_deadline_ms: 600_000,
};

/** How long `close` waits for drivers to give in. */
const CLOSING_MS = 1000;

function receiptStore(stateDir: string | undefined): EndpointLimits['receipt_store'] {
  return stateDir === undefined ? 'memory' : 'state_dir';
}

function checkOptions({ tokens = {}, limits = {}, stateDir }: EndpointOptions): void {
  if (stateDir === '') throw new UsageError('the state folder needs a name');
  for (const [token, { id, kind }] of Object.entries(tokens)) {
    if (token === '' || !id || id.length > LONGEST_NAME || !PRINCIPAL_KINDS.includes(kind)) {
      throw new UsageError(`each token needs a principal with an id and a kind (${PRINCIPAL_KINDS.join(', ')})`);
    }
  }
  for (const [name, value] of Object.entries(limits)) {
    const valid = name === 'receipt_store' ? value === receiptStore(stateDir) : typeof value === 'number' && value > 0;
    if (!valid || !(name in DEFAULT_LIMITS)) throw new UsageError(`limits.${name} cannot be ${value}`);
  }
}

function connect(core: Core, onNotification: (frame: string) => void, caller?: Caller): ReferenceChannel {
  const outbox = new Outbox();
  const peer = { caller, greeted: false, outbox };
  let paused = false;
  const drain = (): void => {
    while (!paused) {
      const delivery = outbox.take();
      if (delivery === undefined) return;
      onNotification(delivery.frame);
    }
  };
  // Not in the midst of the endpoint's own work, which a listener could otherwise break or re-enter.
  outbox.listen(() => queueMicrotask(drain));
  const pause = (): void => {
    paused = true;
  };
  return {
    send: async (frame) => (await serveFrame(core, peer, frame)).frame,
    pause,
    resume: () => {
      paused = false;
      drain();
    },
    close: () => {
      pause();
      outbox.end();
    },
  };
}

async function close(core: Core): Promise<void> {
  core.closed = true;
  const live = [...core.sessions.values()].filter(({ state }) => state === 'live');
  const ended = Promise.all(live.map((session) => endSession(core, session, 'closed')));
  // The one timer that holds the process: whoever awaits `close` must get to continue.
  const holding = setTimeout(() => core.clock.stop(), CLOSING_MS);
  await core.clock.within(CLOSING_MS, ended);
  clearTimeout(holding);
  core.clock.stop();
  core.store?.close();
  await Promise.all([...core.devices.values()].map(async ({ bridge }) => bridge.close?.()));
}

/** An OpenMHS endpoint in this process. It throws a `UsageError` for devices that the standard refuses at start-up. */
export function createEndpoint(options: EndpointOptions): ReferenceEndpoint {
  checkOptions(options);
  const { endpointId = 'mhs://localhost:7400', tokens = {}, stateDir } = options;
  const startedAt = timestamp();
  const devices = loadDevices(options);
  const kept = stateDir === undefined ? undefined : recover(stateDir, { endpointId, startedAt, devices });
  const core: Core = {
    endpointId,
    options,
    limits: { ...DEFAULT_LIMITS, ...options.limits, receipt_store: receiptStore(stateDir) },
    startedAt,
    clock: new Clock(),
    chain: kept?.chain ?? new EvidenceChain(newGenesis(endpointId, startedAt)),
    store: kept?.store,
    devices,
    sessions: new Map(),
    operations: new Map(),
    rates: new Map(),
    greeted: false,
    closed: false,
  };
  const requiresToken = Object.keys(tokens).length > 0;
  let closing: Promise<void> | undefined;
  return {
    endpointId,
    devices: options.devices,
    limits: core.limits,
    requiresToken,
    connect: (onNotification, caller = options.localPrincipal) => connect(core, onNotification, caller),
    handle: async (frame, caller) =>
      requiresToken && caller === undefined
        ? refuseFrame(new MhsError('MHS.AUTH.UNAUTHENTICATED', 'this endpoint needs a bearer token'))
        : serveFrame(core, { caller, greeted: core.greeted }, frame),
    authenticate: authenticator(tokens),
    descriptor: (url) => descriptor(core, url),
    events: (request) => openEventStream(core, request),
    close: () => {
      closing ??= close(core);
      return closing;
    },
  };
}
