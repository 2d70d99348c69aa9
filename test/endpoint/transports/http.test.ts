import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { HttpTransport } from '../../../interpreter/endpoint/transports/http.js';
import { UsageError } from '../../../schemas/input-file.js';

const frame = { body: '{"id":1}', id: 1, timeoutMs: 60_000 };
const answer = '{"id":1,"result":{}}';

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

test('reads an event stream with any line ending', async () => {
  const { transport, seen } = await serve((response) =>
    response.write('\ufeffretry: 3000\r\n: hi\n\ndata: oops\n\nid: s:1\revent: mhs.event\r\ndata: {"a":\ndata:1}\n\n'),
  );
  let stream = null;
  const event = await new Promise((resolve) => {
    stream = transport.listen({ sessionId: 'a&b', timeoutMs: 60_000 }, resolve);
  });
  expect(event).toEqual({ message: { a: 1 }, sse: { id: 's:1', event: 'mhs.event' } });
  expect(await stream).toMatchObject({ status: 200, retry_ms: 3000 });
  expect(seen[0].url).toBe('/mhs/v1/events?session_id=a%26b');
  expect(transport.strayLines()).toEqual(['oops']);
});
