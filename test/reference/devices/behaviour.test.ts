import { ulid } from 'ulid';
import { describe, expect, test } from 'vitest';
import { referenceSubject } from '../../../reference/subjects.js';
import { UsageError } from '../../../schemas/input-file.js';
import { open, outcome } from './client.js';

const STEP = 'cap.world.step.v1';
const JOINTS = 'cap.motion.joint_position.v1';
const PUMP = 'cap.actuation.pump.v1';
const DOOR = 'x-cap.mhs-test.set_door.v1';
const pumping = { flow_rate: 50, volume: 500, direction: 'forward' };

describe('conveyor', () => {
  test('delivers a part for every 100 mm, to the chosen outlet', async () => {
    const { command, permitted, read } = await open('conveyor');
    await command('x-cap.mhs-reference.feed.v1', { count: 5 });
    await command('x-cap.mhs-reference.start.v1', { speed_mm_s: 100 });
    const receipt = await command(STEP, { ticks: 2500 });
    expect(receipt.progress.ticks).toBe(2500);
    expect(receipt.output.observation).toEqual({ ticks: 2500, simulated_duration_ms: 2500, parts_passed: 2 });
    await permitted('cap.actuation.valve.v1', 'diverter', { outlet: 'divert' });
    await command(STEP, { ticks: 500 });
    expect(await read('workcell')).toMatchObject({ parts_queued: 2, parts_delivered: 2, parts_diverted: 1 });
  });

  test('stays stopped after the door opened, until it is shut and the device reset', async () => {
    const { command, read, reset } = await open('conveyor', { testProfile: true });
    await command('x-cap.mhs-reference.start.v1', { speed_mm_s: 100 });
    await command(DOOR, { state: 'open' });
    expect((await read('belt')).speed_mm_s).toBe(0);
    expect(outcome(await command(STEP, { ticks: 1 }))).toBe('MHS.SAFETY.INTERLOCK_OPEN');
    expect(outcome(await reset())).toBe('MHS.SAFETY.RESET_REFUSED');
    await command(DOOR, { state: 'closed' });
    expect((await command(STEP, { ticks: 1 })).status).not.toBe('completed');
    expect(outcome(await reset())).toBe('completed');
    expect(outcome(await command(STEP, { ticks: 1 }))).toBe('completed');
  });

  test('loses one receipt, of a command that took effect', async () => {
    const { command, read } = await open('conveyor', { testProfile: true });
    await command('x-cap.mhs-test.fault_inject.v1', { fault: 'lost_receipt' });
    expect(outcome(await command(STEP, { ticks: 3 }))).toBe('MHS.OUTCOME.UNKNOWN');
    expect(outcome(await command(STEP, { ticks: 4 }))).toBe('completed');
    expect((await read('workcell')).tick).toBe(7);
  });

  test('restores its own snapshot and no other', async () => {
    const { command, read } = await open('conveyor');
    const { snapshot } = (await command('cap.world.snapshot.v1')).output;
    await command(STEP, { ticks: 9 });
    const foreign = await command('cap.world.restore.v1', { snapshot: { ...snapshot, belt: { position_mm: 0 } } });
    expect(foreign.status).toBe('failed');
    expect((await read('workcell')).tick).toBe(9);
    expect(outcome(await command('cap.world.restore.v1', { snapshot }))).toBe('completed');
    expect((await read('workcell')).tick).toBe(0);
  });
});

test('the pipette never runs out', async () => {
  const { command, read } = await open('lab');
  const well = { labware: 'plate', well: 'A1' };
  for (let count = 0; count < 30; count += 1)
    await command('cap.fluid.transfer.v1', { volume: 200, source: well, target: well });
  expect(await read('plate')).toEqual({ drawn_volume: 6000, added_volume: 6000 });
});

