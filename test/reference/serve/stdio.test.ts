import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { ulid } from 'ulid';
import { expect, test } from 'vitest';
import { serveStdio } from '../../../reference/serve/stdio.js';
import { referenceSubject } from '../../../reference/subjects.js';
import { Cancelled } from '../../../schemas/bridge.js';

const lineOf = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method: `mhs.${method}`, params })}\n`;
const HELLO = lineOf('é', 'hello', { client: { name: 'test', version: '1' }, protocol_versions: ['1.0'] });

function served() {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const endpoint = referenceSubject('bench');
  const done = serveStdio(endpoint, input, output);
  const lines = createInterface(output)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  return { endpoint, input, output, done, next };
}

async function pumping() {
  const server = served();
  const { input, next } = server;
  input.write(HELLO);
  const [{ device_id }] = (await next()).result.devices;
  const capability_id = 'cap.actuation.pump.v1';
  const principal = { id: 'test', kind: 'service' };
  input.write(
    lineOf(1, 'session.open', {
      principal,
      device_ids: [device_id],
      capabilities: [capability_id],
      mode: 'simulated',
      ttl_s: 60,
    }),
  );
  const { session_id } = (await next()).result;
  const { bridge } = server.endpoint.devices[0];
  const { call } = bridge;
  const started = new Promise((resolve) => {
    // Runs until it is told to stop, however slow the machine.
    bridge.call = (id, given, context) =>
      id !== capability_id
        ? call(id, given, context)
        : new Promise((_finish, reject) => {
            context.signal.addEventListener('abort', () => reject(new Cancelled()));
            resolve(context.signal);
          });
  });
  const run = { flow_rate: 1, volume: 1, direction: 'forward' };
  input.write(
    lineOf('pump', 'command', { session_id, capability_id, input: run, command_id: ulid(), deadline_ms: 60_000 }),
  );
  return { ...server, signal: await started };
}

test.each([
  ['text that is no JSON', '{"jsonrpc":', 'MHS.PROTOCOL.PARSE_ERROR'],
  ['bytes that are no UTF-8', Buffer.from([34, 255, 34]), 'MHS.PROTOCOL.PARSE_ERROR'],
  ['an overlong line', 'x'.repeat(2 ** 20 + 1), 'MHS.LIMIT.PAYLOAD_TOO_LARGE'],
])('refuses %s and reads on', async (_name, line, code) => {
  const { input, done, next } = served();
  input.write(line);
  input.write('\n\r\n\n');
  expect(await next()).toMatchObject({ id: null, error: { data: { mhs_code: code } } });
  for (const byte of Buffer.from(HELLO)) input.write(Buffer.of(byte));
  input.end();
  expect(await next()).toMatchObject({ id: 'é', result: { mhs_version: '1.0' } });
  await done;
});

test('an e-stop overtakes a running command', async () => {
  const { input, done, next } = await pumping();
  input.write(lineOf('stop', 'safety.estop', { reason: 'test' }));
  const answers = [await next(), await next()];
  expect(answers.find(({ id }) => id === 'pump').result.status).toBe('cancelled');
  expect(answers.find(({ id }) => id === 'stop').result.output.latched).toBe(true);
  input.end();
  await done;
});

test('the end of input cancels running work', async () => {
  const { input, done, next } = await pumping();
  input.end();
  await done;
  expect(await next()).toMatchObject({ id: 'pump', result: { status: 'cancelled' } });
});

test('so does a host that stops reading', async () => {
  const { output, done, signal } = await pumping();
  output.emit('error', new Error('EPIPE'));
  await done;
  expect(signal.aborted).toBe(true);
});
