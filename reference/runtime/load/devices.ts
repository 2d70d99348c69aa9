import { limitFaults } from '../../../catalogue/limits/limit-faults.js';
import { namesDevice } from '../../../catalogue/limits/limit-sources.js';
import type { Device } from '../../../schemas/bridge.js';
import { UsageError } from '../../../schemas/input-file.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import { isHardware, MODES } from '../../../schemas/wire.js';
import type { Budget } from '../admission/budgets.js';
import type { Binding, Resource, ServedDevice } from '../model.js';
import { plainJson } from '../plain-json.js';
import type { EndpointOptions } from '../types.js';
import { loadBinding } from './bindings.js';
import { outlineFaults, safetyFaults } from './refusals.js';

function refuseIfAny(manifest: JsonObject, faults: string[]): void {
  if (faults.length > 0) throw new UsageError(`cannot serve ${manifest.device_id ?? 'a device'}: ${faults.join('; ')}`);
}

function loadResources(manifest: JsonObject): Map<string, Resource> {
  return new Map(
    asList(manifest.resources)
      .map(asObject)
      .map((declared) => {
        const id = String(declared.resource_id);
        return [id, { id, declared, exclusions: asList(declared.hash_exclusions).map(String) }];
      }),
  );
}

function loadBindings(manifest: JsonObject, overlay: JsonObject | undefined): Map<string, Binding[]> {
  const pool = new Map<string, Budget>();
  const loaded = asList(manifest.capabilities).map((entry) => loadBinding(manifest, asObject(entry), overlay, pool));
  const bindings = new Map<string, Binding[]>();
  for (const binding of loaded) {
    const { capabilityId, declared, concurrency } = binding;
    binding.budgets = [...pool.values()].filter((budget) => budget.capabilityId === capabilityId);
    // Hardware publishes the concurrency that is in force (CORE-061).
    if (isHardware(manifest)) declared.constraints = { ...asObject(declared.constraints), concurrency };
    bindings.set(capabilityId, [...(bindings.get(capabilityId) ?? []), binding]);
  }
  return bindings;
}

function loadDevice(source: Device, { siteLimits, armed, recordings }: EndpointOptions): ServedDevice {
  const manifest = asObject(plainJson(source.manifest));
  refuseIfAny(manifest, outlineFaults(manifest));
  const faults = limitFaults(manifest, siteLimits).map(({ message }) => `${message} (CORE-043)`);
  refuseIfAny(manifest, faults);
  const id = String(manifest.device_id);
  const safety = asObject(manifest.safety);
  const recording = manifest.mode === 'replay' ? recordings?.[id] : undefined;
  const frames = recording?.frames.toSorted((a, b) => a.revision - b.revision) ?? [];
  const device: ServedDevice = {
    id,
    mode: MODES.find((mode) => mode === manifest.mode) ?? 'hardware',
    physical: isHardware(manifest),
    armed: Array.isArray(armed) ? armed.includes(id) : armed === true,
    manifest,
    safety,
    estop: asObject(safety.estop),
    fidelity: asObject(manifest.fidelity),
    get bridge() {
      return source.bridge;
    },
    resources: loadResources(manifest),
    bindings: loadBindings(manifest, siteLimits),
    achievedBy: asList(asObject(safety.safe_state).achieved_by).map(String),
    recording: recording && { ...recording, frames: new Map(frames.map((frame) => [frame.revision, frame])) },
    revision: frames.at(-1)?.revision ?? 0,
    latch: { engaged: false, confirmed: false, terminated: false, generation: 0, runningStops: 0, runningResets: 0 },
    running: new Set(),
    commands: new Map(),
    permits: new Set(),
    subscriptions: new Set(),
  };
  refuseIfAny(manifest, safetyFaults(device));
  return device;
}

/** A misspelt name would leave the device that was meant without its limits. */
function refuseStrayLimits(overlay: JsonObject | undefined, served: string[]): void {
  const stray = Object.keys(asObject(overlay?.devices)).filter((name) => !served.some((id) => namesDevice(name, id)));
  if (stray.length === 0) return;
  throw new UsageError(`the site limits name ${stray.join(', ')}, but the endpoint serves only ${served.join(', ')}`);
}

export function loadDevices(options: EndpointOptions): Map<string, ServedDevice> {
  if (options.devices.length === 0) throw new UsageError('an endpoint needs at least one device');
  const devices = new Map<string, ServedDevice>();
  for (const source of options.devices) {
    const device = loadDevice(source, options);
    refuseIfAny(device.manifest, devices.has(device.id) ? ['another device has the same id'] : []);
    devices.set(device.id, device);
  }
  refuseStrayLimits(options.siteLimits, [...devices.keys()]);
  return devices;
}
