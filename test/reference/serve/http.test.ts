import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { ulid } from 'ulid';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveHttp } from '../../../reference/serve/http.js';
import { referenceSubject } from '../../../reference/subjects.js';

const RPC = '/mhs/v1/rpc';
const frameOf = (method, params) => JSON.stringify({ jsonrpc: '2.0', id: method, method: `mhs.${method}`, params });
const HELLO = frameOf('hello', { client: { name: 'test', version: '1' }, protocol_versions: ['1.0'] });

async function served(options = {}) {
  const server = await serveHttp(referenceSubject('conveyor', options), { port: 0 });
  onTestFinished(server.close);
  async function start(path, { body, headers, ...more } = {}) {
    const method = body === undefined ? 'GET' : 'POST';
    const sent = request(server.url + path, {
      method,
      headers: { 'Content-Type': 'application/json', ...headers },
      ...more,
    });
    const [response] = await once(sent.on('error', () => {}).end(body), 'response');
    return response;
  }
  async function send(path, options) {
    const response = await start(path, options);
    const body = JSON.parse((await text(response)) || 'null');
    return { status: response.statusCode, headers: response.headers, body, code: body?.error?.data.mhs_code };
  }
  const ask = async (method, params) => (await send(RPC, { body: frameOf(method, params) })).body.result;
  async function session() {
    const [{ device_id }] = (await send(RPC, { body: HELLO })).body.result.devices;
    const principal = { id: 'test', kind: 'service' };
    const params = {
      principal,
      device_ids: [device_id],
      capabilities: ['cap.world.step.v1'],
      mode: 'simulated',
      ttl_s: 60,
    };
    return { session_id: (await ask('session.open', params)).session_id, device_id, deadline_ms: 30_000 };
  }
  return { ...server, port: Number(new URL(server.url).port), start, send, ask, session };
}

test.each([
  ['another Host', RPC, { body: HELLO, headers: { Host: 'localhost.example' } }, 403, 'AUTH.FORBIDDEN'],
  ['no Host', '/.well-known/mhs.json', { setHost: false }, 403, 'AUTH.FORBIDDEN'],
  ['another Origin', RPC, { body: HELLO, headers: { Origin: 'http://localhost:1' } }, 403, 'AUTH.FORBIDDEN'],
  ['a null Origin', RPC, { body: HELLO, headers: { Origin: 'null' } }, 403, 'AUTH.FORBIDDEN'],
  ['plain text', RPC, { body: HELLO, headers: { 'Content-Type': 'text/plain' } }, 415, 'PROTOCOL.INVALID_REQUEST'],
  ['a GET', RPC, {}, 405, 'PROTOCOL.INVALID_REQUEST'],
  ['a long body', RPC, { body: ' '.repeat(2 ** 20 + 1) }, 413, 'LIMIT.PAYLOAD_TOO_LARGE'],
  [
    'long chunks',
    RPC,
    { body: ' '.repeat(2 ** 21), headers: { 'Transfer-Encoding': 'chunked' } },
    413,
    'LIMIT.PAYLOAD_TOO_LARGE',
  ],
  ['bytes that are no UTF-8', RPC, { body: Buffer.from([34, 255, 34]) }, 400, 'PROTOCOL.PARSE_ERROR'],
  ['a stream without a session', '/mhs/v1/events', {}, 400, 'PROTOCOL.INVALID_PARAMS'],
  ['a stream of an unknown session', '/mhs/v1/events?session_id=mhs_s_0', {}, 403, 'SESSION.UNKNOWN'],
  ['a path as a schema', '/mhs/v1/schema/..%2Fpackage.json', {}, 404, 'PROTOCOL.INVALID_PARAMS'],
  ['a broken escape', '/mhs/v1/schema/%', {}, 404, 'PROTOCOL.INVALID_PARAMS'],
])('refuses %s and closes the connection', async (_name, path, options, status, code) => {
  const { send } = await served();
  expect(await send(path, options)).toMatchObject({ status, code: `MHS.${code}`, headers: { connection: 'close' } });
});

test.each([
  ['[ ]', 400, 'MHS.PROTOCOL.INVALID_REQUEST'],
  ['{"id": NaN}', 400, 'MHS.PROTOCOL.PARSE_ERROR'],
  [`\uFEFF${HELLO}`, 400, 'MHS.PROTOCOL.PARSE_ERROR'],
  [frameOf('absent', {}), 200, 'MHS.PROTOCOL.METHOD_NOT_FOUND'],
  ['{"jsonrpc":"2.0","method":"mhs.devices.list"}', 204, undefined],
])('answers %s with status %i', async (body, status, code) => {
  const { send } = await served();
  await send(RPC, { body: HELLO });
  expect(await send(RPC, { body })).toMatchObject({ status, code });
});

