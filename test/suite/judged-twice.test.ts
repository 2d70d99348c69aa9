// The specs judge in YAML what the reference endpoint judges in code of its own. Each is the other's check.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { classOf } from '../../catalogue/classes.js';
import { drift } from '../../catalogue/drift.js';
import { limitFaults } from '../../catalogue/limits/limit-faults.js';
import { resolveSubject } from '../../catalogue/subject.js';
import { verifyBundle } from '../../schemas/evidence.js';
import { withValueAt } from '../../schemas/value-path.js';
import { array, device, EXTENSION, needing, number, object, text } from '../catalogue/devices.js';
import { bundleOf, DIGEST, receipt } from '../schemas/samples.js';
import { runOnly, runTrials } from '../support/interpreter.js';
import { fresh, simulator } from './rig.js';

const HEAT = 'cap.thermal.setpoint.v1';
const RUNS = 40;
const oneOf = fc.constantFrom;

/** Both verdicts must come up, or the agreement would show nothing. */
async function expectAgreement(id, manifests, isFaulty) {
  const statuses = new Set();
  for (const manifest of manifests) {
    const { status } = await runOnly(id, { manifests: [manifest] });
    expect(status, JSON.stringify(manifest)).toBe(isFaulty(manifest) ? 'fail' : 'pass');
    statuses.add(status);
  }
  expect(statuses.size).toBe(2);
}

const sample = (arbitrary) => fc.sample(arbitrary, { seed: 43, numRuns: RUNS });

it('CORE-043 fails just the limits that the reference endpoint refuses', async () => {
  const pair = array(number, { minItems: 2, maxItems: 2 });
  const input_schema = needing({ x: { ...number, 'x-mhs-unit': 'mm' }, pair, name: text });
  const limited = (limits, more = {}, key = EXTENSION) =>
    device([{ input_schema, limits }], { safety: { envelope: { [key]: more } } });
  const rules = [
    ...[{ max: 1 }, { min: 2 }, { min: [0, 2] }, { max: [1, 3] }, { max: [1] }, { max: 1e16 }, 'operator_required'],
    ...[{ allowed: [1, 3] }, { allowed: [3] }, { allowed: ['a'] }, { allowed: [] }, { max: 1, per: 'session' }],
    ...[{ unit: 'mm' }, { unit: 'm' }, { names: ['a', 'b'] }, { names: ['b', 'a'] }],
    ...[{ maxx: 1 }, { max: '1' }, { per: 'session' }, { source: 'vendor_doc' }, { source: 'operator' }, 5, null],
  ];
  const twoSources = fc
    .tuple(
      oneOf(['x', 'x'], ['pair', 'pair'], ['pair', 'pair[*]'], ['name', 'name']),
      oneOf(...rules.slice(0, 16)),
      oneOf(...rules.slice(0, 16)),
    )
    .map(([[path, other], rule, second]) => limited({ [path]: rule }, { [other]: second }));
  const manifests = [
    ...rules.map((rule) => limited({ x: rule })),
    ...['y', 'x[*]', 'pair[2]', 'pair[1]'].map((path) => limited({ [path]: { max: 1 } })),
    ...['x', 'cap.*', 'x-cap.*', HEAT, 'x-cap.mhs-test.delay.v1'].map((key) => limited({}, {}, key)),
    limited({ pair: { min: [0, 2] } }, { pair: { max: [1, 3] } }),
    limited({ pair: { min: [0, 2] } }, { 'pair[*]': { max: 1 } }),
    device([{ capability_id: HEAT, limits: { target_temperature: { min: 301 } } }]),
    device([{ capability_id: HEAT, input_schema: needing({ target_temperature: text }) }]),
    device([{ capability_id: HEAT, input_schema: needing({ celsius: number }) }]),
    ...sample(twoSources),
  ];
  await expectAgreement('CORE-043', manifests, (manifest) => limitFaults(manifest).length > 0);
});

