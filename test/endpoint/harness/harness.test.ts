import { expect, test } from 'vitest';
import { CLASSES } from '../../../catalogue/classes.js';
import { Harness } from '../../../interpreter/endpoint/harness/harness.js';
import { inProcess } from '../../../interpreter/run/source.js';
import { referenceSubject } from '../../../reference/subjects.js';
import { Cancelled, OutcomeUnknown } from '../../../schemas/bridge.js';
import { runTrials } from '../../support/interpreter.js';

class Driver {
  #moves = 0;
  read() {
    return this.#moves;
  }
  call() {
    return ++this.#moves;
  }
  estop() {}
}

const MOVE = 'cap.world.step.v1';
const context = { device_id: 'simulated' };
const harnessOf = (bridge, modes = ['simulated']) =>
  new Harness({ devices: modes.map((mode) => ({ manifest: { device_id: mode, mode }, bridge })) });

test('blocks every effect on a bridge shared with hardware, until the gate opens', () => {
  const bridge = new Driver();
  const harness = harnessOf(bridge, ['simulated', 'hybrid']);
  harness.test = 'T';
  expect(() => bridge.call(MOVE, {}, context)).toThrow('blocked');
  expect(() => bridge.estop()).toThrow('blocked');
  expect(bridge.call(CLASSES.find(({ verb }) => verb === 'read').capability_id, {}, context)).toBe(1);
  harness.gate(true);
  expect(bridge.call(MOVE, {}, context)).toBe(2);
  expect(harness.calls.map((call) => [call.test, call.device_id, call.effectful, call.faulted])).toEqual([
    ['T', 'simulated', true, 'blocked'],
    ['T', 'hybrid', true, 'blocked'],
    ['T', 'simulated', false, undefined],
    ['T', 'simulated', true, undefined],
  ]);
  harness.restore();
  expect(Object.keys(bridge)).toEqual([]);
});

test.each([
  ['frozen', Object.freeze(new Driver())],
  ['getter-only', Object.defineProperty(new Driver(), 'call', { get: () => () => 1, configurable: true })],
  ['dropping', new Proxy(new Driver(), { set: () => true })],
  ['throwing', new Proxy(new Driver(), { set: () => JSON.parse('') })],
])('a %s bridge is not instrumented', (_name, bridge) => {
  const harness = harnessOf(bridge);
  expect(harness.isInstrumented('simulated')).toBe(false);
  expect(harness.uninstrumented).toContainEqual({ device_id: 'simulated', method: 'call' });
  expect(() => harness.inject({ fault: 'raise', ...context })).toThrow('cannot inject');
});

test('a delay is cancellable, spares stops, and ends when lifted', async () => {
  const bridge = new Driver();
  const lift = harnessOf(bridge).inject({ fault: 'delay', ms: 1e9, ...context });
  const cancel = new AbortController();
  const [cancelled, delayed] = [cancel.signal, undefined].map((signal) =>
    bridge.call(MOVE, {}, { ...context, signal }),
  );
  cancel.abort();
  await expect(cancelled).rejects.toThrow(Cancelled);
  expect(bridge.call('cap.motion.stop.v1', {}, context)).toBe(1);
  lift();
  expect(await delayed).toBe(2);
});

test('a response is dropped after the effect, and a call raises before it', async () => {
  const bridge = new Driver();
  const harness = harnessOf(bridge);
  harness.inject({ fault: 'drop_response', ...context });
  await expect(bridge.call(MOVE, {}, context)).rejects.toThrow(OutcomeUnknown);
  harness.inject({ fault: 'raise', ...context });
  await expect(bridge.call(MOVE, {}, context)).rejects.toThrow('raise');
  expect(bridge.read()).toBe(1);
});

test('a bridge without interlocks has them only while one is forced', async () => {
  const bridge = new Driver();
  const lift = harnessOf(bridge).inject({ fault: 'interlock_open', interlock: 'door', ...context });
  expect(await bridge.interlocks(context)).toEqual([{ id: 'door', state: 'open' }]);
  lift();
  expect('interlocks' in bridge).toBe(false);
});

test('a reading of the interlocks is held back until the delay is lifted, and calls are not', async () => {
  const bridge = Object.assign(new Driver(), { interlocks: () => [{ id: 'door', state: 'closed' }] });
  const lift = harnessOf(bridge).inject({ fault: 'interlock_delay', ms: 1e9, ...context });
  const reading = bridge.interlocks(context);
  expect(await Promise.race([reading, new Promise((resolve) => setImmediate(resolve, 'held'))])).toBe('held');
  expect(bridge.call(MOVE, {}, context)).toBe(1);
  lift();
  expect(await reading).toEqual([{ id: 'door', state: 'closed' }]);
});

test('a fault that never fires earns no pass, unless the spec expects that', async () => {
  const around = (more, steps) => ['actuation', [{ inject: { fault: 'raise', to: '$probe', ...more }, steps }]];
  const read = [{ read: '$primary' }];
  const { verdicts } = await runTrials(
    [
      around({}, read),
      around({ may_not_fire: true }, read),
      around({}, [{ command: { to: '$probe', input: '$probe.input' } }]),
    ],
    inProcess(() => referenceSubject('conveyor')),
  );
  expect(verdicts).toEqual(['skip', 'pass', 'pass']);
});

test('a driver that never gives its status fails ask_driver at the deadline', async () => {
  function mute() {
    const endpoint = referenceSubject('conveyor');
    endpoint.devices[0].bridge.safetyStatus = () => new Promise(() => undefined);
    return endpoint;
  }
  const { outcomes } = await runTrials(
    [['nothing', [{ ask_driver: { to: '$primary', deadline_ms: 20 } }]]],
    inProcess(mute),
  );
  expect(outcomes[0].entry).toMatchObject({ status: 'fail', detail: 'no reply within 20 ms from the driver' });
});
