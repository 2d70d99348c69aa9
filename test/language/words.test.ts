import { describe, expect, it } from 'vitest';
import { launchReference } from '../../cli/launch-reference.js';
import { proveTest } from '../../interpreter/prove/prove.js';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { compileTexts, runTrials, specText } from '../support/interpreter.js';

const conveyor = inProcess(() => referenceSubject('conveyor'));
const entryOf = async (steps) => (await runTrials([['nothing', steps]], conveyor)).entries['TRY-000'];
const compile = (body) => compileTexts({ 'TRY-001': specText('TRY-001', 'nothing', body) });
const faultsOf = (body) =>
  compile(body).then(
    () => [],
    ({ diagnostics }) => diagnostics,
  );
const holds = (condition) => ({ assert: { 'it holds': condition } });
const NOTHING = "$bindings[mode = 'hardware']";

it.each([
  ['pass', '', [{ pick: '$value([1, 2, 3][$ > 1])', as: 'one' }, holds('$one = 2')]],
  ['pass', '', [{ pick_all: '$devices[true].device_id', as: 'ids' }, holds('$ids = [$primary.device_id]')]],
  ['pass', '', [{ pick: [[1, 2]], as: 'one' }, holds('$one = [1, 2]')]],
  ['skip', 'it needs a machine (plug in 1)', [{ pick: NOTHING, needs: 'a machine', remedy: 'plug in {{ 1 }}' }]],
  ['fail', 'nothing to pick', [{ pick_all: NOTHING }]],
  ['fail', 'typo is absent', [{ pick: '$devices[typo = 1]', needs: 'a device' }]],
  ['fail', 'must be a list', [{ pick: '$primary.mode', needs: 'a mode' }]],
  ['pass', '', [{ for_each: '$devices[true]', each: 'device', steps: [holds('$exists($device.mode)')] }]],
  ['fail', 'this list is empty', [{ for_each: NOTHING, each: 'one', steps: [] }]],
  ['pass', '', [holds({ none: NOTHING }), holds({ some: '$devices' })]],
  ['fail', '["simulated"]', [holds({ none: '$devices.mode' })]],
  ['fail', 'not so: it holds', [holds({ some: NOTHING })]],
  ['fail', 'typo is absent', [holds({ none: '$devices.typo' })]],
  ['fail', 'must be a list', [holds({ some: '$run.read_only' })]],
  ['skip', 'it needs a machine', [{ needs: { 'a machine': { some: NOTHING } } }]],
])('%s, saying "%s": %j', async (status, said, steps) => {
  const entry = await entryOf(steps);
  expect([entry.status, entry.detail ?? '']).toEqual([status, expect.stringContaining(said)]);
});

const withRule = (rule) => `steps: [{ read: $primary, as: r }]
assertions: { it holds: $r.revision = 0 }
catches: { wrong: { subject: conveyor, fails: it holds, rules: [{ response: { result.revision: 7 }, ${rule} }] } }`;

it.each([
  ['steps: [{ pick: $bindings, as: one }, { note: "{{ $one.inptu }}" }]', 'unknown-member'],
  ['steps: [{ pick: $bindings, remedy: try again }]', 'bad-value'],
  ['steps: [{ pick: $bindings, needs: { one: $run.remote } }]', 'bad-value'],
  ['steps: [{ needs: a binding }]', 'bad-value'],
  ['assertions: { it holds: { some: $bindings, none: $devices } }', 'missing-key'],
  ['assertions: { it holds: { else: warn } }', 'missing-key'],
  ['assertions: { it holds: { some: bindings } }', 'bad-value'],
  ['steps: [{ call: mhs.hello, params: { <<: $hello } }]', 'yaml-misread'],
  [withRule('on: [mhs.resource.raed]'), 'unknown-method'],
  [withRule(''), 'missing-key'],
])('does not compile: %s', async (body, code) => {
  expect(await faultsOf(body)).toMatchObject([{ code }]);
});

it.each([
  ['on: mhs.resource.read', true],
  ['on: [mhs.command, mhs.resource.read], when: $exists($response.result)', true],
  ['on: mhs.resource.read, when: $exists($response.error)', false],
  ['on: mhs.command', false],
])('a rule with %s matches a read: %s', async (rule, caught) => {
  const suite = await compile(withRule(rule));
  expect((await proveTest(suite.tests[0], suite, launchReference)).catches).toMatchObject([{ caught }]);
});

describe('a merge key', () => {
  it('merges, and the own member prevails', async () => {
    const { tests } = await compile('let:\n  usual: &usual { a: 1, b: 2 }\n  other: { b: 3, <<: *usual }');
    expect(tests[0].node.object.let.other).toEqual({ a: 1, b: 3 });
  });

  it('has a fault in what it merged shown where that was written', async () => {
    const faults = await faultsOf('let:\n  usual: &usual { a: $nope }\n  other: { <<: *usual }');
    expect(faults.map(({ place }) => place.excerpt[0].text)).toEqual(Array(2).fill('  usual: &usual { a: $nope }'));
  });
});
