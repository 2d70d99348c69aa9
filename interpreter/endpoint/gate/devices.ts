import { asList, asObject, asText, isObject, type Json } from '../../../schemas/json.js';
import { isHardware } from '../../../schemas/wire.js';

/** What the gate believes of a device. */
export type GateDevice = {
  id: string;
  hardware: boolean;
  replay: boolean;
  estopKind: string;
  terminal: boolean;
  latching: boolean;
  /** The interlocks that must be closed for a reset (CORE-080). */
  guards: string[];
  /** Those that gate a command. */
  gating: string[];
  safeActions: string[];
  capabilities: Set<string>;
  resources: string[];
};

export function hasSoftStop({ estopKind }: GateDevice): boolean {
  return estopKind === 'software' || estopKind === 'both';
}

/** An endpoint describes a device in several places. Where they disagree, the more cautious word holds. */
export function gateDevices(manifests: readonly Json[], otherViews: readonly Json[]): Map<string, GateDevice> {
  const devices = new Map<string, GateDevice>();
  for (const [position, view] of [...manifests, ...otherViews].map(asObject).entries()) {
    const id = asText(view.device_id) ?? '(a device without an id)';
    const known = devices.get(id);
    if (known && view.mode === undefined && position >= manifests.length) continue;
    const safety = asObject(view.safety);
    const estop = asObject(safety.estop);
    const interlocks = asList(safety.interlocks).map(asObject);
    const kind = estop.kind === undefined ? 'software' : (asText(estop.kind) ?? 'unknown');
    const device = known ?? {
      id,
      hardware: false,
      replay: true,
      // Without its manifest, nothing says that an e-stop can be undone.
      estopKind: position < manifests.length ? kind : 'unknown',
      terminal: estop.terminal !== undefined,
      latching: estop.latching !== false,
      guards: interlocks.flatMap(({ id, reset_exempt }) => (reset_exempt === true ? [] : String(id))),
      gating: interlocks.flatMap(({ id, required_for }) => (required_for ? String(id) : [])),
      safeActions: asList(asObject(safety.safe_state).achieved_by).map(String),
      capabilities: new Set<string>(),
      resources: asList(view.resources)
        .filter(isObject)
        .flatMap((resource) => asText(resource.resource_id) ?? []),
    };
    device.hardware ||= isHardware(view);
    device.replay &&= view.mode === 'replay';
    if (estop.kind !== undefined && hasSoftStop(device)) device.estopKind = kind;
    for (const binding of asList(view.capabilities)) device.capabilities.add(String(asObject(binding).capability_id));
    devices.set(id, device);
  }
  return devices;
}
