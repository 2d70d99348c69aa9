import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { packageFile } from '../../schemas/package-file.js';
import { isAlive, mhsRun, readJson, scratch, start } from '../support/command.js';
import { FOLDER, STAND_IN } from './support.js';

const run = (args, env = {}) => mhsRun(args, { cwd: FOLDER, env: { ...STAND_IN, ...env } });
const reads = ['--only', 'PROTO-024'];

/** The first read of a traced run. */
function stateIn(output) {
  return JSON.parse(/"state": ?(\{.*?\})/s.exec(output)[1]);
}

it.each([
  ['--factory', 'drivers:sound'],
  ['--factory', 'drivers:Nested.factory'],
  ['--factory', './drivers.py:sound'],
  ['--harness', '--command', `python3 ${packageFile('python', 'host.py')} --factory drivers:sound`],
])('%s %s names a subject', async (...subject) => {
  expect(await run([...subject, ...reads])).toMatchObject({ code: 0, stderr: '' });
});

it('gives a factory the token of --token-file, concealed, and never that of MHS_TOKEN', async () => {
  const [token, file] = ['an-operators-token', join(scratch(), 'token')];
  writeFileSync(file, `${token}\n`);
  const args = ['--factory', 'drivers:echoes_token', ...reads, '--trace'];
  const [given, ambient] = await Promise.all([run([...args, '--token-file', file]), run(args, { MHS_TOKEN: token })]);
  expect(stateIn(given.stdout + given.stderr).bearer).toBe('[token]');
  expect(given.stdout + given.stderr).not.toContain(token);
  expect(stateIn(ambient.stdout + ambient.stderr).bearer).toBeNull();
});

it('calls the cleanup of each server', async () => {
  const CLEANED = join(scratch(), 'cleaned');
  await run(['--factory', 'drivers:with_cleanup', '--only', 'PROTO-024,OP-001'], { CLEANED });
  expect(readFileSync(CLEANED, 'utf8')).toBe('cleaned\ncleaned\n');
});

it('lets a driver that switches off in its finaliser do so', async () => {
  const CLEANED = join(scratch(), 'cleaned');
  await run(['--factory', 'drivers:finalised', ...reads], { CLEANED });
  expect(readFileSync(CLEANED, 'utf8')).toBe('switched off');
});

it("takes the virtual environment's interpreter, unless --python names one", async () => {
  const VIRTUAL_ENV = scratch();
  const args = ['--factory', 'drivers:sound', ...reads];
  expect((await run(args, { VIRTUAL_ENV })).stderr).toContain(`could not start ${VIRTUAL_ENV}/bin/python`);
  expect((await run([...args, '--python', 'python3'], { VIRTUAL_ENV })).code).toBe(0);
  mkdirSync(join(VIRTUAL_ENV, 'bin'));
  const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
  symlinkSync(python, join(VIRTUAL_ENV, 'bin', 'python'));
  expect((await run(args, { VIRTUAL_ENV })).code).toBe(0);
});

describe('--package', () => {
  const probeInput = async (...more) =>
    JSON.parse((await run(['inspect', '--package', 'package', '--eval', '$probe.input', ...more])).stdout);
  const limitsFile = (devices) => {
    const file = join(scratch(), 'limits.json');
    writeFileSync(file, `\ufeff${JSON.stringify({ openmhs: '0.9', site: 'ours', devices })}`);
    return file;
  };
  const narrowed = { celsius: { max: 40, source: 'operator', reason: 'labware' } };

  it('serves the fake, with the example overlay and a store', async () => {
    const { output } = await run(['--package', 'package', ...reads, '--trace']);
    expect(stateIn(output)).toMatchObject({ backend: 'fake', site: 'the example', store: 'LocalArtifactStore' });
  });

  it('takes its own fixtures, unless others are named', async () => {
    const file = join(scratch(), 'fixtures.json');
    writeFileSync(file, '{"x-cap.trial.heat.v1": {"valid": {"celsius": 44}}}');
    expect([await probeInput(), await probeInput('--fixtures', file)]).toEqual([{ celsius: 33 }, { celsius: 44 }]);
  });

  it('takes other site limits, but none for a device that it does not serve', async () => {
    const args = ['--package', 'package', ...reads, '--trace', '--site-limits'];
    expect(stateIn((await run([...args, limitsFile({ 'mhs://localhost/heater': narrowed })])).output).site).toBe(
      'ours',
    );
    const { code, stderr } = await run([...args, limitsFile({ 'mhs://localhost/haeter': narrowed })]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('names mhs://localhost/haeter, but')]);
  });
});

