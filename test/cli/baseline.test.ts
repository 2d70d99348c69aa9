import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { validateReport } from '../../interpreter/index.js';
import { changesBetween } from '../../reports/changes.js';
import { callCommand } from '../support/call-command.js';
import { readJson, scratch } from '../support/command.js';

it.each([
  ['pass', 'skip', 'worse'],
  ['pass', 'warn', 'worse'],
  ['skip', 'fail', 'worse'],
  ['skip', 'required skip', 'worse'],
  ['absent', 'fail', 'worse'],
  ['absent', 'required skip', 'worse'],
  ['absent', 'warn', 'neither'],
  ['absent', 'pass', 'neither'],
  ['fail', 'fail', 'neither'],
  ['fail', 'skip', 'neither'],
  ['fail', 'warn', 'better'],
  ['skip', 'pass', 'better'],
])('from %s to %s is %s', (was, now, expected) => {
  const run = (said) => ({
    tests: said === 'absent' ? [] : [{ id: 'TRY-001', status: said.split(' ').at(-1), required: said.includes(' ') }],
  });
  const changes = changesBetween(run(was), run(now));
  expect(['worse', 'better'].filter((which) => changes[which].length > 0)[0] ?? 'neither').toBe(expected);
});

it.each([
  ['CL4 of CL4', 'CL3 of CL3', undefined],
  ['CL4 of CL4', 'CL2 of CL3', true],
  ['CL2 of CL3', 'CL3 of CL3', false],
])('from %s to %s, the level is worse: %s', (was, now, worse) => {
  const run = (said) => ({
    tests: [],
    report: { tests: [], level_achieved: said.slice(0, 3), level_claimed: said.slice(-3) },
  });
  expect(changesBetween(run(was), run(now)).level?.worse).toBe(worse);
});

it('--baseline and diff fail only what got worse', async () => {
  const cwd = scratch();
  const run = (line) => callCommand(line.split(' '), { cwd });
  await run('--reference lab --out lab.json');
  const same = await run('--reference lab --baseline lab.json --quiet');
  expect([same.code, same.stdout]).toEqual([0, expect.stringContaining('Nothing is worse than in lab.json')]);
  expect(same.stdout).not.toContain('PASS');
  const worse = await run('--reference lab --read-only --baseline lab.json --out less.json');
  expect([worse.code, worse.stdout]).toEqual([
    5,
    expect.stringMatching(/Worse than.*\n {2}level {2}CL3 → CL1\n(.*\n)* {2}OP-001 {2}pass → skip/),
  ]);
  expect((await run('diff lab.json less.json')).code).toBe(5);
  expect(await run('diff less.json lab.json')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('OP-001  skip → pass'),
  });
  writeFileSync(join(cwd, 'lab.json'), JSON.stringify({ ...readJson(join(cwd, 'lab.json')), tests: [] }));
  expect((await run('--reference lab --baseline lab.json')).code).toBe(2);
});

it('--bail stops at the first failure, and writes a valid report', async () => {
  const out = join(scratch(), 'report.json');
  const { code, stdout } = await callCommand(['--reference', 'arm', '--profile', 'MHS-Device', '--bail', '--out', out]);
  const report = readJson(out);
  expect([code, stdout]).toEqual([5, expect.stringMatching(/--bail: TCON-001 failed, so \d+ test\(s\) were not run/)]);
  expect(report.tests.find(({ id }) => id === 'OP-001')).toMatchObject({ status: 'skip', required: true });
  expect(validateReport(report).faults).toEqual([]);
});
