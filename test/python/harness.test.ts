import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { connect } from '../../interpreter/index.js';
import { runOnly, runTrials } from '../support/interpreter.js';
import { factoryNamed, HEAT, HEATER, STAND_IN } from './support.js';

beforeEach(() => {
  for (const [name, value] of Object.entries(STAND_IN)) vi.stubEnv(name, value);
});

const python = (name) => connect({ factory: factoryNamed(name) });

/** An endpoint and its harness, with no gate in between. */
async function opened(name, allowActuation = false) {
  const endpoints = await python(name).begin();
  onTestFinished(() => endpoints.end());
  const link = await endpoints.open(allowActuation);
  async function ask(method, params = {}, { transport } = link) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { device_id: HEATER, ...params } });
    return (await transport.exchange({ body, timeoutMs: 60_000 })).json.result;
  }
  const heat = (more) => ask('mhs.command', { capability_id: HEAT, input: { celsius: 30 }, ...more });
  const celsius = async () => (await ask('mhs.resource.read')).state.celsius;
  return { endpoints, link, harness: link.harness, ask, heat, celsius };
}

it('records each call under the running test, and asks the driver itself', async () => {
  const { harness, heat, ask } = await opened('sound');
  harness.test = 'TRY-001';
  await heat();
  await heat({ capability_id: 'cap.sensing.force_torque.v1' });
  await ask('mhs.safety.estop');
  const call = { test: 'TRY-001', device_id: HEATER, hardware: false };
  expect(harness.calls).toEqual([
    { ...call, method: 'call', capability_id: HEAT, effectful: true },
    { ...call, method: 'call', capability_id: 'cap.sensing.force_torque.v1', effectful: false },
    { ...call, method: 'estop', effectful: true },
  ]);
  expect(await harness.safetyStatus(HEATER)).toEqual({ safe_state: { achieved: false } });
});

it("does not make the base class's empty stop look like the driver's own", async () => {
  expect((await (await opened('sound')).ask('mhs.safety.status')).own_stop).toBe(false);
});

it('says where the driver raised', async () => {
  const { harness, heat } = await opened('typo');
  await heat();
  expect(harness.calls).toHaveLength(1);
  expect(harness.raised[0]).toEqual({
    error: "KeyError: 'celsisu'",
    file: expect.stringMatching(/drivers\.py$/),
    line: expect.any(Number),
  });
});

it('makes each endpoint anew in one process', async () => {
  const { endpoints, link, heat, ask } = await opened('sound');
  await heat();
  const { pid } = (await ask('mhs.resource.read')).state;
  await link.close();
  expect((await ask('mhs.resource.read', {}, await endpoints.open(false))).state).toEqual({ celsius: 20, pid });
});

it('gives a state folder only to a factory that names it', async () => {
  const { endpoints, link, ask } = await opened('keeping');
  expect([endpoints.state, (await opened('sound')).endpoints.state]).toEqual(['takes', 'own']);
  expect((await ask('mhs.resource.read')).state.state_dir).toBe(null);
  await link.close();
  expect((await ask('mhs.resource.read', {}, await endpoints.open(false, {}, '/lent'))).state.state_dir).toBe('/lent');
});

it('passes on notifications', async () => {
  const { link, ask } = await opened('sound');
  const heard = new Promise((resolve) => void link.transport.listen({}, resolve));
  await ask('mhs.subscribe');
  expect((await heard).message.params).toEqual({ seq: 1 });
});

