import { inProcess } from '../../interpreter/run/source.js';
import { createEndpoint } from '../../reference/index.js';
import { referenceSubject } from '../../reference/subjects.js';
import { Machine, machineManifest } from '../gate/machine.js';
import { behind } from '../support/interpreter.js';

export const FIDELITY = {
  engine: 'fake',
  fidelity_level: 'F0',
  determinism: { kind: 'none' },
  gaps: ['no heat flows'],
};
export const NO_INPUT = { type: 'object', properties: {}, additionalProperties: false };

/** The heater of the gate's tests, as a simulator; `change` edits its manifest. */
export function simulator(change = (_manifest) => undefined) {
  const manifest = machineManifest({ mode: 'simulated', fidelity: FIDELITY });
  manifest.safety.interlocks[0].source = 'simulated';
  change(manifest);
  return new Machine(manifest);
}

export function fresh(machine, bridgeChanges = {}) {
  return inProcess(() => {
    machine.latched = false;
    return machine.endpoint({ bridge: { ...machine.bridge(), ...bridgeChanges } });
  });
}

export function relayed(name, relay, options = {}) {
  return inProcess(() => behind(referenceSubject(name, options), relay));
}

/** A relay that edits the result of one method in place. */
export function editing(method, edit) {
  return async (request, forward) => {
    const response = await forward(request);
    if (request.method === method && response.result) edit(response.result, request);
    return response;
  };
}

export function endpointOf(...devices) {
  return inProcess(() => createEndpoint({ devices: devices.map((device) => device()) }));
}