it.each([
  [['--factory', 'drivres:sound'], 2, /cannot import drivres: ModuleNotFoundError/],
  [['--factory', 'drivers:suond'], 2, /drivers has no attribute suond; it has .*chatty/],
  [['--factory', 'drivers.py'], 2, /MODULE:ATTR or FILE.py:ATTR/],
  [['--factory', 'absent.py:build'], 2, /there is no file absent.py/],
  [['--factory', 'drivers:not_callable'], 2, /is of the type int/],
  [['--factory', 'drivers:wrong'], 2, /must return an MHSServer.*it returned dict/],
  [['--factory', 'drivers:raises'], 1, /did not start: OSError: no such port\n.*drivers.py", line \d+, in raises/],
  [['--factory', 'drivers:hangs', '--timeout', '1500'], 1, /within 1500 ms; it is at .*drivers.py:\d+, in hangs/],
  [['--package', 'stand-in'], 2, /stand-in is no driver package: it holds no driver.py/],
  [['--reference', 'arm', '--python', 'python3'], 2, /--python goes only with --factory or --package/],
  [['--harness', '--command', `node ${packageFile('dist', 'mhs-run.js')} serve arm --stdio`], 2, /harness protocol/],
])('%j is explained', async (args, code, message) => {
  const ended = await run([...args, ...reads]);
  expect([ended.code, ended.stderr]).toEqual([code, expect.stringMatching(message)]);
  expect(ended.stderr).not.toMatch(/mhs_run_host|\n +at /);
});

it('says that the SDK is missing', async () => {
  const python = join(scratch(), 'bare-python');
  writeFileSync(python, '#!/bin/sh\nexec python3 -I -S "$@"\n', { mode: 0o755 });
  const { code, stderr } = await run(['--package', 'package', '--python', python]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot import the OpenMHS SDK')]);
});

it.each(['slow_module:build', 'drivers:imports_slowly'])('waits for the import of %s, and says so', async (name) => {
  const { code, stderr } = await run(['--factory', name, '--timeout', '1500', ...reads]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('waiting for the driver to load')]);
});

it('tests a driver that prints, and tells its author', async () => {
  const { code, stdout } = await run(['--factory', 'drivers:chatty', ...reads]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/note: the driver prints to stdout.*reading the sensor/)]);
});

it('keeps the finished verdicts when the host dies', async () => {
  const out = join(scratch(), 'report.json');
  const { code, stdout } = await run(['--factory', 'drivers:dying', '--out', out]);
  const verdicts = Object.fromEntries(readJson(out).tests.map(({ id, status }) => [id, status]));
  expect([code, verdicts['PROTO-024'], verdicts['OP-001'], verdicts['SAFE-014']]).toEqual([5, 'pass', 'fail', 'fail']);
  expect(stdout).toContain('exited with status 7');
  expect(stdout).toContain('the vendor library gave up');
});

it("leaves neither the host nor the driver's own threads and children behind", async () => {
  const { pid, child } = stateIn((await run(['--factory', 'drivers:leaves_things', ...reads, '--trace'])).output);
  expect([pid, child].map(isAlive)).toEqual([false, false]);
});

it('the host ends by itself when mhs-run is killed during a hang', async () => {
  const { child, until } = start(['--factory', 'drivers:hangs'], { cwd: FOLDER, env: STAND_IN });
  await until(/waiting for the driver.*in hangs/);
  const host = Number(execFileSync('ps', ['-o', 'pid=', '--ppid', String(child.pid)], { encoding: 'utf8' }));
  expect(isAlive(host)).toBe(true);
  child.kill('SIGKILL');
  await vi.waitUntil(() => !isAlive(host), { timeout: 30_000 });
});
