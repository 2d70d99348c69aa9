import { ulid } from 'ulid';
import { expect, test, vi } from 'vitest';
import { Busy, DriverFailed, OutcomeUnknown } from '../../../reference/index.js';
import { inputDigest } from '../../../schemas/digest.js';
import { codeOf, connect, HOLD, MOVE, POUR, reasonOf, rig, STOP } from './rig.js';

test('the revision advances only when the state changes', async () => {
  const { command, call } = await rig();
  const first = await command(MOVE, { to: 4 });
  expect(first).toMatchObject({ status: 'completed', input_digest: inputDigest(MOVE, 'main', { to: 4 }) });
  expect([first, await command(MOVE, { to: 4 })].map((receipt) => receipt.state_revision_after)).toEqual([1, 1]);
  expect((await call('resource.read', { resource_id: 'main' })).state_hash).toBe(first.state_hash_after);
});

test.each([
  ['x-cap.rig.none.v1', {}, {}, 'CAPABILITY.UNKNOWN'],
  [MOVE, { to: 1 }, { resource: 'Other' }, 'CAPABILITY.NOT_BOUND'],
  [MOVE, 3, {}, 'CAPABILITY.INPUT_INVALID'],
  [MOVE, { to: 11, extra: 1 }, {}, 'CAPABILITY.INPUT_INVALID'],
  [MOVE, { to: 11 }, { expected_revision: 9 }, 'SAFETY.ENVELOPE_VIOLATION'],
  [MOVE, { via: [1, 4] }, {}, 'SAFETY.ENVELOPE_VIOLATION'],
  [POUR, { ml: 99 }, {}, 'SAFETY.PERMIT_INVALID'],
  [MOVE, { to: 1 }, { expected_revision: 9 }, 'CONFLICT.REVISION'],
])('%s with %j and %j is rejected before the driver', async (id, input, more, code) => {
  const { command, world } = await rig();
  expect(await command(id, input, more)).toMatchObject({ status: 'rejected', error: { mhs_code: `MHS.${code}` } });
  expect(world.calls).toEqual([]);
});

test('a default is held to its limit, and an operator fills a deferred one', async () => {
  const edit = ({ capabilities: [move] }) => {
    move.input_schema.properties.to.default = 9;
    move.limits.to = 'operator_required';
  };
  expect(codeOf(await (await rig({ edit })).command(MOVE, {}))).toBe('MHS.SAFETY.LIMITS_UNSET');
  const siteLimits = { devices: { 'mhs://localhost:7400/rig': { [MOVE]: { to: { max: 5 } } } } };
  const { error } = await (await rig({ edit, siteLimits })).command(MOVE, {});
  expect(error.details).toMatchObject({ path: 'to', kind: 'max', bound: 5, value: 9, source: 'overlay' });
});

test('one command_id runs once, also when sent twice at once or from another session', async () => {
  const { command, world, endpoint } = await rig();
  const same = { command_id: ulid() };
  await Promise.all([command(MOVE, { to: 1 }, same), command(MOVE, { to: 1 }, same)]);
  const other = await connect(endpoint);
  expect(await other.command(MOVE, { to: 1 }, same)).toMatchObject({ status: 'completed', replayed: true });
  expect(codeOf(await command(MOVE, { to: 2 }, same))).toBe('MHS.CONFLICT.COMMAND_ID_REUSE');
  expect(world.calls).toEqual([MOVE]);
});

test('of two commands that expect one revision, one runs', async () => {
  const { command } = await rig();
  const receipts = await Promise.all([1, 2].map((to) => command(MOVE, { to }, { expected_revision: 0 })));
  expect(receipts.map(codeOf)).toEqual([undefined, 'MHS.CONFLICT.REVISION']);
});

test('a permit serves one input, once, in its session, and survives a refusal', async () => {
  const { command, permit, endpoint } = await rig();
  const { permit_id } = await permit(POUR, { ml: 1 });
  expect(reasonOf(await command(POUR, { ml: 2 }, { permit_id }))).toBe('input_mismatch');
  expect(reasonOf(await (await connect(endpoint)).command(POUR, { ml: 1 }, { permit_id }))).toBe('permit_unknown');
  await command(POUR, { ml: 1 }, { permit_id, expected_revision: 7 });
  const receipts = await Promise.all([1, 2].map(() => command(POUR, { ml: 1 }, { permit_id })));
  expect(receipts.map(({ status }) => status).sort()).toEqual(['completed', 'rejected']);
  expect(codeOf(await permit(POUR, { ml: 1 }, { approvals: ['me'] }))).toBe('MHS.SAFETY.APPROVAL_REQUIRED');
});

test('a permit expires', async () => {
  const { command, permit } = await rig();
  const { permit_id, expires_at } = await permit(POUR, { ml: 1 }, { ttl_s: 0.01 });
  await vi.waitUntil(() => Date.now() >= Date.parse(expires_at));
  expect(reasonOf(await command(POUR, { ml: 1 }, { permit_id }))).toBe('permit_expired');
});

test('a budget is shared between sessions and never refunded', async () => {
  const first = await rig();
  const pour = async ({ command, permit }, ml) =>
    command(POUR, { ml }, { permit_id: (await permit(POUR, { ml })).permit_id });
  expect((await pour(first, -6)).status).toBe('completed');
  const { error } = await pour(await connect(first.endpoint), 6);
  expect(error).toMatchObject({ mhs_code: 'MHS.SAFETY.CUMULATIVE_LIMIT', details: { used: 6, limit: 10 } });
});

