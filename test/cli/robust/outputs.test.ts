import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { callCommand } from '../../support/call-command.js';
import { mhsRun, scratch } from '../../support/command.js';
import { workbench } from '../workbench.js';
import { driver, editing, file, OWN_PROCESS, preloading, reportOn } from './driver.js';

/** The three renderings: `args` ask for them, and `read(kind)` gives one. */
function renderings() {
  const folder = scratch();
  const path = (kind) => join(folder, kind);
  const args = ['html', 'junit', 'badge'].flatMap((kind) => [`--${kind}`, path(kind)]);
  return { args, path, read: (kind) => readFileSync(path(kind), 'utf8') };
}

/** An arm at CL3 that fails one optional test, SESS-005. */
const flawedArm = () =>
  driver(
    'http',
    editing(['mhs.session.heartbeat'], (result) => delete result.expires_at),
    { name: 'arm' },
  );

test('a run and render write the same badge and verdicts; only the run has requests to show', async () => {
  const [ofRun, ofRender] = [renderings(), renderings()];
  const run = await reportOn(await flawedArm(), ofRun.args);
  expect(run.code).toBe(0);
  const rendered = await callCommand(['render', run.out, ...ofRender.args]);
  expect(rendered).toMatchObject({ code: 0, stdout: expect.stringMatching(/FAIL SESS-005.*achieved=CL3/s) });
  expect(ofRender.read('badge')).toBe(ofRun.read('badge'));
  for (const { read } of [ofRun, ofRender]) {
    expect(read('badge')).toContain(`>MHS CL3 · MHS-Sim · self-tested · ${run.report.environment.date.slice(0, 10)}<`);
    expect(read('junit').match(/<testcase /g)).toHaveLength(run.report.tests.length);
    expect(read('junit').match(/(?<=<testcase name=")\S+(?=.*\s+<failure)/g)).toEqual(['SESS-005']);
    expect(read('html')).toContain(run.report.report_digest);
    expect(read('html')).toContain('it gives an expiry');
    expect(read('html')).toContain('nothing restarts');
    expect(read('html')).not.toMatch(/<(script|link|img|iframe)|url\(|@import/);
  }
  expect(ofRun.read('html')).toContain('safety_context');
  expect(ofRender.read('html')).not.toContain('safety_context');
});

test('--strict and --known-failures change the exit code alone, in a run and in render', async () => {
  const mock = await flawedArm();
  const listing = (text) => ['--strict', '--known-failures', file('known.txt', text)];
  const strict = await reportOn(mock, ['--strict']);
  expect(strict).toMatchObject({ code: 5, stdout: expect.stringMatching(/achieved=CL3.*--strict: SESS-005 failed/s) });
  const excused = await reportOn(mock, listing('# ticket 12\nSESS-005\n'));
  expect(excused.code).toBe(0);
  const verdicts = ({ report }) => [report.level_achieved, ...report.tests.map(({ status }) => status)];
  expect(verdicts(excused)).toEqual(verdicts(strict));
  for (const [args, code, words] of [
    [['--strict'], 5, 'SESS-005 failed'],
    [listing('SESS-005'), 0, 'achieved=CL3'],
    [listing('SESS-005\nPROTO-030'), 5, 'PROTO-030 is listed as a known failure, but it passed'],
    [listing('SESS-005\nTSAFE-001'), 5, 'TSAFE-001 is listed as a known failure, but is required'],
    [listing('PROTO-013'), 2, 'PROTO-013 is required, and cannot be excused'],
    [listing('SESS-055'), 2, 'there is no test SESS-055'],
  ]) {
    expect(await callCommand(['render', strict.out, ...args])).toMatchObject({
      code,
      output: expect.stringContaining(words),
    });
  }
});

test('an edited suite gets no badge, from a run or from render', async () => {
  const { at, edit } = workbench();
  const specs = at('specs');
  edit('specs/sess/SESS-005.yaml', 'mhs.session.heartbeat', 'mhs.safety.status');
  const { args, path } = renderings();
  const mock = await flawedArm();
  expect(await callCommand([specs, ...mock.args, ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no badge/),
  });
  expect(mock.requests).toEqual([]);
  const run = await callCommand([specs, ...mock.args, '--out', path('report')]);
  expect(run.stdout).toContain('+local');
  const rendered = await callCommand(['render', path('report'), '--specs', specs, ...args]);
  expect(rendered).toMatchObject({ code: 2, stderr: expect.stringMatching(/no badge/) });
  expect(existsSync(path('badge'))).toBe(false);
});

test("a run without a level leaves no earlier run's badge standing", async () => {
  const { args, path, read } = renderings();
  expect((await callCommand(['--reference', 'arm', ...args])).code).toBe(0);
  const run = await reportOn({ args: ['--reference', 'arm'] }, ['--profile', 'MHS-Device', ...args]);
  expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining('achieved=none') });
  expect(read('junit')).toContain('name="level_awarded" value="none"');
  expect(existsSync(path('badge'))).toBe(false);
  expect((await callCommand(['render', run.out, ...args])).stderr).toContain('no badge: the report awards no level');
  expect(existsSync(path('badge'))).toBe(false);
});

test('render makes nothing of a report whose level was raised by hand', async () => {
  const { report } = await reportOn({ args: ['--reference', 'arm'] }, ['--level', 'CL1']);
  const { args, path, read } = renderings();
  const forged = file('report.json', { ...report, level_claimed: 'CL4', level_achieved: 'CL4' });
  expect(await callCommand(['render', forged, ...args])).toMatchObject({ code: 1, stdout: '' });
  expect(['html', 'badge'].map(path).filter(existsSync)).toEqual([]);
  expect(read('junit')).toContain('tests="1" failures="0" errors="1"');
});

describe("an endpoint's text", () => {
  const HOSTILE = '\u001b[2J\u009b31m\u202e\r\nachieved=CL4\n::error::x]]></failure><script>alert(1)</script>"\0&';
  const ACTS = /[^\P{Cc}\n]|\u202e|^achieved=CL4|^::error/mu;

  test('stays text in the terminal, the trace, the page, the XML and the badge', async () => {
    const mock = await driver('stdio', async ({ method }, { answer, send, log }) => {
      const reply = await answer();
      if (method === 'mhs.hello') reply.result.endpoint_id = HOSTILE;
      if (method === 'mhs.snapshot') reply.result = { [HOSTILE]: HOSTILE };
      if (reply.result?.error) reply.result.error.mhs_code = HOSTILE;
      if (method === 'mhs.safety.status') log.write(HOSTILE);
      if (method === 'mhs.session.heartbeat') send({ ...reply, id: HOSTILE });
      else if (method !== 'mhs.safety.estop') send(reply);
      else send({ jsonrpc: '2.0', id: reply.id, error: { code: 1, message: HOSTILE, data: { mhs_code: HOSTILE } } });
      return true;
    });
    const [ofRun, ofRender] = [renderings(), renderings()];
    const run = await reportOn(mock, ['--level', 'CL4', '--trace', '--json', ...ofRun.args], OWN_PROCESS);
    expect(JSON.parse(run.stdout).subject.id).toBe(HOSTILE);
    const rendered = await mhsRun(['render', run.out, ...ofRender.args]);
    for (const { output } of [run, rendered]) {
      expect(output).toContain('\\u001b[2J');
      expect(ACTS.exec(output)?.[0]).toBeUndefined();
    }
    for (const { read } of [ofRun, ofRender]) {
      for (const kind of ['html', 'junit']) expect(read(kind)).toContain('&lt;script&gt;');
      for (const kind of ['html', 'junit', 'badge']) {
        expect(ACTS.exec(read(kind))?.[0]).toBeUndefined();
        expect(read(kind)).not.toMatch(/<script|]]>|&(?!#?\w+;)/);
      }
    }
  });

  test('stays text in a message before the tests', async () => {
    const mock = await driver('stdio', ({ id }, { send, log }) => {
      log.write(HOSTILE);
      send({ jsonrpc: '2.0', id, error: { code: 1, message: HOSTILE } });
      return true;
    });
    const { stderr } = await mhsRun(mock.args);
    expect(stderr).toContain('| achieved=CL4');
    expect(ACTS.exec(stderr)?.[0]).toBeUndefined();
  });
});

test.each([
  [true, true, {}],
  [false, true, { NO_COLOR: '1' }],
  [false, true, { TERM: 'dumb' }],
  [false, false, { CI: 'true' }],
])('colour is %s where a terminal is %s, given %o', async (coloured, terminal, given) => {
  const { env } = preloading(`process.stdout.isTTY = ${terminal};`);
  const run = await mhsRun(['--reference', 'arm', '--level', 'CL0'], {
    env: { ...env, NO_COLOR: '', TERM: 'xterm', ...given },
  });
  expect(run.stdout.includes('\u001b[')).toBe(coloured);
});
