import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { HttpTransport } from '../../../interpreter/endpoint/transports/http.js';
import { parseAddress } from '../../../interpreter/endpoint/transports/http-address.js';
import { Reuse } from '../../../interpreter/endpoint/transports/http-connections.js';
import { UsageError } from '../../../schemas/input-file.js';

const frame = { body: '{"id":1}', id: 1, timeoutMs: 60_000 };
const answer = '{"id":1,"result":{}}';
const coded = (response, codings) => response.setHeader('content-encoding', codings);

async function serve(handle, options = {}, scheme = 'http') {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push({ url: request.url, headers: request.headers });
    request.resume().on('end', () => handle(response, request));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const transport = new HttpTransport(`${scheme}://127.0.0.1:${server.address().port}/`, options);
  onTestFinished(async () => {
    await transport.close();
    server.close().closeAllConnections();
  });
  return { transport, seen };
}

test.each([
  ['127.0.0.1:7400', {}],
  ['http://lab.example', {}],
  ['http://127.0.0.1.example', {}],
  ['http://a:b@127.0.0.1', {}],
  ['http://127.0.0.1', { token: 'a\nb' }],
  ['https://127.0.0.1', { ca: 'text' }],
  ['https://127.0.0.1', { cert: 'text', key: 'text' }],
])('refuses %s with %o unconnected', (url, options) => {
  expect(() => new HttpTransport(url, options)).toThrow(UsageError);
});

test('posts with a length and a token, and leaves the reply as it came', async () => {
  const echo = (response, { headers }) => response.end(JSON.stringify({ id: 1, result: headers.authorization }));
  const { transport, seen } = await serve(echo, { token: 's3cret' }, 'mhs');
  expect((await transport.exchange(frame)).json.result).toBe('Bearer s3cret');
  await transport.exchange({ ...frame, http: { headers: { Authorization: null } }, id: undefined });
  expect(seen[0]).toMatchObject({ url: '/mhs/v1/rpc', headers: { 'content-length': '8' } });
  expect(seen[1].headers.authorization).toBeUndefined();
});

test.each([
  ['(HTTP 502) is not JSON: <html>', (response) => response.writeHead(502).end('<html>')],
  ['the id "1" instead of 1', (response) => response.end('{"id":"1","result":1}')],
  ['not followed', (response) => response.writeHead(307, { location: '/other' }).end()],
  ['no complete HTTP reply', (response) => response.destroy()],
  ['give a token in MHS_TOKEN', (response) => response.writeHead(401).end('<html>')],
  ['coding zstd, which was not asked for', (response) => coded(response, 'zstd').end(answer)],
  ['coding gzip, but does not unpack', (response) => coded(response, 'gzip').end(answer)],
  [
    '128 MiB',
    (response) => coded(response, 'gzip').end(Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(2 ** 20))))),
  ],
  ['128 MiB', (response) => response.write(Buffer.alloc(129 * 2 ** 20))],
])('is garbled, sends once and recovers: %s', async (words, misbehave) => {
  const { transport, seen } = await serve((response) =>
    seen.length === 2 ? misbehave(response) : response.end(answer),
  );
  await transport.exchange(frame);
  await expect(transport.exchange(frame)).rejects.toMatchObject({
    kind: 'garbled',
    message: expect.stringContaining(words),
  });
  expect((await transport.exchange(frame)).text).toBe(answer);
  expect(seen).toHaveLength(3);
});

test('silence is a time-out, and closing ends a wait', async () => {
  const { transport } = await serve(() => {});
  await expect(transport.exchange({ ...frame, timeoutMs: 1 })).rejects.toMatchObject({ kind: 'timeout' });
  const waiting = transport.exchange(frame);
  await transport.close();
  await expect(waiting).rejects.toMatchObject({ kind: 'gone' });
});

test('an answer to a notification is seen even when the caller gave up first', async () => {
  const { transport } = await serve((response) => response.end(answer));
  const reply = await transport.exchange({ body: '{}', timeoutMs: 60_000, giveUp: AbortSignal.abort() });
  expect(reply.text).toBe(answer);
});

test.each([
  ['GZIP', gzipSync],
  ['deflate', deflateSync],
  ['identity', (text) => text],
  ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
])('asks for no coding, and reads %s', async (codings, pack) => {
  const { transport, seen } = await serve((response) => coded(response, codings).end(pack(answer)));
  for (const _ of [1, 2]) expect((await transport.exchange(frame)).text).toBe(answer);
  expect(seen[0].headers['accept-encoding']).toBe('identity');
});

test('takes early hints, a long head, and a coding of no content', async () => {
  const { transport } = await serve((response) => {
    response.writeEarlyHints({ link: '</a>; rel=preload' });
    coded(response, 'gzip')
      .writeHead(202, { 'set-cookie': 'x'.repeat(40_000) })
      .end();
  });
  expect(await transport.exchange({ ...frame, id: undefined })).toMatchObject({ status: 202, text: '' });
});

test.each([
  ['mhs://localhost:7400/lab/conveyor-workcell', ''],
  ['https://lab.example/bench/', '/bench'],
  ['https://lab.example/bench/mhs/v1/rpc', '/bench'],
])('the routes of %s begin with "%s"', (url, prefix) => {
  expect(parseAddress(url, false).prefix).toBe(prefix);
});

test('after a server has closed a kept connection unannounced, a read is sent again and none is kept', async () => {
  const used = new Set();
  const { transport, seen } = await serve((response, { socket }) =>
    used.has(socket) ? socket.destroy() : used.add(socket) && response.end(answer),
  );
  for (const repeatable of [true, true, false, false])
    expect((await transport.exchange({ ...frame, repeatable })).text).toBe(answer);
  expect(seen.map(({ headers }) => headers.connection)).toEqual([...Array(3).fill('keep-alive'), 'close', 'close']);
});

const REPLIES = { held: [500, 40], prompt: [500, 1], long: [1e6, 90], empty: [0, 0] };

test.each([
  ['held', true],
  ['held prompt held', false],
  ['held long long long', true],
  ['held empty empty empty held', false],
  [`${'prompt '.repeat(9)}${'held '.repeat(8)}held`, true],
  [`held held held${' prompt'.repeat(9)}`, false],
])('after the bodies %s, keeping connections is wanted: %s', (bodies, wanted) => {
  const reuse = new Reuse();
  for (const body of bodies.split(' ')) reuse.observe(...REPLIES[body]);
  expect(reuse.wanted).toBe(wanted);
});

test('reads an event stream that is compressed', async () => {
  const message = { jsonrpc: '2.0', method: 'mhs.event' };
  const { transport, seen } = await serve((response) => {
    const gzip = createGzip();
    gzip.pipe(coded(response, 'gzip'));
    gzip.write(`retry: 3000\n\ndata: ${JSON.stringify(message)}\n\n`, () => gzip.flush());
  });
  let stream = null;
  const event = await new Promise((resolve) => {
    stream = transport.listen({ sessionId: 'a&b', timeoutMs: 60_000 }, resolve);
  });
  expect(event.message).toEqual(message);
  expect(await stream).toMatchObject({ status: 200, retry_ms: 3000 });
  expect(seen[0].url).toBe('/mhs/v1/events?session_id=a%26b');
});