describe('arm', () => {
  async function landing(options, seed?) {
    const { command } = await open('arm', options);
    if (seed !== undefined) await command('cap.world.seed.v1', { seed });
    return (await command(JOINTS, { joint_positions: [1, -1] })).output.joint_positions;
  }

  test('is exact without noise, and follows its seed with it', async () => {
    expect(await landing({})).toEqual([1, -1]);
    const noisy = await landing({ noise: true, seed: 42 });
    expect(await landing({ noise: true }, 42)).toEqual(noisy);
    expect(await landing({ noise: true }, 43)).not.toEqual(noisy);
  });

  test('a noisy receipt names its seed', async () => {
    const { command } = await open('arm', { noise: true, seed: 5 });
    expect((await command(JOINTS, { joint_positions: [1, 1] })).seed).toBe(5);
  });

  test('reaches a point, or says that it cannot', async () => {
    const { command, read } = await open('arm');
    const pose = (x, y) => command('cap.motion.cartesian_pose.v1', { position: { x, y, z: 0 } });
    expect((await pose(250, 250)).output.reached).toBe(true);
    expect((await pose(450, 450)).output.reached).toBe(false);
    const [shoulder, elbow] = (await read('arm')).joint_positions;
    expect(shoulder).toBeCloseTo(0);
    expect(elbow).toBeCloseTo(Math.PI / 2);
  });
});

describe('bench', () => {
  test('a cancelled pump stands still and has moved nothing', async () => {
    const { endpoint } = await open('bench');
    const { bridge } = endpoint.devices[0];
    const abort = new AbortController();
    const run = bridge.call(PUMP, pumping, { resource: 'pump', signal: abort.signal, progress: () => abort.abort() });
    expect(bridge.read('pump').running).toBe(true);
    expect(bridge.safetyStatus().safe_state.achieved).toBe(false);
    await expect(run).rejects.toMatchObject({ status: 'cancelled' });
    expect(bridge.read('pump')).toEqual({ running: false, moved_volume: 0 });
  });

  test('a soak can outlast its maximum duration', async () => {
    const { command, read } = await open('bench');
    expect((await command('x-cap.mhs-run.soak.v1', { duration_ms: 2000 })).status).toMatch(/cancelled|unknown/);
    expect((await read('plunger')).soaks).toBe(0);
  });

  test.each(['dose', 'purge'])('the budget for %s lasts ten full strokes', async (verb) => {
    const { command } = await open('bench');
    const outcomes = [];
    for (let count = 0; count < 11; count += 1)
      outcomes.push(outcome(await command(`x-cap.mhs-run.${verb}.v1`, { volume: 100 })));
    expect(outcomes).toEqual([...Array(10).fill('completed'), 'MHS.SAFETY.CUMULATIVE_LIMIT']);
  });

  test('a restore does not close an interlock', async () => {
    const { ask, command } = await open('bench', { testProfile: true });
    const snapshot = await ask('snapshot');
    await command('x-cap.mhs-test.set_interlock.v1', { id: 'key_turned', state: 'open' });
    expect(outcome(await ask('restore', { snapshot, command_id: ulid() }))).toBe('completed');
    expect(outcome(await command(PUMP, pumping))).toBe('MHS.SAFETY.INTERLOCK_OPEN');
  });

  test('the stage moves after an e-stop only once it is enabled again', async () => {
    const { ask, command, reset } = await open('bench', {}, 1);
    const slide = async () => outcome(await command('x-cap.mhs-run.slide.v2', { position: 5 }));
    await ask('safety.estop', { reason: 'test' });
    await reset();
    expect(await slide()).toBe('MHS.DEVICE.PRECONDITION_UNMET');
    await command('x-cap.mhs-run.enable.v1');
    expect(await slide()).toBe('completed');
  });

  test('a reset echoes its seed, which only the tray insists on', async () => {
    expect((await (await open('bench')).command('cap.world.reset.v1')).output.seed).toBe(0);
    const { command } = await open('bench', {}, 2);
    expect(outcome(await command('cap.world.reset.v1'))).toBe('MHS.FIDELITY.SEED_REQUIRED');
    expect(await command('cap.world.reset.v1', { seed: 9 })).toMatchObject({ seed: 9, output: { seed: 9 } });
  });
});

test.each([
  ['robot', {}, 'choose conveyor, lab'],
  ['lab', { testProfile: true }, '--test-profile'],
  ['conveyor', { noise: true }, '--noise'],
  ['arm', { seed: 1 }, '--seed is for'],
  ['arm', { noise: true, seed: -1 }, 'whole number'],
  ['arm', { bundle: {} }, '--bundle is for'],
  ['replay', {}, 'needs --bundle'],
])('%s with %j is a usage error', (name, options, message) => {
  expect(() => referenceSubject(name, options)).toThrow(UsageError);
  expect(() => referenceSubject(name, options)).toThrow(message);
});
