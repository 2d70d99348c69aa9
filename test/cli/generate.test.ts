import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLASSES } from '../../catalogue/classes.js';
import { allRules } from '../../catalogue/requirements.js';
import { readRuleNotes } from '../../generators/rule-notes.js';
import { readRuleTexts } from '../../generators/rule-texts.js';
import { readLock, releasedTable } from '../../interpreter/compile/lock.js';
import { readJson, scratch } from '../support/command.js';
import { workbench } from './workbench.js';

it('the inventory has the published counts, and a reason for each requirement that stays unchecked', () => {
  const { counts, extended_counts, requirements } = readJson('specs/applicability.json');
  expect(counts).toEqual({
    normative_ids: 583,
    executable: 52,
    editorial: 64,
    report_process: 41,
    level_not_claimed: 4,
    out_of_profile: 153,
    not_verified: 269,
  });
  expect(extended_counts.executable).toBeGreaterThanOrEqual(180);
  const unchecked = Object.values(requirements).filter((entry) => entry.extended_disposition === 'not_verified');
  expect(Object.keys(readJson('specs/unchecked.json'))).toEqual(expect.arrayContaining(unchecked.map(({ id }) => id)));
});

it('writes the same bytes every time; --check names what is stale, and writes nothing', async () => {
  const { run, read, edit } = workbench();
  await run('generate');
  expect(await run('generate', '--check')).toMatchObject({ code: 0 });
  const [before, lock] = [read('docs/tests.md'), read('specs/lock.json')];
  edit('specs/op/OP-003.yaml', /^name: .*/m, 'name: <script>[a](b) | *c*');
  expect(await run('generate', '--check')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^(note: .*\n)?stale docs\/tests.md\n$/),
  });
  expect(read('docs/tests.md')).toBe(before);
  await run('generate');
  expect(read('docs/tests.md')).toContain('\\<script\\>\\[a\\](b) \\| \\*c\\*');
  expect(read('specs/lock.json')).toBe(lock);
});

it("does not write over a page of the user's own", async () => {
  const { run, read, at } = workbench();
  mkdirSync(at('docs'));
  writeFileSync(at('docs/tests.md'), 'mine');
  expect([(await run('generate')).code, read('docs/tests.md')]).toEqual([2, 'mine']);
});

it('--release takes a changed test only under a later version, and earlier reports stay known', async () => {
  const { run, read, at } = workbench();
  await run('new', 'HOST-001');
  expect((await run('generate', '--release', '1.4.1')).code).toBe(2);
  expect((await run('generate', '--release', '1.5.0')).code).toBe(0);
  expect(read('specs/suite.yaml')).toContain('version: 1.5.0');
  await run('new', 'HOST-002', 'specs/extended');
  expect((await run('generate', '--release', '1.5.0')).code).toBe(0);
  const lock = readLock(at('specs/lock.json'));
  const added = (version) => releasedTable(version, lock).tests.filter(({ id }) => id.startsWith('HOST')).length;
  expect(['1.4.1', '1.5.0', '1.4.1+extended.1', '1.5.0+extended.2', '1.5.0+extended.3'].map(added)).toEqual([
    0, 1, 0, 1, 2,
  ]);
});

it('--amend takes a mended test under the same numbers, and no change to the table of tests', async () => {
  const { run, edit, at } = workbench();
  const amend = () => run('generate', '--release', '1.4.1', '--amend');
  const before = readLock(at('specs/lock.json'));
  edit('specs/op/OP-003.yaml', /^name: .*/m, 'name: mended');
  expect((await amend()).code).toBe(0);
  const after = readLock(at('specs/lock.json'));
  expect({ ...after, tests: [] }).toEqual({ ...before, tests: [] });
  expect(after.tests.find(({ id }) => id === 'OP-003').name).toBe('mended');
  edit('specs/op/OP-003.yaml', /^level: .*/m, 'level: CL3');
  expect((await amend()).code).toBe(2);
});

