import { expect, it } from 'vitest';
import { Loopback } from '../../interpreter/endpoint/transports/loopback.js';
import { referenceSubject } from '../../reference/subjects.js';
import { behind, runOnly } from '../support/interpreter.js';

/** A stdio endpoint that serves one request after another, but for the `urgent` methods. */
function inOrder(urgent) {
  let lane = Promise.resolve();
  const endpoint = behind(referenceSubject('conveyor', { testProfile: true }), (request, forward) => {
    if (urgent.includes(request.method)) return forward(request);
    lane = lane.then(() => forward(request));
    return lane;
  });
  const transport = Object.assign(new Loopback(endpoint), { kind: 'stdio' });
  return { fresh: false, open: async () => ({ transport, close: () => endpoint.close() }) };
}

it.each([
  ['pass', ['mhs.safety.estop', 'mhs.operations.cancel']],
  ['fail', []],
])("the gate's own reading keeps no e-stop waiting: CORE-079 gives %s where %j overtake", async (verdict, urgent) => {
  expect((await runOnly('CORE-079', inOrder(urgent))).status).toBe(verdict);
});
