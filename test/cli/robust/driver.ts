import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { parseJson } from '../../../interpreter/endpoint/transports/decode.js';
import { validateReport } from '../../../interpreter/index.js';
import { referenceSubject } from '../../../reference/subjects.js';
import { packageFile } from '../../../schemas/package-file.js';
import { callCommand } from '../../support/call-command.js';
import { mhsRun, nodeCommand, scratch } from '../../support/command.js';

export const TRANSPORTS = ['http', 'stdio'];

/** Options of a driver whose simulators say that they are machines. */
export const HARDWARE = {
  armed: true,
  patchManifest: ({ fidelity, ...manifest }) => ({ ...manifest, mode: 'hardware' }),
};

const PLUG = packageFile('test', 'cli', 'robust', 'stdio-plug.mjs');

/**
 * A reference subject behind a relay. `misbehave(request, wire)` may take a request over by returning `true`; else the
 * subject answers. On the wire, `answer()` asks the subject (`ask(text)` something else), `send(reply)` writes a whole reply, `out` is the stream
 * under it, `log` is stderr, and `exit()` ends the driver. `args` name the driver on the command line.
 */
export async function driver(transport, misbehave = () => false, { name = 'conveyor', tls, role, ...options } = {}) {
  const mock = { requests: [], endpoints: [], sockets: new Set(), lifelines: [] };
  const launch = () => mock.endpoints[mock.endpoints.push(referenceSubject(name, options)) - 1];
  async function serve(text, ask, wire) {
    const request = parseJson(text) ?? {};
    mock.requests.push(request);
    const answer = async () => JSON.parse(await ask(text));
    const send = (reply) =>
      wire.end(typeof reply === 'string' || Buffer.isBuffer(reply) ? reply : JSON.stringify(reply));
    if ((await misbehave(request, { ...wire, ask, answer, send })) !== true) send(await answer());
  }
  const server = transport === 'http' ? httpServer(launch(), serve, tls, stop) : plugServer(launch, serve, mock);
  server.on('connection', (socket) => mock.sockets.add(socket.on('error', () => undefined)));
  function stop() {
    server.close();
    for (const socket of mock.sockets) socket.destroy();
  }
  onTestFinished(async () => {
    stop();
    await Promise.all(mock.endpoints.map((endpoint) => endpoint.close()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${port}`;
  const plug = nodeCommand(PLUG, String(port), ...(role ? [role] : []));
  return {
    ...mock,
    url,
    stop,
    args: transport === 'http' ? ['--endpoint', url] : ['--command', plug],
    sent: (method) => mock.requests.filter((request) => request.method === method),
    /** Resolves when every process of the driver has ended, which closes its sockets. */
    ended: () => Promise.all(mock.lifelines),
  };
}

function httpServer(endpoint, serve, tls, stop) {
  async function handle(incoming, out) {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const ask = async (frame) => (await endpoint.handle(frame)).frame;
    await serve(text, ask, { out, headers: incoming.headers, end: (bytes) => out.end(bytes), exit: stop });
  }
  return tls ? createHttpsServer(tls, handle) : createHttpServer(handle);
}

function plugServer(launch, serve, { lifelines }) {
  let pair = {};
  function begin({ f: out, l: log }) {
    const end = (bytes) => out.write(Buffer.concat([Buffer.from(bytes), Buffer.from('\n')]));
    const channel = launch().connect(end);
    const exit = () => [out, log].map((socket) => socket.end());
    const lines = createInterface(out).on('error', () => undefined);
    lines.on('line', (text) => serve(text, (frame) => channel.send(frame), { out, log, end, exit })).on('close', exit);
    log.resume();
  }
  return createServer({ noDelay: true }, (socket) => {
    lifelines.push(new Promise((resolve) => socket.on('close', resolve)));
    socket.once('readable', () => {
      const kind = String(socket.read(1));
      if (kind === 'w') socket.resume();
      else pair[kind] = socket;
      if (!pair.f || !pair.l) return;
      begin(pair);
      pair = {};
    });
  });
}

/** A misbehaviour that begins with the first request for `method`, and lasts. */
export function from(method, misbehave) {
  let begun = false;
  return async (request, wire) => {
    begun ||= request.method === method;
    if (begun) await misbehave(request, wire);
    return begun;
  };
}

/** A misbehaviour that lets `edit(result, request)` change each result of these methods. */
export function editing(methods, edit) {
  return async (request, { answer, send }) => {
    if (!methods.includes(request.method)) return false;
    const reply = await answer();
    if (reply.result) edit(reply.result, request);
    send(reply);
    return true;
  };
}

export const OWN_PROCESS = {};

/** A whole run, which must show no stack trace and write a report that validates. With `options`, it is a process. */
export async function reportOn(mock, args = [], options = undefined) {
  const out = join(scratch(), 'report.json');
  const run = await (options ? mhsRun : callCommand)([...mock.args, '--out', out, ...args], options);
  expect(run.output).not.toMatch(/^\s+at .+:\d+/m);
  expect(run.output).toContain(`saved ${out}`);
  const report = JSON.parse(readFileSync(out, 'utf8'));
  expect(validateReport(report).faults).toEqual([]);
  return { ...run, out, report, entry: (id) => report.tests.find((entry) => entry.id === id) };
}

/** A file that lasts as long as the test. Anything but text is written as JSON. */
export function file(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

/** Options of a run that has `script` run first, in its own process. */
export function preloading(script) {
  return { env: { NODE_OPTIONS: `--import ${pathToFileURL(file('preload.mjs', script))}` } };
}
