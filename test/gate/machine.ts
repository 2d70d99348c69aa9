import { createEndpoint } from '../../reference/index.js';
import { digest } from '../../schemas/digest.js';

export const MACHINE = 'mhs://localhost:7400/heater';
export const APPROVALS = [{ principal: 'operator:bench', method: 'human_click' }];
/** What the operator of the machine has written. */
export const FIXTURES = {
  capabilities: {
    'cap.thermal.setpoint.v1': { valid: { target_temperature: 50 }, alternate: { target_temperature: 21 } },
    'cap.actuation.valve.v1': { valid: { state: 'closed' }, alternate: { state: 'open' } },
  },
};
export const OFF = 'x-cap.acme.off.v1 {}';

const celsius = { type: 'number', 'x-mhs-unit': 'Cel' };
const closed = (properties, required = []) => ({ type: 'object', properties, required, additionalProperties: false });

export function extension(capability_id, input_schema, more = {}) {
  const schemas = { input_schema, output_schema: { type: 'object' } };
  return { capability_id, resource: 'block', ...schemas, 'x-mhs-schema-digest': digest(schemas), ...more };
}

export function machineManifest(changes = {}) {
  return {
    mhs_version: '1.0',
    device_id: MACHINE,
    instance_id: '01J8ZQ3V6Y7M2N4P6R8S0T2V4W',
    display_name: 'Block heater',
    mode: 'hardware',
    resources: [
      { resource_id: 'block', kind: 'thermal.zone', state_schema: { type: 'object' } },
      { resource_id: 'lid', kind: 'actuation.valve', state_schema: { type: 'object' } },
      { resource_id: 'probe', kind: 'sensor.temperature', state_schema: { type: 'object' } },
    ],
    capabilities: [
      {
        capability_id: 'cap.thermal.setpoint.v1',
        resource: 'block',
        input_schema: closed({ target_temperature: celsius }, ['target_temperature']),
        limits: { target_temperature: { min: 20, max: 80 } },
      },
      {
        capability_id: 'cap.actuation.valve.v1',
        resource: 'lid',
        input_schema: closed({ state: { type: 'string', enum: ['open', 'closed'] } }, ['state']),
        requires_permit: true,
      },
      { capability_id: 'cap.measure.temperature.v1', resource: 'probe' },
      { ...extension('x-cap.acme.peek.v1', closed({})), verb: 'read' },
      extension('x-cap.acme.off.v1', closed({})),
    ],
    safety: {
      risk_class: 'R2',
      estop: { kind: 'both', latching: true, latency_ms: 1000, physical_ref: 'the red button' },
      safe_state: { description: 'The heater is off', achieved_by: ['x-cap.acme.off.v1'] },
      interlocks: [
        { id: 'guard', description: 'The guard is shut', source: 'hardware', required_for: ['cap.thermal.*'] },
      ],
    },
    ...changes,
  };
}

/** A machine that outlives its endpoints, and logs every native call that is not a catalogued read. */
export class Machine {
  log = [];
  setpoint = 20;
  lid = 'closed';
  latched = false;
  endpoints = [];

  constructor(readonly manifest = machineManifest()) {}

  bridge() {
    return {
      read: (resource) => ({ block: { setpoint: this.setpoint }, lid: { state: this.lid }, probe: {} })[resource] ?? {},
      call: (capability, input) => {
        if (capability === 'cap.measure.temperature.v1')
          return { temperature: this.setpoint, sampled_at: new Date().toISOString() };
        this.log.push(`${capability} ${JSON.stringify(input)}`);
        if (capability === 'cap.thermal.setpoint.v1') this.setpoint = input.target_temperature;
        if (capability === 'cap.actuation.valve.v1') this.lid = input.state;
        return (
          { 'cap.thermal.setpoint.v1': { setpoint: this.setpoint }, 'cap.actuation.valve.v1': { position: 0 } }[
            capability
          ] ?? {}
        );
      },
      estop: () => {
        this.log.push('estop');
        this.latched = true;
      },
      reset: () => {
        this.log.push('reset');
        this.latched = false;
      },
      interlocks: () => [{ id: 'guard', state: 'closed' }],
      safetyStatus: () => ({ latched: this.latched, safe_state: { achieved: true } }),
    };
  }

  /** Armed, so that only mhs-run stands between a spec and the machine. */
  endpoint({ bridge = this.bridge(), beside = [], ...options } = {}) {
    const endpoint = createEndpoint({
      devices: [{ manifest: this.manifest, bridge }, ...beside],
      armed: true,
      approvalVerifier: ({ principal }) => principal !== 'mhs-conformance:nobody',
      localPrincipal: { id: 'operator:bench', kind: 'operator' },
      ...options,
    });
    this.endpoints.push(endpoint);
    return endpoint;
  }

  async stopBySomeoneElse() {
    const frame = {
      jsonrpc: '2.0',
      id: 1,
      method: 'mhs.safety.estop',
      params: { device_id: MACHINE, reason: 'smoke' },
    };
    await this.endpoints
      .at(-1)
      .connect(() => undefined)
      .send(JSON.stringify(frame));
  }
}
