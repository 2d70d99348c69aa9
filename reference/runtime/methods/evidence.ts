import { verifyBundle } from '../../../schemas/evidence.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { deviceById, optionalSessionOf } from '../addressing.js';
import { timestamp } from '../clock.js';
import { MhsError } from '../errors.js';
import type { Core, Request } from '../model.js';
import { OBJECT, optional, TEXT, ULID } from '../params.js';
import { MHS_VERSION, SERVER } from './discovery.js';

/** A replay device answers with the chain of its recording, and so does an endpoint that serves nothing else (FID-028). */
function recordedBundle({ core, params }: Request): JsonObject | undefined {
  const id = optional(params, 'device_id', TEXT);
  if (id !== undefined) return deviceById(core, id).recording?.evidence;
  const devices = [...core.devices.values()];
  return devices.every(({ recording }) => recording) ? devices[0]?.recording?.evidence : undefined;
}

function ownBundle({ endpointId, chain }: Core, from = 0): JsonObject {
  const { genesis, genesisDigest } = chain;
  return {
    bundle_version: '1.0.0',
    mhs_version: MHS_VERSION,
    endpoint_info: { endpoint_id: endpointId, mhs_version: MHS_VERSION, server: SERVER, genesis_digest: genesisDigest },
    created_at: timestamp(),
    genesis: { kind: 'genesis', seq: 0, genesis_document: genesis, digest: genesisDigest },
    receipts: chain.receipts.slice(from),
    count: chain.receipts.length - from,
    head_digest: chain.head,
    telemetry: [],
    truncation: null,
    signature: null,
  };
}

/** `since_receipt` is the first receipt of the bundle. The chain is never filtered, or it would not verify (EVID-001). */
export function exportEvidence(request: Request): JsonObject {
  const { core, params } = request;
  optionalSessionOf(request);
  const recorded = recordedBundle(request);
  const since = optional(params, 'since_receipt', ULID);
  if (since === undefined) return recorded ?? ownBundle(core);
  const receipts = asList(recorded?.receipts).map(asObject);
  const first = recorded ? receipts.find(({ receipt_id }) => receipt_id === since) : core.chain.find(since);
  if (first === undefined) {
    throw new MhsError('MHS.EVIDENCE.UNKNOWN', 'there is no such receipt', { details: { since_receipt: since } });
  }
  const seq = Number(asObject(first.evidence).seq);
  const rest = receipts.slice(receipts.indexOf(first));
  return {
    ...(recorded ? { ...recorded, receipts: rest, count: rest.length } : ownBundle(core, seq - 1)),
    selection: { since_receipt: since },
    truncation: seq > 1 ? { first_retained_seq: seq, reason: 'since_receipt' } : null,
  };
}

export function verifyEvidence(request: Request): JsonObject {
  const { core, params } = request;
  const bundle = optional(params, 'bundle', OBJECT);
  const ref = optional(params, 'bundle_ref', TEXT);
  if (bundle === undefined && ref !== undefined) {
    throw new MhsError('MHS.EVIDENCE.UNKNOWN', 'this endpoint stores no bundles', { details: { bundle_ref: ref } });
  }
  return verifyBundle(bundle ?? recordedBundle(request) ?? ownBundle(core));
}