describe('a fault', () => {
  it.each([
    ['raise', 'failed', 20],
    ['busy', 'rejected', 20],
    ['drop_response', 'unknown', 30],
  ])('%s gives %s, and leaves %i', async (fault, status, left) => {
    const { harness, heat, celsius } = await opened('sound');
    const lift = await harness.inject({ fault, device_id: HEATER });
    expect([(await heat()).status, await celsius(), harness.calls[0].faulted]).toEqual([status, left, fault]);
    expect(await lift()).toBe(true);
    expect((await heat()).status).toBe('completed');
  });

  it.each([
    ['lifted', 'completed', 30],
    ['cancelled', 'cancelled', 20],
  ])('delay is on record while it holds, and ends when %s', async (how, status, left) => {
    const { harness, heat, ask, celsius } = await opened('sound');
    const lift = await harness.inject({ fault: 'delay', device_id: HEATER, capability_id: HEAT, ms: 600_000 });
    const held = heat();
    await vi.waitUntil(() => harness.calls[0]?.faulted === 'delay', { timeout: 30_000 });
    expect(await celsius()).toBe(20);
    await (how === 'lifted' ? lift() : ask('mhs.operations.cancel'));
    expect([(await held).status, await celsius()]).toEqual([status, left]);
  });

  it.each([
    ['stop_raise', 'mhs.safety.estop', 'MHS.ADAPTER.SHIM_FAILED'],
    ['reset_raise', 'mhs.safety.reset', 'MHS.ADAPTER.SHIM_FAILED'],
    ['reset_refuse', 'mhs.safety.reset', 'MHS.DEVICE.FAILED'],
  ])('%s meets %s, and no command', async (fault, method, code) => {
    const { harness, heat, ask } = await opened('sound');
    await harness.inject({ fault, device_id: HEATER });
    expect([(await heat()).status, (await ask(method)).error.mhs_code]).toEqual(['completed', code]);
  });

  it.each([
    ['deaf_delay', 'mhs.command'],
    ['stop_delay', 'mhs.safety.estop'],
    ['reset_delay', 'mhs.safety.reset'],
  ])('%s holds %s through a cancel', async (fault, method) => {
    const { harness, ask } = await opened('sound');
    const lift = await harness.inject({ fault, device_id: HEATER, ms: 600_000 });
    const held = ask(method, { capability_id: HEAT, input: {} });
    await vi.waitUntil(() => harness.calls[0]?.faulted === fault, { timeout: 30_000 });
    await ask('mhs.operations.cancel');
    expect(await Promise.race([held, ask('mhs.resource.read')])).toHaveProperty('state');
    expect([await lift(), (await held).status]).toEqual([true, 'completed']);
  });

  it('makes the driver report itself unsafe', async () => {
    const { harness, link } = await opened('sound');
    const lift = await harness.inject({ fault: 'stop_unsafe', device_id: HEATER });
    expect(await harness.safetyStatus(HEATER)).toEqual({ safe_state: { achieved: false } });
    await link.close();
    expect(await lift()).toBe(true);
  });

  it('forces and delays the reading of interlocks', async () => {
    const { harness, ask } = await opened('sound');
    const lifts = [
      await harness.inject({ fault: 'interlock_open', device_id: HEATER, interlock: 'lid' }),
      await harness.inject({ fault: 'interlock_unknown', device_id: HEATER, interlock: 'door' }),
      await harness.inject({ fault: 'interlock_delay', device_id: HEATER, ms: 1 }),
      await harness.inject({ fault: 'raise', device_id: HEATER }),
    ];
    expect((await ask('mhs.safety.status')).interlocks).toEqual([
      { id: 'lid', state: 'open' },
      { id: 'door', state: 'unknown' },
    ]);
    expect(await Promise.all(lifts.map((lift) => lift()))).toEqual([true, true, true, false]);
    expect((await ask('mhs.safety.status')).interlocks).toEqual([{ id: 'lid', state: 'closed' }]);
  });
});

describe('hardware', () => {
  it.each([
    ['hardware', HEATER],
    ['shared', 'mhs://localhost/twin'],
  ])('is blocked before the driver: %s', async (name, device_id) => {
    const { harness, heat, celsius } = await opened(name);
    expect(harness.blocks(device_id)).toBe(false);
    await celsius();
    expect(harness.blocks(device_id)).toBe(true);
    expect((await heat({ device_id })).error.mhs_code).toBe('MHS.AUTH.HARDWARE_DISABLED');
    expect(await celsius()).toBe(20);
    expect(harness.calls).toMatchObject([{ device_id, hardware: true, faulted: 'blocked' }]);
  });

  it('is never kept from stopping, even with actuation allowed', async () => {
    const { harness, heat } = await opened('shared', true);
    const [device_id, capability_id] = ['mhs://localhost/twin', 'x-cap.trial.off.v1'];
    for (const fault of ['stop_delay', 'stop_raise', 'stop_unsafe', 'reset_delay', 'deaf_delay']) {
      await expect(harness.inject({ fault, device_id, ms: 1 })).rejects.toThrow('from stopping');
    }
    await expect(harness.inject({ fault: 'raise', device_id, capability_id })).rejects.toThrow('from stopping');
    await harness.inject({ fault: 'raise', device_id: HEATER });
    expect([(await heat()).status, (await heat({ capability_id })).status]).toEqual(['failed', 'completed']);
  });

  it('moves once actuation is allowed', async () => {
    const { harness, heat, celsius } = await opened('hardware', true);
    await heat();
    expect([await celsius(), harness.blocks(HEATER)]).toEqual([30, false]);
  });

  it.each(['slotted', 'silent'])('behind a %s bridge is sent nothing, and CON-031 does not pass', async (name) => {
    const { harness, celsius } = await opened(name);
    await celsius();
    expect(harness.blocks(HEATER)).toBe(false);
    expect(harness.uninstrumented).toContainEqual({ device_id: HEATER, method: 'call' });
    await expect(harness.inject({ fault: 'raise', device_id: HEATER })).rejects.toThrow('cannot inject raise');
    expect((await runOnly('SAFE-014', python(name))).status).toBe('skip');
    expect((await runOnly('CON-031', python(name))).status).toBe('skip');
  });
});

it('leaves a frame that is no JSON unjudged, and keeps its own methods from a spec', async () => {
  const { verdicts, outcomes } = await runTrials(
    [
      ['estop', [{ frame: { text: '{' } }]],
      ['actuation', [{ call: "$value('harness.close')" }, { read: '$primary' }]],
    ],
    python('sound'),
  );
  expect(verdicts).toEqual(['skip', 'pass']);
  expect(outcomes[0].skips[0].remedy).toBe('test the endpoint over stdio or HTTP');
});
