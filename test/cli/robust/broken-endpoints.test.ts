import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../../schemas/package-file.js';
import { machineManifest } from '../../gate/machine.js';
import { mhsRun, nodeCommand, scratch } from '../../support/command.js';
import { driver, editing, file, from, OWN_PROCESS, reportOn, TRANSPORTS } from './driver.js';

const TRACEBACK = 'Traceback (most recent call last):\n  File "driver.py", line 3\nKeyError: \'belt\'\n';
const TIMEOUT = ['--timeout', '3000'];

const notUtf8 = ({ id }) => Buffer.from(`{"jsonrpc":"2.0","id":"${id}","result":{"name":"caf\xe9"}}`, 'latin1');

/** Replies that are wrong at a glance: the transport, what is wrong, what is sent, and what mhs-run says. */
const GARBLED = [
  ['http', 'garbage', () => '%%% oops', 'is not JSON: %%% oops'],
  ['http', 'HTML', () => '<html>\n<h1>Bad gateway</h1>', 'is not JSON: <html> <h1>Bad gateway</h1>'],
  ['http', 'nothing', () => '', 'is empty'],
  ...TRANSPORTS.flatMap((transport) => [
    [transport, 'a wrong id', () => ({ jsonrpc: '2.0', id: 1, result: {} }), 'has the id 1 instead of "mhs-run-'],
    [transport, 'invalid UTF-8', notUtf8, 'is not valid UTF-8'],
    [transport, 'no result', ({ id }) => ({ jsonrpc: '2.0', id }), 'is not a JSON-RPC response'],
  ]),
];

/** What only a deadline can show. On stdio, a line that is no reply may be a log with the reply still to come. */
const SILENT = [
  ['http', () => undefined, 'no reply within 4000 ms'],
  ['stdio', () => undefined, 'no reply within 4000 ms'],
  ['http', (_, { out }) => out.write('{"jsonrpc":'), 'it began and did not end: {"jsonrpc":'],
  ['stdio', (_, { out }) => out.write('{"jsonrpc":'), 'it left a line unfinished: {"jsonrpc":'],
  ['stdio', (_, { send }) => send('<html>oops</html>'), 'it wrote a line that answers no request: <html>oops</html>'],
];

function crash(_, { log, exit }) {
  log?.write(TRACEBACK);
  exit();
}

describe('before the tests', () => {
  async function expectNoRun(args, code, words) {
    const out = join(scratch(), 'report.json');
    const run = await mhsRun([...args, '--out', out]);
    expect(run).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(words) });
    expect(run.stderr).toMatch(/^mhs-run: .+\n(its stderr ended with:\n( {2}\| .+\n)+)?$/);
    expect(existsSync(out)).toBe(false);
    return run.stderr;
  }

  test('a refused connection names the address', async () => {
    const mock = await driver('http');
    mock.stop();
    await expectNoRun(mock.args, 3, `cannot reach ${mock.url}: connect ECONNREFUSED`);
  });

  test('a program that is not there', () => expectNoRun(['--command', './absent --stdio'], 3, 'no such program'));

  test('a child that exits shows its status and its traceback', async () => {
    const command = nodeCommand('-e', 'console.error(process.argv[1]); process.exitCode = 1', TRACEBACK);
    const said = await expectNoRun(['--command', command], 3, 'the endpoint exited with status 1');
    expect(said).toContain('  |   File "driver.py", line 3\n  | KeyError: \'belt\'\n');
  });

  test.each(GARBLED)('over %s, %s', async (transport, _, reply, words) => {
    const mock = await driver(
      transport,
      from('mhs.hello', (request, { log, send }) => {
        log?.write(TRACEBACK);
        send(reply(request));
      }),
    );
    const said = await expectNoRun(mock.args, 3, words);
    expect(said).toContain('mhs.hello failed');
    expect(said.includes('KeyError')).toBe(transport === 'stdio');
  });

  test.each(TRANSPORTS)('over %s, a refused greeting or an empty list of devices exits 1', async (transport) => {
    const refusing = from('mhs.hello', ({ id }, { log, send }) => {
      log?.write(TRACEBACK);
      send({ jsonrpc: '2.0', id, error: { code: -32603, message: 'no serial port' } });
    });
    const said = await expectNoRun((await driver(transport, refusing)).args, 1, 'no serial port');
    expect(said.includes('KeyError')).toBe(transport === 'stdio');
    const empty = editing(['mhs.devices.list'], (result) => Object.assign(result, { devices: [] }));
    await expectNoRun((await driver(transport, empty)).args, 1, 'lists no device');
  });

  test('silence, or a reply without end, lasts one deadline', async () => {
    await Promise.all(
      SILENT.map(async ([transport, misbehave, words]) => {
        const mock = await driver(transport, from('mhs.hello', misbehave));
        const said = await expectNoRun([...mock.args, ...TIMEOUT], 3, words);
        expect(said.includes('must flush')).toBe(transport === 'stdio' && words.startsWith('no reply'));
        expect(mock.requests).toHaveLength(1);
        await mock.ended();
      }),
    );
  });
});

