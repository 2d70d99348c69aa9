import { createEndpoint } from '../../reference/index.js';
import { extension, MACHINE, machineManifest } from './machine.js';

export const HEAT = 'cap.thermal.setpoint.v1';
export const SPIN = 'x-cap.acme.spin.v1';
export const DOSE = 'x-cap.acme.dose.v1';
export const PEEK = 'x-cap.acme.peek.v1';
export const SWITCH_OFF = 'x-cap.acme.off.v1';
export const WARM = { target_temperature: 21 };
export const CONSENT = { devices: { [MACHINE]: { [HEAT]: { valid: WARM, alternate: { target_temperature: 22 } } } } };
export const ALLOWED = { profile: 'MHS-Device', level: 'CL3', allowActuation: true, fixtures: CONSENT };

const number = (name, unit) => ({
  type: 'object',
  properties: { [name]: { type: 'number', 'x-mhs-unit': unit } },
  required: [name],
  additionalProperties: false,
});

/** Beside the heater, a doser and an R3 centrifuge, for which the operator has written nothing. */
export function crowded(manifest) {
  manifest.safety.risk_class = 'R3';
  for (const binding of manifest.capabilities) binding.semantics = { risk_class: 'R2' };
  manifest.capabilities.push(
    extension(DOSE, number('volume', 'uL'), { limits: { volume: { min: 1, max: 500 } } }),
    extension(SPIN, number('rpm', '/min'), { limits: { rpm: { min: 0, max: 4000 } } }),
  );
}

/** A machine that outlives its endpoints, keeps a journal of its effects, and is honest about its safe state. */
export class Kiln {
  journal = [];
  state = { setpoint: 20, heating: false };
  manifest = machineManifest();

  constructor(change = (_manifest) => undefined) {
    this.manifest.capabilities.splice(1, 1);
    change(this.manifest);
  }

  bridge() {
    return {
      read: (resource) => (resource === 'block' ? { ...this.state } : {}),
      call: (capability, input) => {
        if (capability.startsWith('cap.measure')) return { temperature: 20, sampled_at: new Date().toISOString() };
        this.journal.push([capability, input]);
        this.state.heating = capability !== SWITCH_OFF;
        if (capability !== HEAT) return {};
        this.state.setpoint = input.target_temperature;
        return { setpoint: this.state.setpoint };
      },
      restore: (state) => void this.journal.push(['restore', state]),
      estop: () => {
        this.journal.push(['estop']);
        this.state.heating = false;
      },
      reset: () => void this.journal.push(['reset']),
      interlocks: () => [{ id: 'guard', state: 'closed' }],
      safetyStatus: () => ({ safe_state: { achieved: !this.state.heating } }),
    };
  }

  /** `really` changes the manifest that the endpoint enforces. */
  endpoint({ bridge = {}, beside = [], really = (_manifest) => undefined, ...options } = {}) {
    const manifest = structuredClone(this.manifest);
    really(manifest);
    return createEndpoint({
      devices: [{ manifest, bridge: { ...this.bridge(), ...bridge } }, ...beside],
      armed: true,
      approvalVerifier: ({ principal }) => principal === 'operator:bench',
      localPrincipal: { id: 'operator:bench', kind: 'operator' },
      ...options,
    });
  }

  get sent() {
    return this.journal.map(([what]) => what);
  }
}