it('the rules that the published inventory leaves out stand beside it, and each rule of a tested chapter has a digest', () => {
  const { requirements, further_requirements, duplicate_locations, clause_counts } =
    readJson('specs/applicability.json');
  const further = Object.values(further_requirements);
  const inArea = (area) => further.filter((entry) => entry.area === area).length;
  expect([inArea('CORE'), inArea('DRV'), clause_counts.rules, duplicate_locations]).toEqual([90, 23, 700, []]);
  expect(requirements['ADPT-020']).toMatchObject({ doc: 'MHS/spec/06-adapters.md', line: 209 });
  const cited = [...Object.values(requirements), ...further].filter(
    (entry) => entry.extended_disposition === 'executable',
  );
  expect(cited.filter(({ text_digest }) => text_digest === null)).toEqual([]);
});

describe('what is said of each rule', () => {
  it('a reason for a tested rule is stale, and so is a judgement of an untested one', async () => {
    const { run, read, edit } = workbench();
    await run('generate');
    const before = [read('specs/unchecked.json'), read('specs/clauses.json')];
    edit('specs/unchecked.json', '{', '{\n  "OP-003": "too hard",');
    edit('specs/clauses.json', '{', '{\n  "GOV-001": "whole",');
    const { code, stdout } = await run('generate', '--check');
    expect([code, ...stdout.split('\n').slice(0, 2)]).toEqual([
      1,
      'stale OP-003 in unchecked.json: it has a test',
      'stale GOV-001 in clauses.json: no test cites it',
    ]);
    await run('generate');
    expect([read('specs/unchecked.json'), read('specs/clauses.json')].map((text) => JSON.parse(text))).toEqual(
      before.map((text) => JSON.parse(text)),
    );
  });

  it('a rule that is not judged counts as neither, and is named unless the suite judges none', async () => {
    const { run, at } = workbench();
    const counts = () => readJson(at('specs/applicability.json')).clause_counts;
    writeFileSync(at('specs/clauses.json'), '{"OP-003": "whole", "OP-004": {"left": "a clause", "why": "a reason"}}');
    await run('generate');
    expect(counts()).toMatchObject({ whole: 1, in_part: 1, not_judged: counts().cited - 2 });
    expect((await run('generate', '--check')).stdout).toMatch(/does not judge .*OP-001, OP-005/);
    expect((await run('explain', 'OP-004', 'specs', '--json')).stdout).toContain('"left": "a clause"');
    rmSync(at('specs/clauses.json'));
    await run('generate');
    expect(await run('generate', '--check')).toMatchObject({ code: 0, stdout: 'all generated files are up to date\n' });
  });

  it.each([
    ['{"OP-003": "partly"}', /OP-003 .* must be "whole"/],
    ['{"OP-003": {"left": "a clause"}}', /OP-003 .* must be "whole"/],
    ['{"OP-003": "whole",\n"OP-003": "whole"}', /line 2 .* a second time|OP-003/],
  ])('refuses %s', (text, message) => {
    const root = scratch();
    writeFileSync(join(root, 'clauses.json'), text);
    expect(() => readRuleNotes(root)).toThrow(message);
  });
});

describe('the text of a rule', () => {
  function read(text) {
    const folder = scratch();
    writeFileSync(join(folder, 'chapter.md'), text);
    return readRuleTexts(folder);
  }
  const RULE =
    '**OP-001.** One two\nthree.\n\n> A note\n> on it.\n\n| a | b |\n|---|---|\n\n```sh\n# code\nfour\n```\n\n## Next\n\nfive';

  it.each([
    ['One two\nthree', 'One\r\n  two three', true],
    ['note\n> on', 'note on', true],
    ['| a | b |\n|---|', '|a  |b  |\n|-----|', true],
    ['five', 'six', true],
    ['two', 'Two', false],
    ['A note', 'No note', false],
    ['four', 'five', false],
  ])('with %j as %j, its digest is the same: %s', (from, to, same) => {
    expect(read(RULE.replace(from, to))[0].digest === read(RULE)[0].digest).toBe(same);
  });

  it('is found under every form of id, and only the plain form is counted', () => {
    const opening = ['OP-001.', 'OP-001a.', 'OP-001a.1.', 'OP-001b (replay).', 'DRV-001:', 'OP-001', 'SHA-256'];
    expect(read(opening.map((id) => `**${id}** Text.`).join('\n\n')).map(({ id, counted }) => [id, counted])).toEqual([
      ['OP-001', true],
      ...['OP-001a', 'OP-001a.1', 'OP-001b', 'DRV-001'].map((id) => [id, false]),
    ]);
  });

  it.each(['**OP-12.**', '**OP-002**:', '**OP-001.x.**', '- **OP-002.**', '**MHS-A-001.**'])(
    '%s is an error',
    (opening) => {
      expect(() => read(`**OP-001.** Text.\n\n${opening} Text.`)).toThrow(/cannot read .* at chapter.md:3/);
    },
  );
});

