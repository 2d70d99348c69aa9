import { classOf, matchesCapability } from '../../../catalogue/classes.js';
import { manifestDigest } from '../../../schemas/digest.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { PACKAGE_VERSION } from '../../../schemas/package-file.js';
import { deviceOf } from '../addressing.js';
import { timestamp } from '../clock.js';
import { MhsError } from '../errors.js';
import type { Core, Request, ServedDevice } from '../model.js';
import { BOOLEAN, OBJECT, oneOf, optional, required, TEXT, TEXTS } from '../params.js';
import { referenceMembers } from '../reference-file.js';
import { sample } from '../state.js';

export const MHS_VERSION = '1.0';
export const SERVER = { name: 'mhs-run-reference', version: PACKAGE_VERSION };
const NOT_CERTIFIED = 'MHS.SAFETY.NOT_CERTIFIED';
const STATE_PATIENCE_MS = 1000;

function featuresOf({ devices, options }: Core): string[] {
  const features = new Set([NOT_CERTIFIED, 'batch', ...(options.features ?? [])]);
  for (const { mode, bindings, manifest } of devices.values()) {
    if (mode === 'replay') features.add('replay.seek');
    const experimental = [...bindings.keys()].some((id) => classOf(id)?.status === 'experimental');
    if (experimental || manifest['x-mhs-experimental'] === true) features.add('MHS.CAPABILITY.EXPERIMENTAL_PRESENT');
  }
  return [...features];
}

/** Only what the devices claim for themselves (CORE-186). */
function claimsOf({ devices }: Core): JsonObject[] {
  return [...devices.values()]
    .map(({ manifest }) => asObject(manifest.conformance))
    .filter(({ profile, level }) => profile && level)
    .map(({ profile, level, report_digest }) => ({ profile, level, report_digest }));
}

function summaryOf({ id, mode, manifest, safety, bindings, resources }: ServedDevice): JsonObject {
  const { title, tags } = asObject(manifest.profile);
  return {
    device_id: id,
    instance_id: manifest.instance_id,
    display_name: manifest.display_name,
    mode,
    risk_class: safety.risk_class,
    profile: { title, tags },
    fidelity: manifest.fidelity,
    resources: [...resources.keys()],
    capability_ids: [...bindings.keys()],
    capabilities: [...bindings.values()].flat().map((binding) => ({
      capability_id: binding.capabilityId,
      resource: binding.resource,
      verb: binding.verb,
      risk_class: binding.risk,
      requires_permit: binding.requiresPermit,
      exclusive: binding.concurrency !== 'shared',
    })),
  };
}

export function hello({ core, params, peer }: Request): JsonObject {
  // Any 1.x shares our major version, and 1.0 is the only revision of it that we speak (PROTO-013).
  if (!required(params, 'protocol_versions', TEXTS).some((version) => /^1\.\d+$/.test(version))) {
    throw new MhsError('MHS.PROTOCOL.VERSION_UNSUPPORTED', `this endpoint speaks MHS ${MHS_VERSION}`, {
      details: { supported: [MHS_VERSION] },
    });
  }
  peer.greeted = true;
  core.greeted = true;
  return {
    server: SERVER,
    implementation: { name: 'mhs-run', version: PACKAGE_VERSION },
    spec_version: '0.9',
    mhs_version: MHS_VERSION,
    protocol_versions: [MHS_VERSION],
    endpoint_id: core.endpointId,
    devices: [...core.devices.values()].map(summaryOf),
    limits: core.limits,
    time: { now: timestamp(), mono_ms: Math.round(performance.now()) },
    started_at: core.startedAt,
    conformance: claimsOf(core),
    features: featuresOf(core),
    safety: { certified: false, notice: NOT_CERTIFIED },
  };
}

export function listDevices({ core, params }: Request): JsonObject {
  const full = optional(params, 'detail', oneOf('summary', 'full')) === 'full';
  const filter = optional(params, 'filter', OBJECT) ?? {};
  const [mode, risk, capability, tag] = ['mode', 'risk_class', 'capability', 'tag'].map((name) =>
    optional(filter, name, TEXT),
  );
  const devices = [...core.devices.values()]
    .filter((device) => mode === undefined || device.mode === mode)
    .filter((device) => risk === undefined || device.safety.risk_class === risk)
    .filter(
      ({ bindings }) =>
        capability === undefined || [...bindings.keys()].some((id) => matchesCapability(capability, id)),
    )
    .filter(({ manifest }) => tag === undefined || asList(asObject(manifest.profile).tags).includes(tag))
    .map((device) => (full ? device.manifest : summaryOf(device)));
  return { devices, count: devices.length };
}

export async function getDevice(request: Request): Promise<JsonObject> {
  const device = deviceOf(request);
  const { manifest, resources, bindings } = device;
  const withState = optional(request.params, 'include_state', BOOLEAN) !== false;
  const states = withState ? (await sample(request.core, device, STATE_PATIENCE_MS))?.states : undefined;
  const limitsOf = (declared: JsonObject): JsonObject | undefined =>
    bindings.get(String(declared.capability_id))?.find(({ resource }) => resource === declared.resource)
      ?.publishedLimits;
  return {
    ...manifest,
    resources: [...resources.values()].map(({ id, declared }) => ({
      ...declared,
      state: states?.[id],
      revision: device.revision,
    })),
    capabilities: asList(manifest.capabilities)
      .map(asObject)
      .map((declared) => ({ ...declared, 'x-mhs-effective-limits': limitsOf(declared) })),
    'x-mhs-manifest-digest': manifestDigest([manifest]),
    ...referenceMembers(device, request.core.options.siteLimits),
  };
}

export function descriptor(core: Core, url: string): JsonObject {
  const base = url.replace(/\/$/, '');
  const features = featuresOf(core);
  const streams = features.includes('sse') || core.options.transports?.includes('sse');
  return {
    mhs_version: MHS_VERSION,
    endpoint_id: core.endpointId,
    transports: { http: `${base}/mhs/v1/rpc`, ...(streams && { sse: `${base}/mhs/v1/events` }) },
    auth: Object.keys(core.options.tokens ?? {}).length > 0 ? ['bearer'] : ['none'],
    devices: [...core.devices.keys()],
    conformance: claimsOf(core),
    features,
  };
}
