import { existsSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { callCommand } from '../support/call-command.js';
import { start } from '../support/command.js';
import { workbench } from './workbench.js';

describe('new', () => {
  it('makes a spec that compiles beside the suite, and cannot pass until it is written', async () => {
    const { run, json, edit } = workbench();
    expect((await run('new', 'host-001', 'mine')).code).toBe(0);
    expect((await run('check', 'specs', 'mine')).code).toBe(0);
    expect((await json('mine', '--reference', 'arm')).tests).toMatchObject([{ id: 'HOST-001', status: 'skip' }]);
    expect((await run('prove', 'mine')).code).toBe(1);
    edit('mine/host/HOST-001.yaml', /.*- untested.*\n/, '');
    expect((await run('prove', 'mine')).code).toBe(0);
    const report = await json('specs', 'mine', '--reference', 'arm');
    expect(report.tests).toContainEqual(expect.objectContaining({ id: 'HOST-001', status: 'pass' }));
    expect(report.suite_version).toMatch(/\+local\./);
  });

  it('cites a lettered rule, under a grouped id, and a rule of the driver profile under its own', async () => {
    const { run, read } = workbench();
    await run('new', 'reg-003A.1', 'mine');
    await run('new', 'drv-001', 'mine');
    expect(JSON.parse(read('mine/traceability.json')).tests).toEqual({
      'DRV-001': ['DRV-001'],
      'TREG-101': ['REG-003a.1'],
    });
    expect((await run('check', 'mine')).code).toBe(0);
  });

  it.each([
    [['OP-003'], /already a test OP-003/],
    [['OP-003', 'mine'], /already a test OP-003/],
    [['TOP-900'], /--spec-ref/],
    [['../OP-900'], /of the form/],
  ])('refuses %j, and changes nothing', async (args, message) => {
    const { run, read, at } = workbench();
    const before = read('specs/traceability.json');
    const { code, stderr } = await run('new', ...args);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(read('specs/traceability.json')).toBe(before);
    expect(existsSync(at('mine'))).toBe(false);
  });
});

it.each([[['check']], [['--reference', 'arm']]])('%j --watch repeats on every save', async (args) => {
  const { cwd, edit } = workbench();
  const { until, child, ended } = start([...args, 'specs/op/OP-003.yaml', '--watch'], { cwd });
  await until(/watching/);
  edit('specs/op/OP-003.yaml', '$second.replayed', '$secnd.replayed');
  await until(/did you mean \$second.*watching/s);
  edit('specs/op/OP-003.yaml', '$secnd', '$second');
  await until(/watching.*watching.*(compile|1 passed).*watching/s);
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
});

describe('inspect', () => {
  it('shows inputs, their source and the planned probes, and calls no driver', async () => {
    const { at, json } = workbench([]);
    const driver = `import { createEndpoint } from ${JSON.stringify(new URL('../../dist/reference.js', import.meta.url))};
      import createBath from ${JSON.stringify(new URL('../../docs/example/bath.mjs', import.meta.url))};
      const [{ manifest, bridge }] = createBath().devices;
      export default () => createEndpoint({ devices: [{ manifest, bridge: { ...bridge, call: () => process.exit(9) } }] });`;
    writeFileSync(at('driver.mjs'), driver);
    const { probe } = await json('inspect', '--factory', 'driver.mjs');
    expect(probe).toMatchObject({ input: { target_temperature: 37 }, input_source: 'class example' });
    expect(probe.limit_plan.probes.map(({ value }) => value)).toEqual([81, 3]);
  });

  it('--eval is as strict as a spec', async () => {
    const evaluate = (expression) => callCommand(['inspect', '--reference', 'lab', '--eval', expression]);
    expect(await evaluate('$count($devices)')).toMatchObject({ code: 0, stdout: '3\n' });
    expect(await evaluate('$probe.inptu')).toMatchObject({ code: 2, stderr: expect.stringContaining('mean input') });
    expect(await evaluate('$hello.nope')).toMatchObject({ code: 2, stderr: expect.stringContaining('nope') });
  });
});

describe('prove', () => {
  const catchOf = 'response: { result.replayed: false }';
  it.each([
    ['a catch that survives', catchOf, 'response: { result.replayed: true }', /does not catch/],
    ['a rule that never matches', /mhs.command(?=\s+response: \{ result.replayed: false)/, 'mhs.nope', /never matched/],
    [
      'a catch that fails another sentence',
      'fails: it is marked as a replay',
      'fails: the repeat succeeds',
      /not on this sentence/,
    ],
    ['a test without a catch', /catches:.*/s, '', /nothing shows that this test can fail/],
  ])('exits 1 for %s', async (_name, from, to, message) => {
    const { run, edit } = workbench();
    edit('specs/op/OP-003.yaml', from, to);
    const { code, stdout } = await run('prove', 'specs/op/OP-003.yaml');
    expect([code, stdout]).toEqual([1, expect.stringMatching(message)]);
  });

  it("lists the assertions that no catch fails; a reason takes one off the list, and is no part of the test's meaning", async () => {
    const { run, edit, json } = workbench(['specs', 'before']);
    const [spec, tautology] = ['specs/safe/SAFE-050.yaml', 'one is one'];
    const listed = `1 assertion(s) that no catch of these tests makes fail:\n  SAFE-050  ${tautology}  (${spec}:`;
    for (const folder of ['specs', 'before'])
      edit(spec.replace('specs', folder), 'assertions:', `assertions:\n  ${tautology}: 1 = 1`);
    expect(await run('prove', spec)).toMatchObject({ code: 0, stdout: expect.stringContaining(listed) });
    edit(spec, '1 = 1', '{ that: 1 = 1, unprovable: it is so }');
    expect((await run('prove', spec)).stdout).not.toContain(tautology);
    expect((await json('prove', spec)).tests[0].uncaught).toMatchObject([
      { sentence: tautology, unprovable: 'it is so' },
    ]);
    expect((await run('diff', 'before', 'specs')).stdout).not.toContain('SAFE-050');
  });

  it("a procedure's assertion needs a catch in one test of the run", async () => {
    const uncaught = async (only) => JSON.parse((await callCommand(['prove', '--only', only, '--json'])).stdout).tests;
    const ofProcedure = (tests) =>
      tests.flatMap((test) => test.uncaught).filter(({ procedure }) => procedure === 'carried_out');
    expect(ofProcedure(await uncaught('OP-004'))).not.toEqual([]);
    expect(ofProcedure(await uncaught('OP-001,OP-004'))).toEqual([]);
  });

  it('--json says what was caught', async () => {
    const { stdout } = await callCommand(['prove', '--only', 'CAP-017', '--json']);
    expect(JSON.parse(stdout)).toEqual({
      tests: [{ id: 'CAP-017', catches: [{ name: expect.any(String), caught: true }], uncaught: [] }],
    });
  });
});

describe('list and explain', () => {
  it('list gives the 48 tests; of all tests, only the two self-checks are unprovable', async () => {
    const listed = async (...args) => JSON.parse((await callCommand(['list', '--json', ...args])).stdout).tests;
    expect(await listed()).toHaveLength(48);
    const unproven = (await listed('--extended')).filter(({ catches }) => catches.length === 0);
    expect(unproven.map(({ id }) => id)).toEqual(['CON-031', 'CON-032']);
  });

  it('explain expands procedures, and finds the tests of a requirement', async () => {
    const { stdout } = await callCommand(['explain', 'op-003', '--full']);
    for (const said of [
      'CL2 requires it when there is a probe',
      'must hold: the command is carried out',
      'the replay is not marked',
    ]) {
      expect(stdout).toContain(said);
    }
    const { requirement, tests } = JSON.parse((await callCommand(['explain', 'SAFE-042', '--json'])).stdout);
    expect([requirement.checks, tests[0].id]).toEqual([['TSAFE-001'], 'TSAFE-001']);
    expect((await callCommand(['explain', 'OP-999'])).code).toBe(2);
  });
});

describe('diff', () => {
  const SPEC = 'new/op/OP-003.yaml';
  const changed = (...differences) => ({ bump: 'patch', changed: [{ id: 'OP-003', differences }] });
  it.each([
    ['layout', SPEC, '$second.replayed = true', '>-\n    $second.replayed\n    =   true', { bump: 'none' }],
    ['a level', SPEC, 'level: CL2', 'level: CL3', changed({ at: 'level', old: 'CL2', new: 'CL3' })],
    ['a rule', SPEC, '$exists($probe)\n', '$exists($hello)\n', changed({ at: 'required > there is a probe' })],
    [
      'an assertion',
      SPEC,
      'replayed = true',
      'replayed = false',
      changed({ at: 'assertions > it is marked as a replay', new: '$second.replayed = false' }),
    ],
    ['a further step', SPEC, 'steps:\n', 'steps:\n  - wait: 1\n', changed({ at: 'steps > 1', new: '{wait: 1}' })],
  ])('sees %s for what it is', async (_name, file, from, to, expected) => {
    const { edit, json } = workbench(['old', 'new']);
    edit(file, from, to);
    expect(await json('diff', 'old', 'new')).toMatchObject(expected);
  });

  it('sees a change in a procedure once, with each test that uses it', async () => {
    const { edit, run } = workbench(['old', 'new']);
    edit('new/procedures/refused.yaml', "= 'rejected'", "!= 'completed'");
    const { stdout } = await run('diff', 'old', 'new');
    expect(stdout).toMatch(
      /changed procedure refused, and so .*SAFE-014.*\n {2}steps > 3 > assert > the receipt is a refusal\n/,
    );
    expect(stdout.match(/!= 'completed'/g)).toHaveLength(1);
    expect(stdout).not.toContain('OP-003');
  });

  it('asks for MINOR when a test is added, and MAJOR when one is retired', async () => {
    const { run, json } = workbench(['old', 'new']);
    await run('new', 'HOST-001', 'new');
    expect(await json('diff', 'old', 'new')).toMatchObject({ added: ['HOST-001'], retired: [], bump: 'minor' });
    expect(await json('diff', 'new', 'old')).toMatchObject({ added: [], retired: ['HOST-001'], bump: 'major' });
  });
});
