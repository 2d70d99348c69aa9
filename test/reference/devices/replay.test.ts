import { expect, test } from 'vitest';
import { readReplayBundle } from '../../../reference/devices/replay/bundle.js';
import { recordBundle } from '../../../reference/devices/replay/record.js';
import { recordConveyor, referenceSubject } from '../../../reference/subjects.js';
import { digest, without } from '../../../schemas/digest.js';
import { UsageError } from '../../../schemas/input-file.js';
import { open, outcome } from './client.js';

const bundle = await recordConveyor();

test('a replay serves the recording under its own identity, and refuses commands', async () => {
  const { ask, command, manifest, read } = await open('replay', { bundle });
  expect(manifest).toMatchObject({ mode: 'replay', models: [bundle.device.device_id] });
  expect(manifest.device_id).not.toBe(bundle.device.device_id);
  expect(manifest.provenance.evidence).toEqual([bundle.bundle_digest]);
  expect(outcome(await command('cap.world.step.v1', { ticks: 1 }))).toBe('MHS.MODE.READ_ONLY');
  expect(await read('workcell')).toMatchObject({ tick: 2500, parts_delivered: 2 });
  expect((await ask('evidence.export')).head_digest).toBe(bundle.head_digest);
});

test.each([undefined, digest('another contract')])(
  'a replay pins an extension that was recorded with the pin %s',
  async (pin) => {
    const copy = structuredClone(without(bundle, 'bundle_digest'));
    const at = copy.device.capabilities.findIndex(({ capability_id }) => capability_id.startsWith('x-cap.'));
    const recorded = without(copy.device.capabilities[at], 'x-mhs-schema-digest');
    copy.device.capabilities[at] = pin ? { ...recorded, 'x-mhs-schema-digest': pin } : recorded;
    const { manifest } = await open('replay', { bundle: { ...copy, bundle_digest: digest(copy) } });
    const { input_schema, output_schema } = recorded;
    expect(manifest.capabilities[at]['x-mhs-schema-digest']).toBe(digest({ input_schema, output_schema }));
  },
);

test('an edited bundle is refused', () => {
  expect(() => readReplayBundle({ ...bundle, recorded_at: 'later' })).toThrow('bundle_digest does not recompute');
  expect(() => readReplayBundle({ ...bundle, recorded_at: JSON.parse('1e999') })).toThrow('no canonical form');
});

test.each([
  ['its kind is not', (copy) => delete copy.kind],
  ['no device manifest', (copy) => delete copy.device],
  ['no frames', (copy) => copy.frames.splice(0)],
  ['before any command', (copy) => copy.frames.shift()],
  ['contradicts its hash', (copy) => Object.assign(copy.frames[1].state.belt, { speed_mm_s: 7 })],
  ['no state for the resource', (copy) => delete copy.frames[0].state.belt],
  [
    'exactly one receipt',
    (copy) => Object.assign(copy.frames[1], { state: copy.frames[2].state, state_hash: copy.frames[2].state_hash }),
  ],
  ['do not rise', (copy) => copy.frames.push(copy.frames[1])],
  ['does not verify', (copy) => Object.assign(copy.source_evidence.receipts[0], { output: {} })],
])('with its digest recomputed, a bundle is still refused: %s', (message, edit) => {
  const copy = structuredClone(without(bundle, 'bundle_digest'));
  edit(copy);
  const read = () => readReplayBundle({ ...copy, bundle_digest: digest(copy) });
  expect(read).toThrow(UsageError);
  expect(read).toThrow(message);
});

test('hardware is not moved for a recording', async () => {
  const patchManifest = (manifest) => ({ ...without(manifest, 'fidelity'), mode: 'hardware' });
  const endpoint = referenceSubject('lab', {
    patchManifest: (manifest, at) => (at === 0 ? patchManifest(manifest) : manifest),
    armed: true,
  });
  await expect(recordBundle(endpoint, [{ capability_id: 'cap.motion.stop.v1', input: {} }])).rejects.toThrow(
    'not simulated',
  );
  await endpoint.close();
});