describe('--spec-dir', () => {
  function standard(at, change) {
    mkdirSync(at('standard'));
    for (const { id, doc } of change(allRules())) {
      appendFileSync(
        at(`standard/${doc}`),
        `**${id}${/^(CORE|DRV)/.test(id) ? ':' : '.'}** Its own sentence, which mentions **OP-998.**\r\n\r\n`,
      );
    }
  }

  it('reports what was added, removed and moved; a test can then cite the new id', async () => {
    const { run, read, at } = workbench();
    standard(at, (all) => [
      ...all
        .filter(({ id }) => id !== 'HOST-001')
        .map((entry) => (entry.id === 'OP-003' ? { ...entry, doc: 'new.md' } : entry)),
      { id: 'OP-900', doc: 'new.md' },
    ]);
    const { code, stdout } = await run('generate', '--spec-dir', 'standard');
    expect([code, ...stdout.split('\n').slice(0, 3)]).toEqual([
      0,
      'added OP-900 (new.md)',
      'removed HOST-001 (09-host-profile.md)',
      'moved OP-003 from 02-wire-protocol.md to new.md',
    ]);
    expect(readJson(at('specs/applicability.json')).requirements['OP-900']).toMatchObject({
      doc: 'MHS/spec/new.md',
      line: 3,
    });
    expect(read('specs/applicability.json')).not.toContain('Its own sentence');
    expect((await run('generate', '--check')).code).toBe(0);
    expect([(await run('new', 'OP-900')).code, (await run('check', 'specs')).code]).toEqual([0, 0]);
  });

  it('with --check, exits 1 after a rule is reworded, and names the tests to read again', async () => {
    const { run, at, edit } = workbench();
    standard(at, (all) => all);
    await run('generate', '--spec-dir', 'standard');
    expect((await run('generate', '--spec-dir', 'standard', '--check')).code).toBe(0);
    edit('standard/04-safety.md', '**SAFE-030.** Its', '**SAFE-030.** Not its');
    const { code, stdout } = await run('generate', '--spec-dir', 'standard', '--check');
    expect([code, ...stdout.match(/^reworded.*/gm)]).toEqual([
      1,
      expect.stringMatching(/^reworded SAFE-030 \(04-safety.md:\d+\): read again SAFE-031/),
    ]);
  });

  it('names an orphaned test, and writes nothing', async () => {
    const { run, at } = workbench();
    standard(at, (all) => all.filter(({ id }) => id !== 'SAFE-042'));
    const { code, stdout } = await run('generate', '--spec-dir', 'standard');
    expect([code, stdout, existsSync(at('docs'))]).toEqual([
      1,
      expect.stringContaining('orphaned TSAFE-001, which cites SAFE-042'),
      false,
    ]);
  });
});

it('--catalogue reports added, changed and removed classes, and the tests that name a removed one', async () => {
  const { run, at } = workbench();
  const [first, ...rest] = CLASSES.filter(({ capability_id }) => capability_id !== 'cap.world.seed.v1');
  const capabilities = [{ ...first, risk_class: 'R3' }, { ...first, capability_id: 'cap.fresh.thing.v1' }, ...rest];
  writeFileSync(at('capabilities.json'), JSON.stringify({ capabilities }));
  const { code, stdout } = await run('generate', '--catalogue', 'capabilities.json');
  const said = [
    'added cap.fresh.thing.v1',
    `changed ${first.capability_id}: risk_class`,
    'removed cap.world.seed.v1',
    'orphaned FID-025, which names cap.world.seed.v1',
  ];
  expect([code, stdout.split('\n')]).toEqual([1, expect.arrayContaining(said)]);
});
