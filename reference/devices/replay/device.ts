import { ulid } from 'ulid';
import { classOf } from '../../../catalogue/classes.js';
import { BridgeSignal, type Device } from '../../../schemas/bridge.js';
import { digest, without } from '../../../schemas/digest.js';
import { asList, asObject, isObject, type JsonObject } from '../../../schemas/json.js';
import { provenanceOf } from '../simulation/manifest.js';
import type { ReplayBundle } from './bundle.js';

const PATH = 'replay/recorded-device';

/** The replay answers for its own manifest, so it pins an extension's inline schemas itself (CAP-037). */
function pinned(binding: JsonObject): JsonObject {
  const { capability_id, input_schema, output_schema } = binding;
  if (classOf(String(capability_id)) || !isObject(input_schema) || !isObject(output_schema)) return binding;
  return { ...binding, 'x-mhs-schema-digest': digest({ input_schema, output_schema }) };
}

/** The recorded device under an identity of its own (FID-022), with the contracts that were recorded. */
export function replayDevice({ device, frames, digest: bundleDigest }: ReplayBundle, endpointId: string): Device {
  const lastState = asObject(frames.at(-1)?.state);
  const { fidelity } = device;
  return {
    manifest: structuredClone({
      ...without(device, 'conformance', 'signatures', 'reference', 'serial', 'watchdog_ms'),
      device_id: `${endpointId}/${PATH}`,
      instance_id: ulid(),
      display_name: 'Recorded device (replay)',
      mode: 'replay',
      models: [String(device.device_id)],
      'x-mhs-shared-state': true,
      profile: {
        title: 'Recorded device',
        summary: 'Serves the recorded states and evidence of another device.',
        tags: ['replay', 'recording', 'read only'],
        operating_notes: ['Mode: replay. Every command is refused, and no driver runs.'],
      },
      resources: asList(device.resources).map((resource) => without(asObject(resource), 'state', 'revision')),
      capabilities: asList(device.capabilities).map(asObject).map(pinned),
      safety: {
        ...without(asObject(device.safety), 'interlocks'),
        estop: { kind: 'software', latching: false, latency_ms: 50 },
        safe_state: { description: 'A recording moves nothing', achieved_by: [] },
      },
      ...(isObject(fidelity) && { fidelity: { ...fidelity, snapshot_restore: true, reset: 'none' } }),
      provenance: { ...provenanceOf(PATH), evidence: [bundleDigest] },
    }),
    bridge: {
      read: (resource) => structuredClone(asObject(lastState[resource])),
      call() {
        throw new BridgeSignal('rejected', 'MHS.MODE.READ_ONLY', 'a recording takes no commands');
      },
    },
  };
}
