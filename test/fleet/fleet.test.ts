import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { fleetSubjects, inShard } from '../../cli/fleet/subjects.js';
import { validateReport } from '../../interpreter/index.js';
import { packageFile } from '../../schemas/package-file.js';
import { STAND_IN } from '../python/support.js';
import { BIN, isAlive, mhsRun, nodeCommand, readJson, scratch, start } from '../support/command.js';

const driver = (name) => ({ name, factory: `${packageFile('test', 'fleet', 'drivers.mjs')}:${name}` });
const REFERENCES = ['arm', 'conveyor', 'lab'].map((name) => ({ name, reference: name }));

function fleetIn(subjects) {
  const cwd = scratch();
  const at = (...path) => join(cwd, ...path);
  writeFileSync(at('fleet.yaml'), JSON.stringify({ subjects }));
  async function fleet(...args) {
    const ended = await mhsRun(['fleet', ...args, '--json'], { cwd, env: STAND_IN });
    const result = ended.stdout ? JSON.parse(ended.stdout) : { subjects: [] };
    const each = (key) => Object.fromEntries(result.subjects.map((subject) => [subject.name, subject[key]]));
    return { ...ended, result, each };
  }
  return { cwd, at, fleet };
}

it('gives each subject a valid report or a reason, and leaves no process', async () => {
  const hangs = nodeCommand('-e', 'fs.writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000)');
  const { at, fleet } = fleetIn([
    { name: 'hangs', command: hangs, timeout: 1500 },
    ...['exits', 'sound'].map(driver),
    { name: 'lacking', factory: 'absent_module:build' },
    { name: 'lab', command: nodeCommand(BIN, 'serve', 'lab', '--stdio'), level: 'cl4' },
  ]);
  const outputs = ['--html', 'f.html', '--junit', 'f.xml', '--markdown', 'f.md'];
  const { code, each, stderr } = await fleet('fleet.yaml', '--out-dir', 'out', ...outputs);
  expect([code, each('state')]).toEqual([
    5,
    { exits: 'error', hangs: 'error', lab: 'failed', lacking: 'error', sound: 'passed' },
  ]);
  expect(each('level')).toMatchObject({ lab: 'CL2', sound: 'CL3' });
  expect(each('note')).toMatchObject({
    exits: 'its process ended with status 9',
    hangs: expect.stringContaining('no reply within'),
    lacking: expect.stringContaining("No module named 'absent_module'"),
  });
  expect(stderr).toMatch(/1 of 5 done, about \d+ (s|min) left/);
  expect(readdirSync(at('out'))).toEqual(['fleet', 'lab.json', 'sound.json']);
  for (const name of ['lab', 'sound']) expect(validateReport(readJson(at('out', `${name}.json`))).faults).toEqual([]);
  expect(readdirSync(at('f-subjects'))).toEqual(['lab.html', 'sound.html']);
  expect(readFileSync(at('f.xml'), 'utf8')).toContain('tests="5" failures="1" errors="3"');
  expect(readFileSync(at('f.md'), 'utf8')).toContain('5 subjects: 1 CL3, 1 CL2, 3 error');
  expect(isAlive(readFileSync(at('pid'), 'utf8'))).toBe(false);
});

it('gives up on a driver that spins', async () => {
  const { each } = await fleetIn([driver('spins')]).fleet('fleet.yaml', '--subject-timeout', '1');
  expect(each('note').spins).toContain('did not finish within 1 s');
});

it('after Ctrl-C, --resume does only what is missing', async () => {
  const { cwd, at, fleet } = fleetIn(['sound', 'waits'].map(driver));
  const args = ['fleet.yaml', '--out-dir', 'out', '--jobs', '1'];
  const { child, ended } = start(['fleet', ...args], { cwd });
  await vi.waitUntil(() => existsSync(at('waiting')), { timeout: 100_000 });
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  expect(isAlive(readFileSync(at('waiting'), 'utf8'))).toBe(false);
  const first = readFileSync(at('out', 'sound.json'), 'utf8');
  writeFileSync(at('go'), '');
  const { code, each, stderr } = await fleet(...args, '--resume');
  expect([code, each('level')]).toEqual([0, { sound: 'CL3', waits: 'CL3' }]);
  expect([stderr, readFileSync(at('out', 'sound.json'), 'utf8')]).toEqual([
    expect.stringContaining('1 of 2 are done'),
    first,
  ]);
  expect((await fleet(...args, '--resume', '--level', 'CL1')).stderr).toContain('0 of 2 are done');
});

