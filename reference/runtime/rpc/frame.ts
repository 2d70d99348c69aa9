import { jsonText } from '../../../schemas/i-json.js';
import { asObject, asText, type Json, type JsonObject } from '../../../schemas/json.js';
import { asMhsError, MhsError } from '../errors.js';
import type { Core, Peer } from '../model.js';
import type { Reply } from '../types.js';
import { decode, isEstop, parseError } from './decode.js';
import { type Arrival, errorResponse, invalidRequest, respond } from './message.js';

/** How long an e-stop waits for its turn in a batch. */
const ESTOP_PATIENCE_MS = 10;

function single(response: JsonObject | undefined): Reply {
  if (response === undefined) return { frame: undefined };
  return { frame: jsonText(response), mhsCode: asText(asObject(asObject(response.error).data).mhs_code) };
}

export function refuseFrame(error: MhsError): Reply {
  return single(errorResponse(null, error));
}

async function serveBatch(arrival: Arrival, messages: Json[], repaired: boolean): Promise<Reply> {
  const { core } = arrival;
  const limit = core.limits.max_batch;
  if (messages.length === 0) throw invalidRequest('a batch must not be empty');
  const estops = messages.filter(isEstop);
  if (messages.length > limit) {
    await Promise.all(estops.slice(0, limit).map((estop) => respond(arrival, estop)));
    throw new MhsError('MHS.PROTOCOL.BATCH_TOO_LARGE', `a batch holds at most ${limit} requests`, {
      details: { max_batch: limit, estop_served: estops.length > 0 },
    });
  }
  // Members run in order (PROTO-008), yet a stop must not queue (SAFE-040): one that is kept waiting runs early as well.
  const early = estops.map((estop) => core.clock.after(ESTOP_PATIENCE_MS, () => void respond(arrival, estop)));
  const responses: JsonObject[] = [];
  for (const message of messages) {
    const estop = isEstop(message);
    if (estop) early.shift()?.();
    const response = repaired && !estop ? errorResponse(message, parseError()) : await respond(arrival, message);
    if (response) responses.push(response);
  }
  return { frame: responses.length > 0 ? jsonText(responses) : undefined };
}

/** JSON text in, JSON text out. It never rejects. */
export async function serveFrame(core: Core, peer: Peer, frame: string): Promise<Reply> {
  const arrival = { core, peer, at: performance.now() };
  try {
    if (core.closed) throw new MhsError('MHS.DEVICE.OFFLINE', 'the endpoint is closed');
    const limit = core.limits.max_request_bytes;
    if (Buffer.byteLength(frame) > limit) {
      const details = { max_request_bytes: limit };
      throw new MhsError('MHS.LIMIT.PAYLOAD_TOO_LARGE', `a request takes at most ${limit} bytes`, { details });
    }
    const { value, repaired } = decode(frame);
    return Array.isArray(value) ? await serveBatch(arrival, value, repaired) : single(await respond(arrival, value));
  } catch (error) {
    return refuseFrame(asMhsError(error));
  }
}
