import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { specText } from '../support/interpreter.js';

const root = mkdtempSync(join(tmpdir(), 'mhs-run-typos-'));
afterAll(() => rmSync(root, { recursive: true }));

const PROCEDURES = {
  echo: 'takes: [of]\nsteps: []\ngives: $of',
  relay: 'takes: [of]\nsteps: [{ use: slip, with: { of: $of } }]',
  slip: 'takes: [of]\nsteps: [{ note: "{{ $of.inptu ?? $of.anything_else }}" }]',
};

function compile(bodies, only = undefined) {
  const folder = mkdtempSync(join(root, 'specs-'));
  const ids = bodies.map((_, index) => `TRY-00${index}`);
  for (const [index, id] of ids.entries())
    writeFileSync(join(folder, `${id}.yaml`), specText(id, 'estop', bodies[index]));
  for (const [name, text] of Object.entries(PROCEDURES))
    writeFileSync(join(folder, `${name}.yaml`), `procedure: ${name}\nname: a trial\n${text}`);
  const tests = Object.fromEntries(ids.map((id) => [id, ['PROTO-001']]));
  writeFileSync(join(folder, 'traceability.json'), JSON.stringify({ tests }));
  return compileSuite([folder], only);
}

const guesses = (body) =>
  compile([body]).then(
    () => [],
    ({ diagnostics }) =>
      diagnostics.map(({ suggestion }) => /^did you mean (\S+)\?/.exec(suggestion)?.[1] ?? suggestion),
  );
const reading = (steps, path) => `steps: [${steps}]\nassertions: { it holds: "$not($exists(${path}))" }`;
const caught = (subject, rule) =>
  `assertions: { it holds: $run.remote }\ncatches: { wrong: { subject: ${subject}, fails: it holds, rules: [{ ${rule} }] } }`;

it.each([
  ['input', reading('{ use: echo, with: { of: $probe }, as: x }', '$x.inptu')],
  ['input', reading('{ use: relay, with: { of: $probe } }, { use: slip, with: { of: $primary } }', '$probe')],
  ['input', reading('{ let: { x: { to: $probe } } }', '$x.to.inptu')],
  ['input', reading('{ for_each: $bindings, each: b, steps: [], gives: { to: $b }, as: x }', '$x.to.inptu')],
  ['what', reading('{ pick: [{ what: 1 }, { what: 2, why: 3 }], as: x }', '$x.waht')],
  ['revision', reading('{ read: $probe, as: x }', '$x.revison')],
  ['state_hash', reading('{ read: $probe, as: x }', '$x.sate_hash')],
  ['state_hash', reading('{ read: $probe, as: x }', '$x.stateHash')],
  ['mhs_code', reading('{ command: $probe, as: x }', '$x.error.mhs_cod')],
  ['retryable', reading('{ read: $probe, fails_with: [MHS.*], as: x }', '$x.data.retriable')],
  ['revision', reading('{ read: $probe, may_fail_with: [MHS.*], as: x }', '$x.revison')],
  ['engaged', reading('{ poll: { call: mhs.safety.status }, until: $run.remote, as: x }', '$x.estop.engagd')],
  ['status', reading('{ start: { command: $probe }, as: h }, { await: $h, as: x }', '$x.stauts')],
  ['prev_digest', reading('{ call: mhs.evidence.export, as: x }', '$x.receipts.evidence.prev_digets')],
  ['latching', reading('', '$devices.safety.estop.latchng')],
  ['max_batch', reading('', '$hello.limits.max_bacth')],
  ['mhs.unsubscribe', 'steps: [{ call: mhs.unsubscrbe, may_fail_with: [MHS.*] }]'],
  ['mhs.unsubscribe', 'steps: [{ prepare: unsubscribe }]'],
  ['mhs.command', 'steps: [{ frame: { json: { method: mhs.comand } } }]'],
  ['conveyor', caught('convyor', 'on: mhs.hello')],
  ['conveyor', caught('{ reference: convyor }', 'on: mhs.hello')],
  ['revision', caught('conveyor', 'on: mhs.resource.read, when: $response.result.revison = 0')],
])('suggests %s: %s', async (meant, body) => {
  expect(await guesses(body)).toEqual([meant]);
});

it.each([
  reading('{ read: $probe, as: x }', '$x.vendor_extra.revison'),
  reading('{ read: $probe, as: x }', '$x.state.revison'),
  reading('{ read: $probe, as: x }', "$lookup($x, 'revisions')"),
  reading('{ call: mhs.subscribe, as: x }', "$set($x, 'stream', 1).stream"),
  reading('{ use: echo, with: { of: $probe }, as: x }', '$x.display_name'),
  'steps: [{ call: mhs.devices.set, fails_with: [MHS.PROTOCOL.METHOD_NOT_FOUND] }]',
  "steps: [{ call: $value('mhs.devices.set') }, { call: mhs.no.such.thing }, { call: x-mhs.command }]",
])('lets be what is no slip, or is meant: %s', async (body) => {
  expect(await guesses(body)).toEqual([]);
});

it('with --only, compiles the named tests and what they use, and no other', async () => {
  const bodies = [
    'after: [TRY-001]\nsteps: [{ use: relay, with: { of: 1 } }]',
    'steps: []',
    'steps: [{ raed: $probe }]',
  ];
  const { tests, procedures } = await compile(bodies, ['try-000']);
  expect(tests.map(({ id }) => id)).toEqual(['TRY-001', 'TRY-000']);
  expect(['relay', 'slip', 'echo'].map((name) => procedures.has(name))).toEqual([true, true, false]);
  await expect(compile(bodies, ['TRY-*'])).rejects.toThrow('unknown key raed');
});