it('CAP-016 fails just the bindings in which $drift finds something', async () => {
  const heat = (rate, more) => ({ input_schema: object({ target_temperature: number, rate }, more) });
  const detail = (choices) => ({
    capability_id: 'cap.device.describe.v1',
    input_schema: object({ detail: { enum: choices } }),
  });
  const [firstChoice] = classOf('cap.device.describe.v1').input_schema.properties.detail.enum;
  const bindings = [
    ...[text, { type: 'integer' }, { 'x-mhs-unit': 'K/s' }, { minimum: -1 }, { minimum: 1 }].map((rate) => heat(rate)),
    ...[{ additionalProperties: true }, { required: ['rate'] }].map((more) => heat(number, more)),
    ...[{ max: 301 }, { max: 299 }, { max: 301, per: 'session' }].map((rule) => ({
      limits: { target_temperature: rule },
    })),
    ...[detail(['all']), detail([firstChoice]), { output_schema: object({ fan: number }) }, { verb: 'read' }, {}],
    { capability_id: EXTENSION },
  ];
  const manifests = bindings.map((binding) => device([{ capability_id: HEAT, ...binding }]));
  await expectAgreement('CAP-016', manifests, (manifest) => drift(resolveSubject([manifest]).bindings[0]).length > 0);
});

it('TCAP-002 fails just the bindings whose kind is not accepted', async () => {
  const manifests = ['cap.actuation.valve.v1', 'cap.device.configure.v1'].flatMap((capability_id) =>
    ['actuation.valve', 'fluid.valve', 'robot.arm'].map((kind) =>
      device([{ capability_id }], { resources: [{ resource_id: 'main', kind }] }),
    ),
  );
  await expectAgreement('TCAP-002', manifests, (manifest) => !resolveSubject([manifest]).bindings[0].kind_accepted);
});

it('verified_chain fails just the bundles that the reference endpoint finds invalid', async () => {
  const bundle = bundleOf([1, 2, 3].map((seed) => ({ ...receipt, seed })));
  const { genesis_document, digest } = bundle.genesis;
  const pruned = { ...bundle, receipts: bundle.receipts.slice(1) };
  const bare = { ...bundle, endpoint_info: undefined, genesis: null };
  const edits = [
    [['receipts', 1, 'seed'], 9],
    [['receipts', 1, 'evidence', 'seq'], 7],
    [['receipts', 1, 'evidence'], undefined],
    [['receipts', 0, 'evidence', 'prev_digest'], DIGEST],
    [['receipts', 1], undefined],
    [['receipts', 1], null],
    [['receipts', 2], undefined],
    [['head_digest'], undefined],
    [['bundle_version'], '2.0.0'],
    [['bundle_version'], undefined],
    [['genesis', 'genesis_document', 'instance_salt'], 't'],
    [['endpoint_info', 'genesis_digest'], DIGEST],
    [['truncation'], null],
  ];
  const bundles = [
    ...edits.map(([path, value]) => withValueAt(bundle, path, value)),
    ...[
      pruned,
      { ...pruned, truncation: { first_retained_seq: 2 } },
      { ...pruned, truncation: { first_retained_seq: 3 } },
    ],
    ...[bare, { ...bare, genesis_digest: digest }, { ...bare, genesis_digest: digest, genesis_document: {} }],
    ...[genesis_document, { salt: 't' }, {}].map((members) => ({ ...bare, genesis: { ...members, digest } })),
    ...[bundleOf([receipt]), bundleOf([{ ...receipt, status: 'failed' }])],
  ];
  const trials = bundles.map((one) => ['nothing', [{ use: 'verified_chain', with: { bundle: one } }]]);
  const { verdicts } = await runTrials(trials, fresh(simulator()));
  expect(verdicts).toEqual(bundles.map((one) => (verifyBundle(one).valid ? 'pass' : 'fail')));
  expect(new Set(verdicts).size).toBe(2);
});
