import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect, runSuite, validateReport } from '../../interpreter/index.js';
import { referenceSubject } from '../../reference/subjects.js';
import { callCommand } from '../support/call-command.js';
import { BIN, mhsRun, nodeCommand, readJson, scratch, served } from '../support/command.js';
import { workbench } from './workbench.js';

const overStdio = (...subject) => ['--command', nodeCommand(BIN, 'serve', ...subject, '--stdio')];
const verdicts = ({ tests }) => tests.map(({ id, status, required }) => [id, status, required]);

describe.each([
  ['HTTP', async (...subject) => ['--endpoint', await served(...subject)]],
  ['stdio', overStdio],
])('over %s', (_name, reach) => {
  it('the conveyor achieves CL2, with a report that validates and verifies', async () => {
    const out = join(scratch(), 'r.json');
    const subject = await reach('conveyor');
    const run = await mhsRun(['specs/', ...subject, '--level', 'CL2', '--out', out]);
    expect([run.code, run.stderr]).toEqual([0, '']);
    expect(run.stdout).toMatch(/achieved=CL2 .*\n.*not a safety certification/);
    expect(readJson(out)).toMatchObject({ suite_version: '1.4.1', level_achieved: 'CL2' });
    expect((await mhsRun(['validate', out])).code).toBe(0);
    expect((await mhsRun(['verify', out, ...subject])).code).toBe(0);
  });

  it.each([[['arm']], [['conveyor', '--test-profile']]])('%j achieves CL4', async (subject) => {
    const { code, stdout } = await callCommand([...(await reach(...subject)), '--level', 'CL4', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ level_achieved: 'CL4', coverage: { failed: 0 } });
    expect(code).toBe(0);
  });

  it('the plain conveyor stops at CL2, and the summary says why and what to do', async () => {
    const { code, stdout } = await callCommand([...(await reach('conveyor')), '--level', 'CL4']);
    expect(stdout).toMatch(/SAFE-011 \(CL3\) skipped.*\n.*door_closed.*\n.*to lift it: .*--fixtures/);
    expect([code, /achieved=\w+/.exec(stdout)[0]]).toEqual([5, 'achieved=CL2']);
  });
});

it('the library and the command line give the same report', async () => {
  const url = await served('arm');
  const lasting = ({ tests, environment: { date, ...environment }, report_digest, ...rest }) => ({
    ...rest,
    environment,
    tests: verdicts({ tests }),
  });
  const printed = JSON.parse((await mhsRun(['--endpoint', url, '--level', 'CL4', '--json'])).stdout);
  const returned = await runSuite(connect(url), { level: 'CL4' });
  expect(lasting(returned)).toEqual(lasting(printed));
  expect(validateReport(returned)).toEqual({ valid: true, faults: [], notes: [] });
});

it('options are taken in any letter case, and the claim is CL3 unless given', async () => {
  const { code, stdout } = await callCommand(['--reference', 'ARM', '--profile', 'mhs-sim', '--require-level', 'cl2']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('achieved=CL3 claimed=CL3 profile=MHS-Sim')]);
});

it('--read-only sends no command, as --trace shows, and stops at CL1', async () => {
  const { code, stdout } = await callCommand(['--reference', 'conveyor', '--read-only', '--trace']);
  expect(stdout).toContain('mhs.resource.read');
  expect(stdout).not.toMatch(/"method": ?"mhs\.(command|safety\.(estop|reset|permit)|restore|operations\.cancel)"/);
  expect([code, /achieved=\w+/.exec(stdout)[0]]).toEqual([5, 'achieved=CL1']);
});

it('a failed CL0 test awards no level, even when CL0 is all that is required', async () => {
  const { code, stdout } = await callCommand(['--reference', 'arm', '--profile', 'MHS-Device', '--level', 'CL0']);
  expect(stdout).toMatch(/FAIL TCON-001.*\n.*\n\s+--> specs.con.TCON-001.yaml:\d+:\d+/);
  expect([code, /achieved=\w+/.exec(stdout)[0]]).toEqual([5, 'achieved=none']);
});

it('--manifest runs the static tests on files', async () => {
  const file = join(scratch(), 'arm.json');
  const { manifest } = referenceSubject('arm').devices[0];
  writeFileSync(file, JSON.stringify(manifest));
  expect((await callCommand(['--manifest', file, '--level', 'CL0'])).code).toBe(0);
  writeFileSync(file, JSON.stringify({ ...manifest, fidelity: undefined }));
  const { code, stdout } = await callCommand(['--manifest', file, '--level', 'CL0']);
  expect([code, stdout]).toEqual([5, expect.stringContaining('FAIL ADPT-005')]);
});

describe('a partial run', () => {
  it.each([
    [['--only', 'op-00*'], 0, ['OP-001', 'OP-003', 'OP-004', 'OP-005']],
    [['specs/op/OP-003.yaml'], 0, ['OP-003']],
    [['--only', 'MODE-005'], 5, ['MODE-005']],
    [['--only', 'OP-003,PROTO-013', '--read-only'], 5, ['PROTO-013', 'OP-003']],
  ])('%j exits %i, and awards no level', async (args, exit, ids) => {
    const { code, stdout, stderr } = await callCommand([...args, '--reference', 'conveyor', '--json']);
    expect(JSON.parse(stdout)).toEqual({ tests: ids.map((id) => expect.objectContaining({ id })) });
    expect([code, stderr.includes('achieved=')]).toEqual([exit, false]);
  });
});

