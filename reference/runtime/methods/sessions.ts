import { asObject, type JsonObject } from '../../../schemas/json.js';
import { MODES } from '../../../schemas/wire.js';
import { deviceById, sessionOf } from '../addressing.js';
import { admits, grantsFor } from '../admission/grants.js';
import { revokePermits } from '../admission/permits.js';
import { timestamp } from '../clock.js';
import { MhsError } from '../errors.js';
import { newUlid, randomHex } from '../ids.js';
import type { Core, Request, ServedDevice, Session, SessionPrincipal } from '../model.js';
import { requestCancellation } from '../operations/cancellation.js';
import { LIST, oneOf, optional, POSITIVE, required, TEXTS } from '../params.js';
import { ownerKey, principalOf } from '../principals.js';
import { checkApprovals } from '../safety/approvals.js';
import { readInterlocks } from '../safety/interlocks.js';
import { runSafeActions } from '../safety/safe-state.js';
import { safetyContext } from '../safety/status.js';

const DEFAULT_TTL_S = 600;
/** These methods have no deadline of their own, so they wait on a device no longer than this. */
const PATIENCE_MS = 1000;

function checkMode(params: JsonObject, devices: ServedDevice[]): string {
  const mode = optional(params, 'mode', oneOf(...MODES)) ?? devices[0]?.mode;
  const other = devices.find((device) => device.mode !== mode);
  if (other === undefined && mode !== undefined) return mode;
  throw new MhsError('MHS.SESSION.MODE_MISMATCH', `the device's mode is ${other?.mode}`, {
    details: { device_id: other?.id, requested: mode, declared: other?.mode },
  });
}

/** SESS-003, SESS-012. */
function checkHumanApproval({ core, params }: Request, device: ServedDevice, principal: SessionPrincipal): void {
  const approvals = optional(params, 'approvals', LIST) ?? [];
  const hazardous = device.safety.risk_class === 'R3' || asObject(device.manifest.access).requires_human_present;
  if (!device.physical || !hazardous) return;
  checkApprovals(core, approvals, { verified: true, human: true, subject: { device_id: device.id, principal } });
}

/** CORE-085. Resolves when every operation of the session has ended, which a driver may never let happen. */
export function endSession(core: Core, session: Session, state: 'closed' | 'expired'): Promise<unknown> {
  session.state = state;
  session.callOffExpiry();
  revokePermits(session.permits.values());
  for (const subscription of session.subscriptions.values()) subscription.close();
  session.subscriptions.clear();
  session.outbox?.end();
  const running = [...session.running];
  for (const operation of running) requestCancellation(operation, 'endpoint', `session ${state}`);
  const driven = new Set(running.filter(({ conduct }) => conduct.role === 'effect').map(({ device }) => device));
  return Promise.all([
    ...[...driven].map((device) => runSafeActions(core, device)),
    ...running.map((op) => op.settled),
  ]);
}

async function renewLease(core: Core, session: Session): Promise<JsonObject> {
  session.callOffExpiry();
  session.expiresAt = Date.now() + session.ttlMs;
  session.callOffExpiry = core.clock.after(session.ttlMs, session.expire);
  const contexts = await Promise.all(
    [...session.devices.values()].map(async (device): Promise<JsonObject> => {
      const interlocks = await readInterlocks(core, device, PATIENCE_MS);
      return { ...safetyContext(device, session, interlocks), fidelity: device.manifest.fidelity };
    }),
  );
  // With several devices, the top level speaks of the one that matters most: a stopped one, else the riskiest.
  const weight = ({ estop, risk_class }: JsonObject): string => `${Number(asObject(estop).engaged)}${risk_class}`;
  const foremost = contexts.reduce((best, context) => (weight(context) > weight(best) ? context : best));
  const risk = contexts.map(({ risk_class }) => String(risk_class)).sort();
  return {
    session_id: session.id,
    expires_at: timestamp(session.expiresAt),
    safety_context: { ...foremost, risk_class: risk.at(-1), devices: contexts.length > 1 ? contexts : undefined },
  };
}

export async function openSession(request: Request): Promise<JsonObject> {
  const { core, params, peer } = request;
  const principal = principalOf(params, peer.caller);
  const named = [...new Set(required(params, 'device_ids', TEXTS))].map((id) => deviceById(core, id));
  // The Python SDK's client asks for every device with an empty list.
  const devices = named.length > 0 ? named : [...core.devices.values()];
  const mode = checkMode(params, devices);
  const ttl = Math.min(optional(params, 'ttl_s', POSITIVE) ?? DEFAULT_TTL_S, core.limits.session_max_ttl_s);
  const admitted = devices.filter((device) => admits(device, principal));
  const grants = grantsFor(admitted, required(params, 'capabilities', LIST));
  for (const device of admitted) checkHumanApproval(request, device, principal);
  const session: Session = {
    id: `mhs_s_${newUlid()}${randomHex(16)}`,
    principal,
    owner: ownerKey(principal),
    caller: peer.caller,
    state: 'live',
    devices: new Map(admitted.map((device) => [device.id, device])),
    grants: new Set(grants.map(({ binding }) => binding)),
    ttlMs: Math.ceil(ttl * 1000),
    expiresAt: 0,
    expire: () => void endSession(core, session, 'expired'),
    callOffExpiry: () => {},
    operations: [],
    running: new Set(),
    permits: new Map(),
    subscriptions: new Map(),
    tally: {},
  };
  core.sessions.set(session.id, session);
  const { max_open_operations, max_subscriptions, max_rate_per_s } = core.limits;
  return {
    ...(await renewLease(core, session)),
    mode,
    principal,
    granted: grants.map(({ device, binding }) => ({
      device_id: device.id,
      capability_id: binding.capabilityId,
      resource: binding.resource,
    })),
    limits: { max_open_operations, max_subscriptions, max_rate_per_s },
  };
}

export function heartbeat(request: Request): Promise<JsonObject> {
  return renewLease(request.core, sessionOf(request));
}

export async function closeSession(request: Request): Promise<JsonObject> {
  const { core } = request;
  const session = sessionOf(request);
  await core.clock.within(PATIENCE_MS, endSession(core, session, 'closed'));
  const { completed = 0, rejected = 0, failed = 0, cancelled = 0, unknown = 0 } = session.tally;
  const pending = [...session.running].map(({ id }) => id);
  return {
    session_id: session.id,
    closed_at: timestamp(),
    summary: {
      commands: completed + rejected + failed + cancelled + pending.length,
      completed,
      rejected,
      failed,
      cancelled,
      unknown,
      receipts_head: core.chain.head,
      cancellation_pending: pending.length > 0,
      operation_ids: pending,
    },
  };
}