test.each([
  [new Busy(), 'rejected', 'MHS.DEVICE.BUSY'],
  [new OutcomeUnknown(), 'unknown', 'MHS.OUTCOME.UNKNOWN'],
  [new DriverFailed('E42', 'jammed'), 'failed', 'MHS.DEVICE.FAILED'],
  [new TypeError('secret'), 'failed', 'MHS.ADAPTER.SHIM_FAILED'],
])('a driver that throws %s gives a %s receipt', async (thrown, status, mhs_code) => {
  const { command, bridge } = await rig();
  bridge.call = () => Promise.reject(thrown);
  const receipt = await command(MOVE, { to: 1 });
  expect(receipt).toMatchObject({ status, error: { mhs_code } });
  expect(JSON.stringify(receipt)).not.toContain('secret');
});

test('an output that breaks its class fails', async () => {
  const { command, bridge } = await rig();
  bridge.call = () => ({ stopped: 'yes' });
  expect(codeOf(await command(STOP, {}))).toBe('MHS.CAPABILITY.OUTPUT_INVALID');
});

test('a passed deadline answers unknown, and the final receipt reconciles it', async () => {
  const edit = ({ capabilities }) => Object.assign(capabilities[2].constraints, { long_running: false });
  const { hold, outcome, world } = await rig({ edit });
  const interim = await hold();
  expect(interim).toMatchObject({ status: 'unknown', error: { mhs_code: 'MHS.OUTCOME.TIMEOUT', retryable: false } });
  world.finish();
  expect((await outcome(interim, 'completed'))['x-vendor'].reconciles.receipt_id).toBe(interim.receipt_id);
});

test('a cancellation is reported only once the driver has stopped', async () => {
  const { hold, call, endpoint } = await rig();
  const { operation_id } = await hold();
  const stranger = await connect(endpoint, { principal: { id: 'stranger', kind: 'agent' } });
  expect(codeOf(await stranger.call('operations.cancel', { operation_id }))).toBe('MHS.OPERATION.UNKNOWN');
  const cancelled = await call('operations.cancel', { operation_id });
  expect(cancelled).toMatchObject({ status: 'cancelled', cancellation: { safe_state_achieved: true } });
  const stubborn = await hold({ stubborn: true });
  const pending = await call('operations.cancel', { operation_id: stubborn.operation_id, deadline_ms: 5 });
  expect(pending).toMatchObject({ status: 'running', cancellation: { safe_state_achieved: false } });
});

test('max_duration_ms ends an operation', async () => {
  const edit = ({ capabilities }) => Object.assign(capabilities[2].constraints, { max_duration_ms: 5 });
  const { command } = await rig({ edit });
  expect((await command(HOLD, {})).cancellation.reason).toBe('max_duration_ms exceeded');
  expect(reasonOf(await command(HOLD, { stubborn: true }))).toBe('max_duration_exceeded');
});

test('a write is held to the state schema and the limits', async () => {
  const { call } = await rig();
  const write = (patch) => call('resource.write', { resource_id: 'main', patch, command_id: ulid() });
  expect((await write({ gain: 2 })).output).toEqual({ applied: { gain: 2 }, revision: 1 });
  expect(codeOf(await write({ gain: 6 }))).toBe('MHS.SAFETY.ENVELOPE_VIOLATION');
  expect(codeOf(await write({ position: 1 }))).toBe('MHS.RESOURCE.NOT_WRITABLE');
  expect(codeOf(await write({ colour: 1 }))).toBe('MHS.RESOURCE.FIELD_UNKNOWN');
});

test('a restore is verified', async () => {
  const { call, command, world, bridge } = await rig();
  const snapshot = await call('snapshot');
  const restore = (changes) => call('restore', { snapshot: { ...snapshot, ...changes }, command_id: ulid() });
  await command(MOVE, { to: 3 });
  expect(codeOf(await restore({ instance_id: ulid() }))).toBe('MHS.CONFLICT.SNAPSHOT_MISMATCH');
  expect(codeOf(await restore({ state: { main: { position: 9, gain: 1 } } }))).toBe('MHS.CONFLICT.STATE_HASH');
  expect(await restore()).toMatchObject({ state_revision_after: 2, state_hash_after: snapshot.state_hash });
  expect(world.state.position).toBe(0);
  await command(MOVE, { to: 3 });
  bridge.restore = () => {};
  expect(await restore()).toMatchObject({ status: 'failed', state_revision_after: 3 });
});

test('a replay device serves its recording and refuses every mutation', async () => {
  const frames = [0, 1].map((revision) => ({ revision, state: { main: { position: revision + 7 } }, state_hash: '' }));
  const evidence = await (await rig()).call('evidence.export');
  const { call, command, events } = await rig({
    edit: (manifest) => Object.assign(manifest, { mode: 'replay' }),
    recordings: { 'mhs://localhost:7400/rig': { frames, evidence } },
  });
  const read = (revision) => call('resource.read', { resource_id: 'main', filter: { revision } });
  expect(await read(0)).toMatchObject({ revision: 0, state: { position: 7 } });
  expect(codeOf(await read(5))).toBe('MHS.RESOURCE.UNKNOWN');
  expect(codeOf(await command(MOVE, { to: 1 }))).toBe('MHS.MODE.READ_ONLY');
  expect(await call('evidence.export')).toEqual(evidence);
  await call('subscribe', { streams: [{ stream: 'state' }] });
  await expect.poll(() => events.map((event) => event.revision ?? event.type)).toEqual([0, 1, 'replay_end']);
});