it('merges shards, names what is missing, and tells whom a new test breaks', async () => {
  const { at, fleet } = fleetIn(REFERENCES);
  await Promise.all([1, 2].map((index) => fleet('fleet.yaml', '--shard', `${index}/2`, '--out-dir', `s${index}`)));
  const lacking = await fleet('--merge', 's2');
  expect([lacking.code, lacking.each('state')]).toEqual([5, { arm: 'missing', conveyor: 'passed', lab: 'missing' }]);
  const merged = await fleet('--merge', 's1', 's2', '--out-dir', 'all');
  expect([merged.code, merged.each('level')]).toEqual([0, { arm: 'CL3', conveyor: 'CL3', lab: 'CL3' }]);
  expect((await fleet('--merge', 'all', '--baseline', 's1')).each('trend')).toEqual({
    arm: 'same',
    conveyor: 'new',
    lab: 'same',
  });

  mkdirSync(at('my'));
  writeFileSync(at('my', 'traceability.json'), '{"tests": {"MY-001": ["SAFE-010"]}}');
  writeFileSync(
    at('my', 'MY-001.yaml'),
    'id: MY-001\nname: mine\nlevel: CL0\ngroup: base\nsends: nothing\nspec_ref: [SAFE-010]\nrequired: false\nassertions:\n  it has an interlock: $count($interlocks) > 0\n',
  );
  const tried = await fleet(
    'fleet.yaml',
    '--specs',
    'my',
    '--only',
    'MY-001',
    '--baseline',
    'all',
    '--out-dir',
    'tried',
  );
  expect([tried.code, tried.each('trend')]).toEqual([5, { arm: 'worse', conveyor: 'same', lab: 'same' }]);
  expect(tried.result.causes).toMatchObject([
    { test: 'MY-001', what: 'not so: it has an interlock', subjects: ['arm'] },
  ]);

  for (const [args, message] of [
    [['--merge', 's1', 'tried'], 'are not of one fleet'],
    [['--merge', 'my'], "is no fleet's --out-dir"],
    [['fleet.yaml', '--baseline', 'my'], 'holds no report of any of these subjects'],
    [['fleet.yaml', '--baseline', 'all', '--out-dir', 'all/'], 'would write over the --baseline'],
  ]) {
    expect(await fleet(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
  writeFileSync(at('s1', 'lab.json'), JSON.stringify({ ...readJson(at('s1', 'lab.json')), level_achieved: 'CL2' }));
  expect(await fleet('--merge', 's1', 's2')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('lab.json is not a valid'),
  });
});

it("writes over no file of the user's", async () => {
  const { at, fleet } = fleetIn([{ name: 'package', reference: 'arm' }]);
  writeFileSync(at('package.json'), '{}');
  expect((await fleet('fleet.yaml', '--out-dir', '.')).code).toBe(2);
  expect((await fleet('fleet.yaml', '--markdown', 'fleet.yaml')).code).toBe(2);
  expect([readdirSync(at()), readJson(at('package.json'))]).toEqual([['fleet.yaml', 'package.json'], {}]);
});

describe('the subjects', () => {
  function read(text) {
    const file = join(scratch(), 'fleet.yaml');
    writeFileSync(file, text);
    return fleetSubjects([file]).subjects;
  }

  it.each([
    ['subjects: [{name: a, refrence: arm}]', 'unknown key refrence; did you mean reference?'],
    ['subjects: [{name: a, reference: arm}, {name: A, reference: lab}]', 'two subjects are named A'],
    ['subjects: [{name: ../a, reference: arm}]', 'cannot name a subject'],
    ['subjects: [{name: a\\b, reference: arm}]', 'cannot name a subject'],
    ['subjects: [{reference: arm}]', 'subject 1: it needs a name'],
    ['subjects: [{name: a}]', 'name one subject'],
    ['subjects: [{name: a, reference: arm, level: CL9}]', 'its level cannot be used'],
    ['subjects: [{name: a, reference: arm, allow_actuation: true}]', 'never actuates hardware'],
    ['subjects: [{name: a, reference: arm, strict: "no"}]', 'true or false'],
    ['subjects: [{name: a, name: b, reference: arm}]', 'is not YAML'],
    ['subject: []', 'unknown key subject'],
    ['', 'must hold subjects'],
  ])('of %s are refused', (text, message) => expect(() => read(text)).toThrow(message));

  it('are read as people type them', () => {
    const text =
      '\ufeffsubjects:\r\n\r\n  - &a { name: a, package: p, site_limits: l, requireLevel: cl2 }\r\n  - { <<: *a, name: b, strict: false }\r\n';
    const flags = { package: 'p', siteLimits: 'l', requireLevel: 'CL2' };
    expect(read(text).map((subject) => subject.flags)).toEqual([flags, flags]);
  });

  it('are named for their folders, and dealt out alike in whatever order they come', () => {
    const root = scratch();
    const folders = ['labs/pump', 'robots/pump', 'labs/oven', 'labs/oven'].map((path) => join(root, path));
    for (const folder of folders) mkdirSync(folder, { recursive: true });
    const shards = (paths) =>
      [1, 2].map((index) => inShard(fleetSubjects(paths).subjects, { index, of: 2 }).map(({ name }) => name));
    expect(shards(folders)).toEqual([['labs.pump', 'robots.pump'], ['oven']]);
    expect(shards(folders.toReversed())).toEqual(shards(folders));
  });
});
