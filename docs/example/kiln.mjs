// A mock of a hardware driver, for trying docs/hardware.md. It says that it is hardware, and no machine is behind it.
import { createEndpoint } from 'mhs-run/reference';

const celsius = { type: 'number', 'x-mhs-unit': 'Cel' };
const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const manifest = {
  mhs_version: '1.0',
  device_id: 'mhs://localhost:7400/lab/kiln',
  instance_id: '01JB0000000000000000000KRN',
  display_name: 'Kiln',
  mode: 'hardware',
  resources: [
    {
      resource_id: 'chamber',
      kind: 'thermal.zone',
      state_schema: object({ setpoint: celsius, heating: { type: 'boolean' } }),
    },
  ],
  capabilities: [
    {
      capability_id: 'cap.thermal.setpoint.v1',
      resource: 'chamber',
      input_schema: object({ target_temperature: celsius }),
      output_schema: object({ setpoint: celsius }),
      limits: { target_temperature: { min: 10, max: 250, unit: 'Cel' } },
      constraints: { cancellable: false },
    },
    { capability_id: 'x-cap.example.heater_off.v1', resource: 'chamber', input_schema: object({}) },
  ],
  safety: {
    risk_class: 'R2',
    interlocks: [{ id: 'door_closed', source: 'hardware', required_for: ['cap.thermal.*'] }],
    estop: { kind: 'both', latching: true, latency_ms: 500, physical_ref: 'the red button by the door' },
    safe_state: { description: 'The heater is off', achieved_by: ['x-cap.example.heater_off.v1'] },
  },
};

// The machine outlives each endpoint that is made for it.
const state = { setpoint: 20, heating: false };

export default function createKiln() {
  const bridge = {
    read: () => ({ ...state }),
    call(capabilityId, { target_temperature }) {
      state.heating = capabilityId === 'cap.thermal.setpoint.v1';
      if (!state.heating) return {};
      state.setpoint = target_temperature;
      return { setpoint: state.setpoint };
    },
    estop() {
      state.heating = false;
    },
    interlocks: () => [{ id: 'door_closed', state: 'closed' }],
    safetyStatus: () => ({ safe_state: { achieved: !state.heating } }),
  };
  return createEndpoint({
    devices: [{ manifest, bridge }],
    armed: true,
    localPrincipal: { id: 'operator:lab-1', kind: 'operator' },
  });
}
