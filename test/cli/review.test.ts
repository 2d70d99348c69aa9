import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { findFiles, isWithin } from '../../interpreter/compile/find-files.js';
import { explainProcedures, explainTest, lead } from '../../interpreter/review/explain.js';
import { flattened } from '../../interpreter/review/outline.js';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { groundsText } from '../../reports/explain-outcome.js';
import { renderHtml } from '../../reports/html.js';
import { callCommand } from '../support/call-command.js';
import { compileTexts, runTrials, specText } from '../support/interpreter.js';
import { workbench } from './workbench.js';

const trial = (steps, rest = '') =>
  compileTexts({ 'TRY-001': specText('TRY-001', 'estop', `steps: ${JSON.stringify(steps)}\n${rest}`) });

describe('explain', () => {
  it('leads every test with ten lines at most, and a sentence that a catch breaks comes first', async () => {
    const { tests, procedures } = await compileSuite();
    for (const test of tests.map((plan) => explainTest(plan, procedures))) {
      const lines = lead(['id', 'level', 'see also'], test, 'under --read-only');
      expect(lines.length, test.id).toBeLessThanOrEqual(10);
    }
    const steps = ['aside', 'point'].map((sentence) => ({ kind: 'assertion', says: '', sentence, parts: [] }));
    expect(lead([], { steps, needs: [], catches: [{ fails: 'point' }] }, '')[1]).toBe('Must hold   point');
    const { stdout } = await callCommand(['explain', 'safe-014']);
    expect(stdout).toMatch(/^SAFE-014 .*See also +TSAFE-112.*Sends .*mhs.command.*Skips .*Must hold .*--full/s);
    expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(10);
  });

  it('gives every key of a step, and cleanup last', async () => {
    const { tests, procedures } = await trial(
      [
        { finally: [{ wait: 1 }] },
        { for_each: [1], each: 'n', steps: [{ wait: 2 }], gives: '$n + 1', as: 'some' },
        { poll: { read: '$primary' }, as: 'state', until: '$state.revision >= 0', within_ms: 750 },
      ],
      'assertions: { it ran: $exists($some) }',
    );
    const said = flattened(explainTest(tests[0], procedures).steps).map(({ says }) => says);
    expect(said.join('\n')).toMatch(
      /^for each.*give \$n \+ 1.*within_ms = 750.*it ran.*when the test ends.*wait 1 ms$/s,
    );
  });

  it('takes a procedure, and the index has each with its tests', async () => {
    const suite = await compileSuite();
    const index = explainProcedures(suite);
    expect(index).toHaveLength(suite.procedures.size);
    expect(index.find(({ procedure }) => procedure === 'refused').used_by).toContain('SAFE-014');
    expect((await callCommand(['explain', 'Refused'])).stdout).toMatch(
      /Takes command, codes.*the receipt is a refusal/s,
    );
    expect((await callCommand(['explain', 'refusd'])).stderr).toContain('did you mean refused');
    expect((await callCommand(['list', '--procedures'])).stdout).toContain('refused(command, codes)');
  });
});

it("a folder of one's own has every packaged procedure", async () => {
  const [own, packaged] = [await trial([{ wait: 1 }], 'assertions: { it ran: $exists($hello) }'), await compileSuite()];
  expect([...own.procedures.keys()].sort()).toEqual([...packaged.procedures.keys()].sort());
});

it('each spec names an editor schema within the spec folder', () => {
  const { root, files } = findFiles([]);
  const astray = files
    .filter((file) => file.endsWith('.yaml'))
    .filter((file) => {
      const schema = resolve(dirname(file), /^#.*\$schema=(\S+)/.exec(readFileSync(file, 'utf8'))?.[1] ?? 'none');
      return !isWithin(schema, root) || !existsSync(schema);
    });
  expect(astray).toEqual([]);
});

it("a scaffold names its folder's schema, and is executable only once it is written", async () => {
  const { run, read, edit } = workbench();
  const entry = async () =>
    (await run('generate')) && JSON.parse(read('specs/applicability.json')).requirements['CAP-001'];
  await run('new', 'CAP-001');
  expect(read('specs/cap/CAP-001.yaml')).toContain('$schema=../schemas/spec.schema.json\n');
  expect(await entry()).toMatchObject({ disposition: 'not_verified', basis: expect.stringMatching(/not written/) });
  expect(read('specs/unchecked.json')).toContain('CAP-001');
  edit('specs/cap/CAP-001.yaml', /.*- untested.*\n/, '');
  expect(await entry()).toMatchObject({ disposition: 'executable', checks: ['CAP-001'] });
});

describe('a failure rests on', () => {
  const read = (as) => ({ read: '$primary', as });
  const aside = { call: 'mhs.safety.status', to: '$primary' };
  const command = { command: { to: '$probe', input: '$probe.input' }, as: 'receipt' };
  const wrong = (condition) => ({ assert: { 'it is so': condition } });
  const failing = async (steps) =>
    (
      await runTrials(
        [['actuation', steps]],
        inProcess(() => referenceSubject('conveyor')),
      )
    ).outcomes[0];

  it.each([
    ['the answer that it reads', [aside, read('a'), command, wrong('$a.revision < 0')], ['resource.read']],
    [
      'the commands between two answers',
      [read('a'), aside, command, read('b'), aside, wrong('$a.revision > $b.revision')],
      ['resource.read', 'command', 'resource.read'],
    ],
    [
      'what a name was made from',
      [
        read('a'),
        aside,
        { let: { some: ['$a.revision'] } },
        { for_each: '$some', each: 'n', steps: [wrong('$n < 0')] },
      ],
      ['resource.read'],
    ],
    [
      'a request that was awaited',
      [
        aside,
        { start: { command: { to: '$probe', input: '$probe.input' } }, as: 'h' },
        { await: '$h', as: 'r' },
        wrong("$r.status = 'no'"),
      ],
      ['command'],
    ],
    ['the request that was not refused', [read('a'), { ...aside, fails_with: ['MHS.*'] }], ['safety.status']],
    ['nothing, if it reads only the manifest', [aside, wrong('$count($devices) = 0')], []],
  ])('%s', async (_name, steps, methods) => {
    const { failures } = await failing(steps);
    expect(failures[0].exchanges.map(({ request }) => request.method.slice('mhs.'.length))).toEqual(methods);
  });

  it('what the terminal and the page then show', async () => {
    const outcome = await failing([aside, command, wrong("$receipt.status = 'no'")]);
    expect(groundsText(outcome, { colour: false })).toEqual([
      '  it rests on:',
      expect.stringMatching(/^ {2}-> mhs.command \{.*"capability_id"/),
      expect.stringMatching(/^ {2}<- \{"status":"completed"/),
    ]);
    const page = renderHtml(undefined, { table: { tests: [] }, outcomes: [outcome] });
    const [grounds, rest] = page.split('What the failure rests on')[1].split('All requests and replies');
    expect([grounds, rest].map((part) => part.includes('mhs.safety.status'))).toEqual([false, true]);
    expect(grounds).toMatch(/<pre tabindex="0">\{\n {2}&quot;jsonrpc/);
  });
});