describe('an edited suite', () => {
  it('is the released one while only comments and layout differ', async () => {
    const { cwd } = workbench();
    const file = join(cwd, 'specs/op/OP-003.yaml');
    writeFileSync(
      file,
      `\ufeff# mine\n\n${readFileSync(file, 'utf8').replace(' = true', '   =   true')}`.replaceAll('\n', '\r\n'),
    );
    const { stdout } = await callCommand(['specs', '--reference', 'arm', '--json'], { cwd });
    expect(JSON.parse(stdout).suite_version).toBe('1.4.1');
  });

  it('takes a choice in any letter case, and lines that end in a carriage return alone', async () => {
    const { run, edit, read, at } = workbench();
    edit('specs/op/OP-003.yaml', /level.*?actuation/s, 'level: cl2\ngroup: op\nsends: Actuation');
    writeFileSync(at('specs/op/OP-003.yaml'), read('specs/op/OP-003.yaml').replaceAll('\n', '\r'));
    expect((await run('specs', '--reference', 'arm')).stdout).toContain(
      'achieved=CL3 claimed=CL3 profile=MHS-Sim suite=1.4.1\n',
    );
    edit('specs/op/OP-003.yaml', 'id: ', 'id:\u00a0');
    expect((await run('check', 'specs')).stderr).toContain('no-break space');
  });

  it('takes effect at once, says what differs, and validates only with the same specs', async () => {
    const { cwd } = workbench();
    const file = join(cwd, 'specs/op/OP-003.yaml');
    writeFileSync(file, readFileSync(file, 'utf8').replace('replayed = true', 'replayed = false'));
    const run = await callCommand(['specs', '--reference', 'arm', '--out', 'r.json'], { cwd });
    expect([run.code, run.stdout]).toEqual([5, expect.stringContaining('changed OP-003')]);
    const report = readJson(join(cwd, 'r.json'));
    expect(report.suite_version).toMatch(/^1\.4\.1\+local\.[0-9a-f]{8}$/);
    expect(report.limitations.join('\n')).toContain('changed OP-003');
    const exit = async (...args) => (await callCommand(args, { cwd })).code;
    expect(await exit('validate', 'r.json')).toBe(1);
    expect(await exit('validate', 'r.json', '--specs', join(process.cwd(), 'specs'))).toBe(1);
    expect(await exit('validate', 'r.json', '--specs', 'specs')).toBe(0);
    expect(await exit('verify', 'r.json', '--reference', 'arm')).toBe(1);
    expect(await exit('verify', 'r.json', '--reference', 'arm', '--specs', 'specs')).toBe(0);
  });

  it('cannot reach a level by losing one of its tests', async () => {
    const { cwd } = workbench();
    rmSync(join(cwd, 'specs/safe/SAFE-014.yaml'));
    expect((await callCommand(['specs', '--reference', 'arm'], { cwd })).code).toBe(2);
    const traceability = readJson(join(cwd, 'specs/traceability.json'));
    delete traceability.tests['SAFE-014'];
    writeFileSync(join(cwd, 'specs/traceability.json'), JSON.stringify(traceability));
    const { code, stdout } = await callCommand(['specs', '--reference', 'arm'], { cwd });
    expect([code, /achieved=\w+/.exec(stdout)[0]]).toEqual([5, 'achieved=CL2']);
  });
});

it('a fixture with a number in quotes is warned of, and a slip in its JSON is placed', async () => {
  const { run, at } = workbench([]);
  writeFileSync(at('f.json'), '{"cap.world.step.v1": {"valid": {"ticks": "5"}}}');
  const inspected = () => run('inspect', '--reference', 'conveyor', '--fixtures', 'f.json');
  expect((await inspected()).stderr).toContain("the fixture's valid input breaks its schema: ticks must be integer");
  writeFileSync(at('f.json'), '{\n"notes": 1,\n}');
  expect((await inspected()).stderr).toContain('on line 3');
});

it('verify refuses the report of another subject', async () => {
  const { code, stdout } = await callCommand(['verify', 'reports/arm-cl4.json', '--reference', 'conveyor']);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/mismatch: .*manifest_digest/)]);
});

it.each([
  ['', /name one subject/],
  ['--reference arm --endpoint http://127.0.0.1:1', /not --endpoint and --reference/],
  ['--reference arm --level CL5', /Choose from CL0/],
  ['--reference arm --level CL1 --require-level CL2', /could never be met/],
  ['--reference arm --seed 1', /--seed is for arm with --noise/],
  ['--reference replay', /needs --bundle/],
  ['--reference arm --source-commit abc', /40 or 64/],
  ['--reference arm --fixtures missing.json', /cannot read missing.json/],
  ['--reference arm --fixtures typo.json', /capabilites/],
  ['--reference arm --fixtures stop.json', /cap.motion.stop.v1/],
  ['--reference arm --fixtures typo.json --out typo.json', /would write over/],
  ['--reference arm --only OP-003 --out r.json', /partial run/],
  ['--reference arm --only OP-003 --require-level CL0', /partial run/],
  ['--reference arm --only OP-0003', /did you mean OP-003/],
  ['--reference arm --only OP-003 --watch --allow-actuation', /refuses --allow-actuation/],
  ['--manifest typo.json --level CL2', /only at --level CL0/],
  ['nowhere --reference arm', /no file or folder nowhere/],
  ['validate missing.json', /cannot read/],
])('mhs-run %s is a usage error', async (line, message) => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'typo.json'), '{"capabilites": {}}');
  writeFileSync(join(cwd, 'stop.json'), '{"probe": "cap.motion.stop.v1"}');
  const { code, stdout, stderr } = await callCommand(line.split(' ').filter(Boolean), { cwd });
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(join(cwd, 'r.json'))).toBe(false);
});
