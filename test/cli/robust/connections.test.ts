import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { certificate } from '../../support/certificates.js';
import { mhsRun, nodeCommand, scratch, served } from '../../support/command.js';
import { driver, file, from, OWN_PROCESS, preloading, reportOn } from './driver.js';

describe('HTTPS', () => {
  const [authority, stranger] = [certificate('lab authority'), certificate('another authority')];
  const serverCertificate = (options) => certificate('bench', { issuer: authority, ip: '127.0.0.1', ...options });
  const trusting = ({ cert }) => ['--ca', file('ca.pem', cert)];
  const presenting = ({ cert, key }) => ['--cert', file('client.pem', cert), '--key', file('client.key', key)];
  const demandingClients = () => ({ ...serverCertificate(), ca: authority.cert, requestCert: true });

  test('with --ca and a client certificate, a run is like any other', async () => {
    const mock = await driver('http', undefined, { name: 'arm', tls: demandingClients() });
    const client = certificate('mhs-run', { issuer: authority });
    const run = await reportOn(mock, [...trusting(authority), ...presenting(client), '--trace'], OWN_PROCESS);
    expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('achieved=CL3') });
    expect(run.output).not.toContain('PRIVATE KEY');
  });

  test.each([
    ['no --ca', {}, () => [], /unable to verify the first certificate.*--ca/],
    ['another authority', {}, () => trusting(stranger), /unable to verify the first certificate/],
    ['another address', { ip: '127.0.0.2' }, () => trusting(authority), /does not match/],
    ['an expired certificate', { validDays: -1 }, () => trusting(authority), /expired/],
  ])('with %s nothing is sent, whatever the environment says', async (_, flaw, args, words) => {
    const mock = await driver('http', undefined, { tls: serverCertificate(flaw) });
    const run = await mhsRun([...mock.args, ...args()], { env: { NODE_TLS_REJECT_UNAUTHORIZED: '0' } });
    expect(run).toMatchObject({ code: 3, stderr: expect.stringMatching(words) });
    expect(mock.requests).toEqual([]);
  });

  test('a server that wants a client certificate is said to', async () => {
    const mock = await driver('http', undefined, { tls: demandingClients() });
    const run = await mhsRun([...mock.args, ...trusting(authority)]);
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining('--cert') });
  });

  test('a server that speaks plain HTTP is said to', async () => {
    const run = await mhsRun(['--endpoint', (await driver('http')).url.replace('http:', 'https:')]);
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining('plain HTTP') });
  });

  test("a key that is not the certificate's is refused unconnected", async () => {
    const mock = await driver('http', undefined, { tls: demandingClients() });
    const run = await mhsRun([...mock.args, ...presenting({ ...serverCertificate(), key: stranger.key })]);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('not a usable PEM pair') });
    expect(mock.sockets.size).toBe(0);
  });
});

describe('plain HTTP', () => {
  const NO_NETWORK = `
    import dns from 'node:dns';
    import { Socket } from 'node:net';
    Socket.prototype.connect = dns.lookup = () => process.exit(99);`;

  test.each([
    [2, 'http://bench.invalid:7400'],
    [2, 'http://192.0.2.1'],
    [2, 'http://127.0.0.1.invalid'],
    [2, 'http://[2001:db8::1]'],
    [99, 'http://localhost:7400'],
  ])('in a process that exits 99 at any connection or lookup, exits %i for %s', async (code, url) => {
    const run = await mhsRun(['--endpoint', url], preloading(NO_NETWORK));
    expect(run).toMatchObject({ code, stderr: expect.stringMatching(code === 2 ? /TPT-013/ : /^$/) });
  });

  test.each([302, 307])('a %i redirect is not followed', async (status) => {
    const elsewhere = await driver('http');
    const redirect = from('mhs.hello', (_, { out }) => out.writeHead(status, { location: elsewhere.url }).end());
    const run = await mhsRun((await driver('http', redirect)).args, { env: { http_proxy: elsewhere.url } });
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining(`${elsewhere.url}, which is not followed`) });
    expect(elsewhere.sockets.size).toBe(0);
  });
});

test('--command is split into words, and no shell sees them', async () => {
  const made = join(scratch(), 'made');
  const printWords = nodeCommand('-e', 'console.error(process.argv.slice(1).join("|"))');
  const { code, stderr } = await mhsRun(['--command', `${printWords} 'a b' $HOME * ; touch ${made} > ${made}`]);
  expect(code).toBe(3);
  expect(stderr).toContain(`a b|$HOME|*|;|touch|${made}|>|${made}`);
  expect(existsSync(made)).toBe(false);
});

test('serve listens on loopback, and answers no web page', async () => {
  const url = await served('arm');
  const { hostname, port } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  async function status(headers, path = '/mhs/v1/rpc') {
    const asked = request(url + path, { method: 'POST', headers: { 'content-type': 'application/json', ...headers } });
    const [response] = await once(asked.end('{"jsonrpc":"2.0","id":1,"method":"mhs.safety.estop"}'), 'response');
    return response.resume().statusCode;
  }
  expect(await status({})).toBe(200);
  expect(await status({ host: `localhost:${port}`, origin: url })).toBe(200);
  for (const host of ['page.invalid', `localhost.invalid:${port}`]) expect(await status({ host })).toBe(403);
  for (const origin of ['https://page.invalid', 'null', 'http://localhost:1'])
    expect(await status({ origin })).toBe(403);
  expect(await status({ host: 'page.invalid' }, '/.well-known/mhs.json')).toBe(403);
});
