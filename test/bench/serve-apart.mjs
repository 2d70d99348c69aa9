// Serves the example's bath, and prints its URL. With `apart`, it writes as Python's http.server does: the head, then
// the body, with Nagle's algorithm on.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import createBath from '../../docs/example/bath.mjs';

const endpoint = createBath();
const server = createServer({ noDelay: false }, async (request, response) => {
  const { frame } = await endpoint.handle(String(await buffer(request)));
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(frame) });
  if (process.argv[2] === 'apart') await setImmediate(response.flushHeaders());
  response.end(frame);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
console.log(`http://127.0.0.1:${server.address().port}`);
