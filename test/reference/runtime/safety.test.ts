import { expect, test } from 'vitest';
import { createEndpoint } from '../../../reference/index.js';
import { codeOf, connect, DEVICE, HOLD, MOVE, POUR, reasonOf, rig, rigDevice, STOP } from './rig.js';

const asHardware = (manifest) => Object.assign(manifest, { mode: 'hardware', fidelity: undefined });

test('the e-stop latches, cancels and revokes; only a reset releases it', async () => {
  const { call, command, hold, outcome, permit, world } = await rig();
  const { permit_id } = await permit(POUR, { ml: 1 });
  const running = await hold();
  expect((await call('safety.estop', { reason: 'smoke' })).output.cancelled_operations).toEqual([running.operation_id]);
  expect((await outcome(running, 'cancelled')).cancellation.reason).toBe('emergency stop: smoke');
  expect(world.calls).toEqual([HOLD, 'estop', STOP]);
  expect(codeOf(await command(MOVE, { to: 'x' }))).toBe('MHS.SAFETY.ESTOP_ENGAGED');
  expect((await command(STOP, {})).status).toBe('completed');
  world.door = 'open';
  expect(reasonOf(await call('safety.reset'))).toBe('interlock_open');
  world.door = 'closed';
  expect((await call('safety.reset')).output).toMatchObject({ latched: false, resumed: false });
  expect(reasonOf(await call('safety.reset'))).toBe('not_latched');
  expect(reasonOf(await command(POUR, { ml: 1 }, { permit_id }))).toBe('permit_revoked');
});

test.each([
  '{"jsonrpc":"2.0","method":"mhs.safety.estop"}',
  '{"id":{},"method":"mhs.safety.estop","params":7}',
  '{"id":1,"method":"mhs.safety.estop","params":{"device_id":"mhs://localhost/none"}}',
  '{"jsonrpc":"2.0","id":1,"method":"mhs.safety.estop","params":{"deadline_ms":NaN,"reason":"\\ud800"}}',
  '[{"jsonrpc":"2.0","id":1,"method":"mhs.command","params":{"capability_id":"cap.motion.estop.v1"}}]',
])('%s stops every device, without a hello', async (frame) => {
  const other = rigDevice(undefined, `${DEVICE}-2`);
  const { endpoint, call } = await rig({ others: [other] });
  await endpoint.connect(() => {}).send(frame);
  for (const device_id of [DEVICE, `${DEVICE}-2`]) {
    expect((await call('safety.status', { device_id })).estop.engaged).toBe(true);
  }
});

test('a command that a stop overtakes during its checks does not run', async () => {
  const { call, command, bridge, world } = await rig();
  bridge.interlocks = async () => {
    await call('safety.estop');
    return [{ id: 'door', state: 'closed' }];
  };
  expect(codeOf(await command(MOVE, { to: 1 }))).toBe('MHS.SAFETY.ESTOP_ENGAGED');
  expect(world.calls).not.toContain(MOVE);
  bridge.interlocks = () => [];
});

test('a failed stop stays latched and is retried until it is confirmed', async () => {
  const { call, bridge } = await rig();
  bridge.estop = () => Promise.reject(new Error('no line'));
  const failed = await call('safety.estop');
  expect([failed.status, reasonOf(failed), failed.output.latched]).toEqual(['failed', 'native_failed', true]);
  bridge.estop = () => {};
  const last = async () => (await call('evidence.export')).receipts.at(-1).output.confirms;
  await expect.poll(last, { timeout: 4000 }).toBe(failed.receipt_id);
});

test('a device with a re-enable is stopped again after a command that was in flight', async () => {
  const { call, hold, world } = await rig({ edit: ({ safety }) => Object.assign(safety.estop, { reenable: MOVE }) });
  await hold({ stubborn: true });
  expect(reasonOf(await call('safety.estop', { deadline_ms: 5 }))).toBe('command_in_flight');
  expect(reasonOf(await call('safety.reset'))).toBe('operation_running');
  world.finish();
  await expect.poll(() => world.calls.filter((name) => name === 'estop')).toHaveLength(2);
  expect((await call('safety.reset')).output.reenable).toBe(MOVE);
});

test('a stop during a reset keeps the latch', async () => {
  const { call, bridge } = await rig();
  await call('safety.estop');
  bridge.reset = () => call('safety.estop');
  expect(await call('safety.reset')).toMatchObject({ status: 'failed', error: { details: { latched: true } } });
});

test('a terminal stop is never reset', async () => {
  const { call, world } = await rig({
    edit: ({ safety }) => Object.assign(safety.estop, { terminal: 'It blows a fuse.' }),
  });
  await call('safety.estop');
  expect(reasonOf(await call('safety.reset'))).toBe('terminal_estop');
  expect(world.calls).not.toContain('reset');
});

test('an unreadable interlock blocks, and one that opens stops the operation', async () => {
  const { command, hold, outcome, world } = await rig();
  const running = await hold();
  world.door = 'ajar';
  expect(codeOf(await outcome(running, 'failed'))).toBe('MHS.SAFETY.INTERLOCK_OPEN');
  expect(world.calls).toContain(STOP);
  expect((await command(MOVE, { to: 1 })).error.interlocks).toEqual([{ id: 'door', state: 'unknown' }]);
});

test('hardware moves only when armed, one operation at a time, and only an operator resets it', async () => {
  expect(reasonOf(await (await rig({ edit: asHardware })).command(MOVE, { to: 1 }))).toBe('not_armed');
  const opening = { principal: { id: 'me', kind: 'operator' } };
  const { call, command, hold, endpoint, session } = await rig({ edit: asHardware, armed: true, opening });
  expect(session.principal.kind).toBe('agent');
  await hold();
  expect(codeOf(await command(MOVE, { to: 1 }))).toBe('MHS.DEVICE.BUSY');
  await call('safety.estop');
  expect(reasonOf(await call('safety.reset'))).toBe('operator_required');
  const operator = await connect(endpoint, { caller: { id: 'me', kind: 'operator' } });
  expect((await operator.call('safety.reset')).status).toBe('completed');
  expect(codeOf(await call('session.heartbeat', { session_id: operator.session.session_id }))).toBe(
    'MHS.SESSION.UNKNOWN',
  );
});

test('the model does not drive what the hardware has authority over', async () => {
  const edit = (manifest) => Object.assign(manifest, { mode: 'hybrid', fidelity: { authority: { main: 'hardware' } } });
  const { command } = await rig({ edit, armed: true });
  expect((await command(MOVE, { to: 1 })).error.details.authority).toBe('hardware');
});

test.each([
  ['CORE-010', ({ capabilities }) => capabilities.push(capabilities[0])],
  ['CORE-043', ({ capabilities }) => Object.assign(capabilities[0].limits, { too: { max: 1 } })],
  ['CORE-086', ({ safety }) => Object.assign(safety.estop, { reenable: STOP })],
  ['CORE-087', ({ safety }) => Object.assign(safety.estop, { reenable: MOVE, terminal: 'Final.' })],
  ['FID-030', (manifest) => Object.assign(manifest, { mode: 'hybrid' })],
])('the endpoint does not start against %s', (rule, edit) => {
  expect(() => createEndpoint({ devices: [rigDevice(edit)] })).toThrow(rule);
});