describe('during the tests', () => {
  async function expectKeptUpToCL1(mock, words, args = []) {
    const run = await reportOn(mock, args, OWN_PROCESS);
    expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining('achieved=CL1') });
    expect(run.entry('PROTO-023').status).toBe('pass');
    expect(run.entry('TPROTO-902')).toMatchObject({ status: 'fail', detail: expect.stringContaining(words) });
    expect(run.report.tests.filter(({ level, status }) => level === 'CL2' && status === 'pass')).toEqual([]);
    return run;
  }

  test.each(TRANSPORTS)('over %s, each garbled reply fails its test and says how', async (transport) => {
    const kinds = GARBLED.filter(([over]) => over === transport);
    let replies = 0;
    const garble = from('mhs.command', (request, { send }) => send(kinds[replies++ % kinds.length][2](request)));
    const { report } = await expectKeptUpToCL1(await driver(transport, garble), kinds[0][3]);
    const details = report.tests.map(({ detail }) => detail);
    for (const [, , , words] of kinds) expect(details).toContainEqual(expect.stringContaining(words));
  });

  test('a server that exits is said to be gone', async () => {
    const run = await expectKeptUpToCL1(await driver('http', from('mhs.command', crash)), 'no complete HTTP reply');
    expect(run.entry('TSAFE-001').detail).toMatch(/^the endpoint no longer answers: .*ECONNREFUSED/);
  });

  test('a child that exits shows its traceback once, and the later tests together', async () => {
    const run = await expectKeptUpToCL1(await driver('stdio', from('mhs.command', crash)), 'exited with status 7');
    expect(run.stdout.match(/^ {2}note: stderr: KeyError: 'belt'$/gm)).toHaveLength(1);
    expect(run.stdout.match(/^FAIL /gm)).toHaveLength(2);
    expect(run.stdout).toMatch(/^ {2}likewise: .*OP-001.*TSAFE-001/m);
    expect(run.report.limitations).toContainEqual(expect.stringContaining('stopped answering during the run'));
  });

  test('after silence, one greeting is tried and no later test waits', async () => {
    await Promise.all(
      SILENT.map(async ([transport, misbehave, words]) => {
        const mock = await driver(transport, from('mhs.command', misbehave));
        const run = await expectKeptUpToCL1(mock, words, TIMEOUT);
        const unanswered = mock.requests.slice(mock.requests.indexOf(mock.sent('mhs.command')[0]));
        expect(unanswered.map(({ method }) => method)).toEqual(['mhs.command', 'mhs.hello']);
        expect(unanswered[0].params.deadline_ms).toBe(3000);
        expect(run.entry('TSAFE-001').detail).toContain('the endpoint no longer answers');
        await mock.ended();
      }),
    );
  });

  test('one method that hangs is given up after two tries, and the others are still tested', async () => {
    const mock = await driver('http', ({ method }) => method === 'mhs.command');
    const run = await expectKeptUpToCL1(mock, 'no reply within', ['--timeout', '1500']);
    expect(mock.sent('mhs.command')).toHaveLength(2);
    expect(run.entry('OP-004').detail).toContain('has stopped answering mhs.command');
    expect(run.entry('SAFE-001').status).toBe('pass');
  });
});

test('logs on stdout, a flood on stderr and events between replies change no verdict', async () => {
  const event = JSON.stringify({ jsonrpc: '2.0', method: 'mhs.event', params: { type: 'telemetry' } });
  function chatter(_, { out, log }) {
    out.write('INFO ready\n{"level":"info","id":4}\n[1, 2]\n\xff\n', 'latin1');
    out.write(`${event}\n`.repeat(20));
    log.write('debug\n'.repeat(50_000));
  }
  const run = await reportOn(await driver('stdio', chatter, { name: 'arm' }), ['--strict'], OWN_PROCESS);
  expect(run).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('achieved=CL3') });
});

test.each([
  ['http', [null, 7, 'arm', []]],
  ['stdio', [null]],
])('over %s, manifests that are not objects earn no level: %j', async (transport, devices) => {
  const mock = await driver(
    transport,
    editing(['mhs.devices.list'], (result) => Object.assign(result, { devices })),
  );
  const run = await reportOn(mock, ['--level', 'CL4']);
  expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining('achieved=none') });
  expect(run.entry('ADPT-005').status).toBe('fail');
  expect(run.stdout).not.toContain('could not be carried out');
  expect(mock.sent('mhs.command')).toEqual([]);
});

test('a factory that never returns, or a driver that never closes, does not hold the run', async () => {
  const reference = pathToFileURL(packageFile('dist', 'reference.js'));
  const module = file(
    'driver.mjs',
    `import { createEndpoint } from '${reference}';
    export const never = () => new Promise(() => undefined);
    const devices = [{ manifest: ${JSON.stringify(machineManifest())}, bridge: { read: () => ({}), call: () => ({}), close: never } }];
    export const stuck = () => createEndpoint({ devices });`,
  );
  const args = ['--timeout', '2000', '--level', 'CL0', '--profile', 'MHS-Device'];
  const [never, stuck] = await Promise.all([
    mhsRun(['--factory', `${module}:never`, ...args]),
    reportOn({ args: ['--factory', `${module}:stuck`] }, args, OWN_PROCESS),
  ]);
  expect(never).toMatchObject({ code: 1, stderr: 'mhs-run: the endpoint did not start within 2000 ms\n' });
  expect(stuck.stdout).toContain('note: the endpoint did not close cleanly: it did not end within 2000 ms');
});
