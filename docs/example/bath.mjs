// A whole driver: a simulated water bath. The endpoint around it enforces the limit, the lid and the e-stop.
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
  device_id: 'mhs://localhost:7400/lab/bath',
  instance_id: '01JB0000000000000000000BTH',
  display_name: 'Water bath (simulated)',
  mode: 'simulated',
  resources: [
    {
      resource_id: 'bath',
      kind: 'thermal.zone',
      state_schema: object({ setpoint: celsius, heating: { type: 'boolean' } }),
    },
  ],
  capabilities: [
    {
      capability_id: 'cap.thermal.setpoint.v1',
      resource: 'bath',
      input_schema: object({ target_temperature: celsius }),
      output_schema: object({ setpoint: celsius }),
      limits: { target_temperature: { min: 4, max: 80, unit: 'Cel' } },
      constraints: { cancellable: false },
    },
  ],
  safety: {
    risk_class: 'R2',
    interlocks: [{ id: 'lid_closed', source: 'simulated', required_for: ['cap.thermal.*'] }],
    estop: { kind: 'software', latching: true, latency_ms: 50 },
    safe_state: { description: 'The heater is off', achieved_by: [] },
  },
  fidelity: { engine: 'fake', fidelity_level: 'F0', determinism: { kind: 'none' }, gaps: ['no heat flows'] },
};

export default function createBath() {
  const state = { setpoint: 20, heating: false };
  const bridge = {
    read: () => ({ ...state }),
    call(_capabilityId, { target_temperature }) {
      Object.assign(state, { setpoint: target_temperature, heating: true });
      return { setpoint: state.setpoint };
    },
    estop() {
      state.heating = false;
    },
    interlocks: () => [{ id: 'lid_closed', state: 'closed' }],
    safetyStatus: () => ({ safe_state: { achieved: !state.heating } }),
  };
  return createEndpoint({ devices: [{ manifest, bridge }] });
}