test('serves its descriptor and a schema without a hello, and accepts its own origin', async () => {
  const { send, url } = await served();
  expect((await send('/.well-known/mhs.json')).body.transports.http).toContain(url);
  expect((await send('/mhs/v1/schema/cap.world.step.v1')).body.capability_id).toBe('cap.world.step.v1');
  const headers = { Origin: url, Host: 'LOCALHOST:9', 'Content-Type': 'Application/JSON; charset=utf-8' };
  expect((await send(RPC, { body: HELLO, headers })).body.result.features).toContain('MHS.SAFETY.NOT_CERTIFIED');
});

test('with tokens, only the descriptor is open', async () => {
  const { send } = await served({ tokens: { secret: { id: 'one', kind: 'agent' } } });
  const refused = { status: 401, code: 'MHS.AUTH.UNAUTHENTICATED', headers: { 'www-authenticate': 'Bearer' } };
  expect((await send('/.well-known/mhs.json')).body.auth).toEqual(['bearer']);
  expect(await send('/mhs/v1/schema/cap.world.step.v1')).toMatchObject(refused);
  expect(await send(RPC, { body: HELLO, headers: { Authorization: 'Bearer wrong' } })).toMatchObject(refused);
  expect((await send(RPC, { body: HELLO, headers: { Authorization: 'bearer secret' } })).status).toBe(200);
});

test('past the connection limit, only an e-stop gets in', async () => {
  const { ask, port, send } = await served();
  for (let count = 0; count < 256; count += 1)
    await once(
      connect(port, '127.0.0.1')
        .on('error', () => {})
        .resume(),
      'connect',
    );
  expect(await send(RPC, { body: HELLO })).toMatchObject({ status: 429, code: 'MHS.LIMIT.CONNECTION_LIMIT' });
  expect((await ask('safety.estop', { reason: 'test' })).capability_id).toBe('cap.internal.safety_estop.v1');
});

test('a port in use is a usage error', async () => {
  const { port } = await served();
  await expect(serveHttp(() => referenceSubject('arm'), { port })).rejects.toThrow(`cannot listen on port ${port}`);
});

describe('event stream', () => {
  async function readUntil(response, pattern) {
    let seen = '';
    for await (const chunk of response) {
      seen += chunk;
      if (pattern.test(seen)) break;
    }
    return seen;
  }

  test('frames events, and resumes after the last one seen', async () => {
    const { ask, session, start } = await served();
    const target = await session();
    const { subscription_id } = await ask('subscribe', {
      ...target,
      streams: [{ stream: 'state', resource_id: 'workcell' }],
    });
    const step = (ticks) =>
      ask('command', { ...target, capability_id: 'cap.world.step.v1', input: { ticks }, command_id: ulid() });
    const path = `/mhs/v1/events?session_id=${target.session_id}`;
    await step(11);
    await step(22);
    const first = await readUntil(await start(path), /"tick":33.*\n\n/);
    expect(first).toMatch(new RegExp(`^retry: 3000\n\nid: ${subscription_id}:1\nevent: mhs.event\ndata: \\{.*\\}\n\n`));
    const resumed = await readUntil(
      await start(path, { headers: { 'Last-Event-ID': `${subscription_id}:1` } }),
      /"tick":33/,
    );
    expect(resumed.match(/^id: .*/gm)).toEqual([`id: ${subscription_id}:2`]);
  });

  test('allows four streams, which end with their session', async () => {
    const { ask, send, session, start } = await served();
    const { session_id } = await session();
    const path = `/mhs/v1/events?session_id=${session_id}`;
    expect((await send(`${path}&subscription_id=sub_0`)).status).toBe(404);
    const streams = await Promise.all([1, 2, 3, 4].map(() => start(path)));
    expect(await send(path)).toMatchObject({ status: 429, code: 'MHS.LIMIT.CONNECTION_LIMIT' });
    await ask('session.close', { session_id });
    await Promise.all(streams.map((stream) => text(stream)));
    expect((await start(`/mhs/v1/events?session_id=${(await session()).session_id}`)).statusCode).toBe(200);
  });
});
