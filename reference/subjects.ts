import type { Bridge, Device } from '../schemas/bridge.js';
import { UsageError } from '../schemas/input-file.js';
import type { Json, JsonObject } from '../schemas/json.js';
import { REFERENCE_NAMES } from '../schemas/reference-names.js';
import { arm } from './devices/arm.js';
import { bench } from './devices/bench/bench.js';
import { conveyor } from './devices/conveyor.js';
import { lab } from './devices/lab.js';
import { readReplayBundle } from './devices/replay/bundle.js';
import { replayDevice } from './devices/replay/device.js';
import { recordBundle } from './devices/replay/record.js';
import { createEndpoint } from './runtime/endpoint.js';
import type { EndpointOptions, Recording, ReferenceEndpoint } from './runtime/types.js';

type ReferenceName = (typeof REFERENCE_NAMES)[number];

export type SubjectOptions = Omit<EndpointOptions, 'devices' | 'recordings'> & {
  testProfile?: boolean;
  noise?: boolean;
  seed?: number;
  bundle?: Json;
  /** Changes what a device declares, not what it does. */
  patchManifest?: (manifest: JsonObject, index: number) => JsonObject;
  /** Changes what it does. */
  patchBridge?: (bridge: Bridge) => Bridge;
};

const DEFAULT_ENDPOINT_ID = 'mhs://localhost:7400';

function refuseMisfits(name: ReferenceName, { testProfile, noise, seed, bundle }: SubjectOptions): void {
  const misfits: [boolean | undefined, string][] = [
    [testProfile && name !== 'conveyor' && name !== 'bench', `--test-profile is for conveyor and bench, not ${name}`],
    [noise && name !== 'arm', `--noise is for arm, not ${name}`],
    [seed !== undefined && !noise, '--seed is for arm with --noise'],
    [seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0), '--seed must be a whole number, 0 or more'],
    [bundle !== undefined && name !== 'replay', `--bundle is for replay, not ${name}`],
    [bundle === undefined && name === 'replay', 'replay needs --bundle FILE'],
  ];
  for (const [applies, message] of misfits) if (applies) throw new UsageError(message);
}

function devicesOf(
  name: ReferenceName,
  endpointId: string,
  { testProfile = false, noise = false, seed = 0, bundle = null }: SubjectOptions,
): { devices: Device[]; recording?: Recording } {
  switch (name) {
    case 'conveyor':
      return { devices: [conveyor(endpointId, testProfile)] };
    case 'lab':
      return { devices: lab(endpointId) };
    case 'arm':
      return { devices: [arm(endpointId, noise, seed)] };
    case 'bench':
      return { devices: bench(endpointId, testProfile) };
    case 'replay': {
      const recording = readReplayBundle(bundle);
      return { devices: [replayDevice(recording, endpointId)], recording };
    }
  }
}

/** A fresh endpoint with the devices of that name, each in its initial state. */
export function referenceSubject(name: string, options: SubjectOptions = {}): ReferenceEndpoint {
  const known = REFERENCE_NAMES.find((candidate) => candidate === name.toLowerCase());
  if (!known) {
    throw new UsageError(`there is no reference subject ${JSON.stringify(name)}; choose ${REFERENCE_NAMES.join(', ')}`);
  }
  refuseMisfits(known, options);
  const { endpointId = DEFAULT_ENDPOINT_ID, patchManifest = (manifest) => manifest } = options;
  const { devices: unpatched, recording } = devicesOf(known, endpointId, options);
  const devices = unpatched.map(({ manifest, bridge }, index) => ({
    manifest: patchManifest(manifest, index),
    bridge: options.patchBridge?.(bridge) ?? bridge,
  }));
  const recordings = recording && Object.fromEntries(devices.map(({ manifest }) => [manifest.device_id, recording]));
  // Hello names the transports among its features (TPT-002), and our HTTP server always streams events.
  const { transports = [] } = options;
  const features = [...transports, ...(transports.includes('http') ? ['sse'] : []), ...(options.features ?? [])];
  return createEndpoint({ ...options, features, endpointId, devices, recordings });
}

/** A short run of the conveyor, as a bundle for the `replay` subject. */
export async function recordConveyor(): Promise<JsonObject> {
  const endpoint = referenceSubject('conveyor');
  try {
    return await recordBundle(endpoint, [
      { capability_id: 'x-cap.mhs-reference.feed.v1', input: { count: 3 } },
      { capability_id: 'x-cap.mhs-reference.start.v1', input: { speed_mm_s: 100 } },
      { capability_id: 'cap.world.step.v1', input: { ticks: 2500 } },
    ]);
  } finally {
    await endpoint.close();
  }
}
