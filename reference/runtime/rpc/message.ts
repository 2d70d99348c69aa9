import { asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { visibleSession } from '../addressing.js';
import { Deadline } from '../clock.js';
import { asMhsError, invalidParams, MhsError } from '../errors.js';
import type { Core, Peer } from '../model.js';
import { ownerKey, provenPrincipal } from '../principals.js';
import { RateLimit } from '../rate-limit.js';
import { emergencyStop } from '../safety/estop.js';
import { isEstop } from './decode.js';
import { METHODS } from './methods.js';

/** `at` is when the frame came in, on the monotonic clock; deadlines count from then (PROTO-011). */
export type Arrival = { core: Core; peer: Peer; at: number };

export function invalidRequest(message: string): MhsError {
  return new MhsError('MHS.PROTOCOL.INVALID_REQUEST', message);
}

function usableId(message: Json): Json {
  const { id } = asObject(message);
  return typeof id === 'string' || Number.isSafeInteger(id) ? (id ?? null) : null;
}

export function errorResponse(message: Json, error: MhsError): JsonObject {
  return { jsonrpc: '2.0', id: usableId(message), error: error.forRpc() };
}

function envelopeDefect(message: Json): MhsError | undefined {
  if (!isObject(message)) return invalidRequest('a request is a JSON object');
  if (message.jsonrpc !== '2.0') return invalidRequest('jsonrpc must be "2.0"');
  if (typeof message.method !== 'string') return invalidRequest('method must be a string');
  if ('id' in message && usableId(message) === null) return invalidRequest('id must be a string or an integer');
  if ('params' in message && !isObject(message.params)) return invalidParams('params must be an object');
  return undefined;
}

function validDeadline({ deadline_ms: ms }: JsonObject): number | undefined {
  return typeof ms === 'number' && Number.isInteger(ms) && ms >= 1 ? ms : undefined;
}

async function serveEstop({ core, peer, at }: Arrival, message: JsonObject): Promise<JsonObject> {
  const params = asObject(message.params);
  const longest = core.limits.max_command_deadline_ms;
  const deadline = new Deadline(Math.min(validDeadline(params) ?? longest, longest), at);
  const defect = envelopeDefect(message);
  const viaCommand = message.method === 'mhs.command';
  const receipt = await emergencyStop({ core, peer, params, deadline }, viaCommand, defect?.message);
  if (defect) throw new MhsError(defect.mhsCode, defect.message, { details: { estop_served: true, receipt } });
  return receipt;
}

function checkRate({ core, peer }: Arrival, params: JsonObject): void {
  const principal = peer.caller
    ? ownerKey(provenPrincipal(peer.caller))
    : (visibleSession(core, params.session_id, undefined)?.owner ?? '');
  const rate = core.rates.get(principal) ?? new RateLimit(core.limits.max_rate_per_s);
  core.rates.set(principal, rate);
  rate.take();
}

async function serve(arrival: Arrival, message: JsonObject): Promise<JsonObject | undefined> {
  const { core, peer, at } = arrival;
  const method = METHODS.get(String(message.method));
  if (method === undefined) {
    const details = { method: message.method, supported: false };
    throw new MhsError('MHS.PROTOCOL.METHOD_NOT_FOUND', 'this endpoint has no such method', { details });
  }
  if (method.effectful && !('id' in message)) return undefined;
  if (!peer.greeted && message.method !== 'mhs.hello') throw invalidRequest('mhs.hello must come first');
  const params = asObject(message.params);
  checkRate(arrival, params);
  const longest = core.limits.max_command_deadline_ms;
  const ms = method.blocking ? validDeadline(params) : longest;
  if (ms === undefined) {
    throw new MhsError('MHS.PROTOCOL.DEADLINE_INVALID', 'deadline_ms must be an integer of at least 1');
  }
  return method.serve({ core, peer, params, deadline: new Deadline(Math.min(ms, longest), at) });
}

/** The response to one message; nothing for a notification. */
export async function respond(arrival: Arrival, message: Json): Promise<JsonObject | undefined> {
  const request = asObject(message);
  const estop = isEstop(message);
  const defect = estop ? undefined : envelopeDefect(message);
  // What is not even a request is answered, with or without an id, as JSON-RPC has it.
  if (defect?.mhsCode === 'MHS.PROTOCOL.INVALID_REQUEST') return errorResponse(message, defect);
  try {
    if (defect) throw defect;
    const result = await (estop ? serveEstop(arrival, request) : serve(arrival, request));
    return 'id' in request ? { jsonrpc: '2.0', id: request.id, result } : undefined;
  } catch (error) {
    return 'id' in request ? errorResponse(message, asMhsError(error)) : undefined;
  }
}
