import { digest, without, withoutExclusions } from '../../../schemas/digest.js';
import { verifyBundle } from '../../../schemas/evidence.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject, isObject, type Json, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { isPlainJson } from '../../runtime/plain-json.js';
import type { RecordedFrame, Recording } from '../../runtime/types.js';

export const BUNDLE_KIND = 'mhs.reference.replay-bundle';

export type ReplayBundle = Recording & { digest: string; device: JsonObject };

function check(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new UsageError(`cannot replay the bundle: ${fault}`);
}

/** Each resource's state without its `hash_exclusions`, by resource id. */
function hashedStates(device: JsonObject, states: JsonObject): Record<string, Json> {
  return Object.fromEntries(
    asList(device.resources)
      .map(asObject)
      .map(({ resource_id, hash_exclusions }) => {
        const state = states[String(resource_id)];
        check(isObject(state), `a frame has no state for the resource ${JSON.stringify(resource_id)}`);
        return [resource_id, withoutExclusions(state, asList(hash_exclusions).map(String))];
      }),
  );
}

function readFrame(frame: JsonObject, device: JsonObject, receipts: JsonObject[] | undefined): RecordedFrame {
  const { revision, state, state_hash } = frame;
  check(typeof revision === 'number' && Number.isSafeInteger(revision) && revision >= 0, 'a frame has no revision');
  check(isObject(state) && typeof state_hash === 'string', `the frame of revision ${revision} has no state or hash`);
  const states = hashedStates(device, state);
  const ids = Object.keys(states);
  const hashOf = (resources: Json[]): string =>
    digest(resources.length === 1 ? (states[String(resources[0])] ?? null) : states);
  check([hashOf(ids), digest(states)].includes(state_hash), `the state of revision ${revision} contradicts its hash`);
  if (receipts) {
    // A receipt hashes the whole device or the resource that was commanded; ours then note the device's hash too.
    const causes = receipts.filter(
      (receipt) =>
        receipt.device_id === device.device_id &&
        receipt.state_revision_after === revision &&
        (asObject(receipt['x-vendor']).device_state_hash ?? state_hash) === state_hash &&
        [state_hash, hashOf(asList(receipt.resource_ids))].includes(String(receipt.state_hash_after)),
    );
    check(causes.length === 1, `the frame of revision ${revision} does not match exactly one receipt`);
  }
  return { revision, state, state_hash };
}

function byCommand(receipts: JsonObject[]): Map<Json | undefined, JsonObject[]> {
  const groups = new Map<Json | undefined, JsonObject[]>();
  for (const receipt of receipts.filter(({ status }) => status !== 'rejected')) {
    if (!groups.get(receipt.command_id)?.push(receipt)) groups.set(receipt.command_id, [receipt]);
  }
  return groups;
}

/** Refuses a recording that was edited (FID-027), or whose frames its own evidence does not bear out (FID-028). */
export function readReplayBundle(value: Json): ReplayBundle {
  const bundle = asObject(value);
  check(bundle.kind === BUNDLE_KIND, `its kind is not "${BUNDLE_KIND}"`);
  check(isPlainJson(bundle), 'it holds a value that has no canonical form, and so no digest');
  const bundleDigest = digest(without(bundle, 'bundle_digest'));
  check(bundle.bundle_digest === bundleDigest, 'its bundle_digest does not recompute, so it changed after recording');
  const { device, source_evidence: evidence } = bundle;
  check(isObject(device) && typeof device.device_id === 'string', 'it has no device manifest');
  check(isObject(evidence), 'it has no source_evidence');
  const verdict = verifyBundle(evidence);
  check(verdict.valid, `its evidence does not verify: ${verdict.errors[0]?.detail}`);
  check(jsonEquals(bundle.receipts, evidence.receipts), 'its receipts are not those of its evidence');

  const receipts = byCommand(asList(evidence.receipts).map(asObject));
  const [start, ...later] = asList(bundle.frames).map(asObject);
  check(start !== undefined, 'it has no frames');
  check((start.command_id ?? null) === null, 'its first frame is not the state before any command');
  const frames = [
    readFrame(start, device, undefined),
    ...later.map((frame) => readFrame(frame, device, receipts.get(frame.command_id) ?? [])),
  ];
  check(
    frames.every(({ revision }, at) => revision > (frames[at - 1]?.revision ?? -1)),
    'the revisions of its frames do not rise',
  );
  return { digest: bundleDigest, device, frames, evidence };
}
