import { expect, test } from 'vitest';
import { inputDigest } from '../../../schemas/digest.js';
import { codeOf, DEVICE, MOVE, POUR, rig } from './rig.js';

// What the client of the Python SDK sends when its caller leaves the defaults.

test('a session that names no mode and no device covers every device', async () => {
  const { session } = await rig({ opening: { mode: undefined, device_ids: [] } });
  expect([session.mode, session.granted[0].device_id]).toEqual(['simulated', DEVICE]);
});

test('a restore needs no command id', async () => {
  const { call } = await rig();
  expect((await call('restore', { snapshot: await call('snapshot') })).status).toBe('completed');
});

test('streams may be bare names, control among them', async () => {
  const { call, command, events } = await rig();
  await call('subscribe', { streams: ['state', 'control'], device_id: DEVICE });
  await command(MOVE, { to: 1 });
  await call('safety.estop', { reason: 'test' });
  await expect.poll(() => [...new Set(events.map(({ stream }) => stream))]).toEqual(['state', 'control']);
  expect(codeOf(await call('subscribe', { streams: ['safety'] }))).toBe('MHS.PROTOCOL.INVALID_PARAMS');
});

test("a receipt has the hash that the commanded resource's next read gives", async () => {
  const edit = ({ resources }) => resources.push({ ...resources[0], resource_id: 'spare' });
  const { call, command } = await rig({ edit });
  const receipt = await command(MOVE, { to: 1 });
  expect(receipt.state_hash_after).toBe((await call('resource.read', { resource_id: 'main' })).state_hash);
  expect(receipt['x-vendor'].device_state_hash).toBe((await call('snapshot')).state_hash);
});

test.each([
  ['a simulator', {}, undefined],
  ['a simulator whose operator verifies approvals', { approvalVerifier: () => true }, 'MHS.SAFETY.APPROVAL_REQUIRED'],
  [
    'hardware',
    { edit: (manifest) => delete Object.assign(manifest, { mode: 'hardware' }).fidelity },
    'MHS.SAFETY.APPROVAL_REQUIRED',
  ],
])('a permit without approvals, on %s', async (_, options, code) => {
  const { call } = await rig(options);
  const asked = { capability_id: POUR, input_digest: inputDigest(POUR, 'main', { ml: 1 }), approvals: [] };
  expect(codeOf(await call('safety.permit', asked))).toBe(code);
});
