import { expect, test } from 'vitest';
import { mhsRun } from '../../support/command.js';
import { driver, HARDWARE, OWN_PROCESS, reportOn } from './driver.js';

test('each group gets a process of its own, and the report says so', async () => {
  const mock = await driver('stdio', undefined, { name: 'arm' });
  const run = await reportOn(mock, ['--fresh', '--level', 'CL4'], OWN_PROCESS);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('achieved=CL4') });
  expect(mock.endpoints).toHaveLength(4);
  expect(run.report.environment.notes).toContain('fresh endpoint per group');
  await mock.ended();
});

test('a process that dies costs its own group only', async () => {
  const mock = await driver(
    'stdio',
    ({ method }, { exit }) => method === 'mhs.command' && mock.endpoints.length === 2 && Boolean(exit()),
    { name: 'arm' },
  );
  const run = await reportOn(mock, ['--fresh']);
  expect(['OP-001', 'OP-005', 'TSAFE-001'].map((id) => run.entry(id).status)).toEqual(['fail', 'fail', 'pass']);
  expect(run.stdout).toMatch(/note: the endpoint stopped answering.*status 7\n.*achieved=CL1/s);
});

test('hardware is never restarted', async () => {
  const mock = await driver('stdio', undefined, HARDWARE);
  const run = await mhsRun([...mock.args, '--fresh', '--profile', 'MHS-Device', '--allow-actuation']);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('simulated') });
  expect(mock.endpoints).toHaveLength(1);
  expect(mock.sent('mhs.command')).toEqual([]);
});

test('a restart that brings up hardware ends the run, and is not tried again', async () => {
  const patchManifest = (manifest) => (mock.endpoints.length > 0 ? HARDWARE.patchManifest(manifest) : manifest);
  const mock = await driver('stdio', undefined, { name: 'arm', armed: true, patchManifest });
  const run = await reportOn(mock, ['--fresh', '--allow-actuation', '--level', 'CL4'], OWN_PROCESS);
  expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining('achieved=CL1') });
  expect(run.entry('OP-001').detail).toContain('serves hardware');
  expect(mock.endpoints).toHaveLength(2);
});

test('it goes only with --command', async () => {
  const run = await mhsRun([...(await driver('http')).args, '--fresh']);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('--fresh goes only with --command') });
});
