import { ulid } from 'ulid';
import { expect, test } from 'vitest';
import { createEndpoint } from '../../../reference/index.js';
import { digest } from '../../../schemas/digest.js';
import { schemaErrors } from '../../../schemas/validate.js';
import { codeOf, connect, DEVICE, MOVE, rig, rigDevice } from './rig.js';

test.each([
  ['{', 'PARSE_ERROR'],
  ['\uFEFF{}', 'PARSE_ERROR'],
  ['{"jsonrpc":"2.0","id":1,"method":"mhs.hello","params":{"a":NaN}}', 'PARSE_ERROR'],
  ['{"jsonrpc":"2.0","id":1,"method":"mhs.hello","params":{"a":1e999}}', 'PARSE_ERROR'],
  [`${'['.repeat(50_000)}${']'.repeat(50_000)}`, 'PARSE_ERROR'],
  ['[]', 'INVALID_REQUEST'],
  ['7', 'INVALID_REQUEST'],
  ['{"id":1,"method":"mhs.hello"}', 'INVALID_REQUEST'],
  ['{"jsonrpc":"2.0","id":1.5,"method":"mhs.hello"}', 'INVALID_REQUEST'],
  ['{"jsonrpc":"2.0","id":1,"method":"mhs.hello","params":[]}', 'INVALID_PARAMS'],
  ['{"jsonrpc":"2.0","id":1,"method":"mhs.composition.run"}', 'METHOD_NOT_FOUND'],
  ['{"jsonrpc":"2.0","id":1,"method":"mhs.safety.status"}', 'DEADLINE_INVALID'],
  ['{"jsonrpc":"2.0","id":1,"method":"mhs.hello","params":{"protocol_versions":["2.0"]}}', 'VERSION_UNSUPPORTED'],
  [JSON.stringify(Array(65).fill({})), 'BATCH_TOO_LARGE'],
])('bad frame %# is refused', async (frame, code) => {
  const { raw } = await rig();
  expect((await raw(frame)).error.data).toMatchObject({ mhs_code: `MHS.PROTOCOL.${code}`, retryable: false });
});

test('each connection starts with hello', async () => {
  const { endpoint } = await rig();
  const reply = await endpoint.connect(() => {}).send('{"jsonrpc":"2.0","id":1,"method":"mhs.devices.list"}');
  expect(reply).toContain('MHS.PROTOCOL.INVALID_REQUEST');
});

test('a batch runs in order, and drops a command sent as a notification', async () => {
  const { raw, session, world } = await rig();
  const move = (to, id) => ({
    jsonrpc: '2.0',
    id,
    method: 'mhs.command',
    params: {
      session_id: session.session_id,
      capability_id: MOVE,
      input: { to },
      command_id: ulid(),
      deadline_ms: 9000,
    },
  });
  const replies = await raw(JSON.stringify([move(1, 'a'), move(2, 'b'), move(3)]));
  expect(replies.map(({ id, result }) => `${id}${result.state_revision_after}`)).toEqual(['a1', 'b2']);
  expect(world.state.position).toBe(2);
});

test('an advertised rate is enforced, but never on the e-stop', async () => {
  const endpoint = createEndpoint({ devices: [rigDevice()], limits: { max_rate_per_s: 0.001 } });
  const { call } = await connect(endpoint);
  expect(await call('devices.list')).toMatchObject({ mhs_code: 'MHS.LIMIT.RATE_EXCEEDED', retryable: true });
  expect((await call('safety.estop')).status).toBe('completed');
  await endpoint.close();
});

test('discovery answers meet their schemas', async () => {
  const { call, endpoint } = await rig();
  const { schema, digest: stated } = await call('schema.get', { ref: 'cap.motion.stop.v1' });
  expect(stated).toBe(digest(schema));
  expect(schemaErrors('capability', schema)).toEqual([]);
  expect(schemaErrors('manifest', await call('devices.get', { device_id: DEVICE }))).toEqual([]);
  expect(schemaErrors('descriptor', endpoint.descriptor('http://127.0.0.1:7400'))).toEqual([]);
  expect(schemaErrors('snapshot', await call('snapshot'))).toEqual([]);
  expect((await call('schema.get', { ref: 'receipt.schema.json' })).schema.required).toContain('receipt_id');
  expect(codeOf(await call('schema.get', { ref: '../package.json' }))).toBe('MHS.PROTOCOL.INVALID_PARAMS');
  expect((await call('devices.list', { filter: { mode: 'hardware' } })).devices).toEqual([]);
});

test('a page of evidence verifies, and a changed receipt does not', async () => {
  const { call, command } = await rig();
  await command(MOVE, { to: 1 });
  const { receipt_id } = await command(MOVE, { to: 99 });
  const bundle = await call('evidence.export', { since_receipt: receipt_id });
  expect(await call('evidence.verify', { bundle })).toMatchObject({ valid: true, checked: 1 });
  bundle.receipts[0].mode = 'replay';
  expect((await call('evidence.verify', { bundle })).errors[0]).toMatchObject({ seq: 2 });
});
