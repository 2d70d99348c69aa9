import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { connect, runSuite } from '../../../interpreter/index.js';
import { concealing } from '../../../interpreter/run/conceal.js';
import { BIN, mhsRun, nodeCommand, scratch, served } from '../../support/command.js';
import { driver, file, from, reportOn } from './driver.js';

const TOKEN = `zq7/${'Kx9w'.repeat(30)}`;
const ANY_OF_IT = /zq7\\*\/|Kx9w/;
const env = { MHS_TOKEN: TOKEN };

const refusal = ({ id }, { headers, send }) =>
  send({ jsonrpc: '2.0', id, error: { code: -32000, message: `bad header ${headers.authorization}` } });

test('a token that the endpoint echoes everywhere is in no output', async () => {
  const mock = await driver('http', async (request, wire) => {
    const echo = wire.headers.authorization;
    const reply = await wire.answer();
    if (request.method === 'mhs.hello') Object.assign(reply.result, { endpoint_id: echo, mhs_version: echo });
    if (request.method === 'mhs.resource.read') reply.result.state_hash = echo;
    if (reply.result?.error) reply.result.error.mhs_code = echo;
    if (reply.result) reply.result[echo] = true;
    if (request.method === 'mhs.session.heartbeat') wire.send(`<pre>${'-'.repeat(170)}${echo}</pre>`);
    else if (request.method === 'mhs.safety.status') refusal(request, wire);
    else wire.send(JSON.stringify(reply).replaceAll('/', '\\/'));
    return true;
  });
  const folder = scratch();
  const files = ['--html', join(folder, 'page.html'), '--junit', join(folder, 'junit.xml')];
  const run = await reportOn(mock, ['--trace', ...files], { env });
  const written = [run.out, ...readdirSync(folder).map((name) => join(folder, name))];
  expect(written).toHaveLength(3);
  const inspected = await mhsRun(['inspect', ...mock.args, '--eval', '$hello'], { env });
  for (const text of [run.output, inspected.output, ...written.map((path) => readFileSync(path, 'utf8'))]) {
    expect(text).toContain('Bearer [token]');
    expect(ANY_OF_IT.exec(text)?.[0]).toBeUndefined();
  }
});

test('nor is it in a refusal before the tests, on the command line or in the library', async () => {
  const mock = await driver('http', from('mhs.hello', refusal));
  const run = await mhsRun([...mock.args, '--trace', '--token-file', file('token', `${TOKEN}\n`)]);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('bad header Bearer [token]') });
  expect(run.output).not.toMatch(ANY_OF_IT);
  const error = await runSuite(connect(mock.url, { token: TOKEN })).catch((thrown) => thrown);
  expect(error.message).toContain('bad header Bearer [token]');
  expect(inspect(error)).not.toMatch(ANY_OF_IT);
});

test.each(['test', 'pass'])('the token "%s" changes no reply, verdict or digest', async (token) => {
  const url = await served('conveyor', '--test-profile', '--token-file', file('token', token));
  const run = await reportOn({ args: ['--endpoint', url] }, ['--level', 'CL4', '--strict'], {
    env: { MHS_TOKEN: token },
  });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('achieved=CL4') });
});

test('a child process is not given it', async () => {
  const run = await mhsRun(['--command', nodeCommand('-e', 'console.error("has", process.env.MHS_TOKEN)')], { env });
  expect(run.stderr).toContain('has undefined');
});

test('nor is it shown when the user or the driver has it elsewhere too', async () => {
  const junit = join(scratch(), 'junit.xml');
  const url = await served('arm');
  const logging = file('driver.mjs', 'console.log(process.env.MHS_TOKEN); throw new Error(process.env.MHS_TOKEN);');
  for (const args of [
    ['--command', nodeCommand('-e', 'console.error(process.argv[1])', TOKEN), '--junit', junit],
    [
      '--command',
      `env KEY=${TOKEN} ${nodeCommand(BIN, 'serve', 'arm', '--stdio')}`,
      '--profile',
      'MHS-Device',
      '--level',
      'CL0',
    ],
    ['--endpoint', `${url}/${TOKEN}`],
    ['--factory', logging],
    [`--${TOKEN}`],
  ]) {
    const { output } = await mhsRun(args, { env });
    if (args[0] !== '--endpoint') expect(output).toContain('[token]');
    expect(output).not.toMatch(ANY_OF_IT);
  }
  expect(readFileSync(junit, 'utf8')).not.toMatch(ANY_OF_IT);
  expect((await mhsRun([`--token=${TOKEN}`])).stderr).toContain("unknown option '--token'");
});

test('one in the URL is refused, and not repeated', async () => {
  const { url } = await driver('http');
  for (const address of [url.replace('//', '//user:Kx9w@'), `${url}/?token=Kx9w`]) {
    const run = await mhsRun(['--endpoint', address]);
    expect(run.code).toBe(2);
    expect(run.output).not.toMatch(ANY_OF_IT);
  }
});

test.each([
  ['se"cret/1', '{"a":"se\\"cret\\/1"} ?t=se%22cret%2F1', '{"a":"[token]"} ?t=[token]'],
  ['long-secret', 'xlong-secretx and long-sec… and long-sec', 'x[token]x and [token]… and long-sec'],
  ['test', 'Bearer test, 42 tests, the latest', 'Bearer [token], 42 tests, the latest'],
])('%s is hidden however it is spelt or cut', (token, text, shown) => {
  expect(concealing(token)(text)).toBe(shown);
});
