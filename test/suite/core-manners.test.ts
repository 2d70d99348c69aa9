import { expect, it } from 'vitest';
import { runOnly } from '../support/interpreter.js';
import { editing, relayed } from './rig.js';

const STOP = 'cap.motion.stop.v1';
const bindingOf = (manifest, id) => manifest.capabilities.find(({ capability_id }) => capability_id === id);

function queueing(manifest) {
  for (const id of ['cap.actuation.pump.v1', 'cap.actuation.gpio.v1']) {
    const binding = bindingOf(manifest, id);
    if (!binding) continue;
    binding.constraints = { ...binding.constraints, concurrency: 'serialized' };
    delete binding.exclusive;
  }
  return manifest;
}

/** Counts a session's operations before any other check. */
function oneAtATime() {
  let running = false;
  return async (request, forward) => {
    if (request.method === 'mhs.safety.estop') running = false;
    if (request.method === 'mhs.command' && running && request.params.capability_id !== STOP) {
      const error = { code: -32021, message: 'one at a time', data: { mhs_code: 'MHS.LIMIT.OPERATION_LIMIT' } };
      return { jsonrpc: '2.0', id: request.id, error };
    }
    const response = await forward(request);
    if (request.method === 'mhs.command' && ['running', 'unknown'].includes(response.result?.status)) running = true;
    return response;
  };
}

it.each([
  ['CORE-061', {}],
  ['CORE-072', { patchManifest: queueing }],
])('%s skips where a session may run only one operation', async (id, options) => {
  const entry = await runOnly(id, relayed('bench', oneAtATime(), { ...options, limits: { max_open_operations: 1 } }));
  expect([entry.status, entry.detail]).toEqual(['skip', expect.stringContaining('two operations')]);
});

it('CORE-072 skips where an interlock refuses the second command while the first runs', async () => {
  const interlocked = editing('mhs.command', (receipt) => {
    if (receipt.error?.mhs_code === 'MHS.SAFETY.ESTOP_ENGAGED') receipt.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN';
  });
  const entry = await runOnly('CORE-072', relayed('bench', interlocked, { patchManifest: queueing }));
  expect([entry.status, entry.detail]).toEqual(['skip', expect.stringContaining('lets a second command wait')]);
});

it('CORE-071 skips where a command is accepted before the driver has it', async () => {
  const early = editing('mhs.command', (receipt) => {
    if (receipt.error?.mhs_code !== 'MHS.DEVICE.BUSY') return;
    delete receipt.error;
    receipt.status = 'accepted';
  });
  const entry = await runOnly('CORE-071', relayed('conveyor', early));
  expect(entry.status, entry.detail).toBe('skip');
});

it('TCORE-114 is not passed by the re-enable of its own cleanup', async () => {
  const unchecked = editing('mhs.devices.list', ({ devices }) => {
    for (const device of devices) {
      if (!device.safety.estop.reenable) device.safety.estop.latching = false;
      device.capabilities = device.capabilities.filter(({ capability_id }) => capability_id !== STOP);
      const park = { capability_id: 'x-cap.acme.park.v1', resource: device.resources[0].resource_id };
      device.capabilities.push({ ...park, verb: 'invoke', input_schema: { type: 'object' } });
      device.safety.safe_state.achieved_by = [park.capability_id];
    }
  });
  const entry = await runOnly('TCORE-114', relayed('bench', unchecked));
  expect([entry.status, entry.detail]).toEqual(['skip', expect.stringContaining('can be broken')]);
});
