import { expect, test } from 'vitest';
import { recordConveyor, referenceSubject } from '../../../reference/subjects.js';
import { schemaErrors } from '../../../schemas/validate.js';
import { connect, DEVICE, MOVE, rig } from './rig.js';

test.each(['conveyor', 'lab', 'arm', 'bench', 'replay'])(
  'each device of %s has a valid reference file',
  async (name) => {
    const endpoint = referenceSubject(name, { bundle: name === 'replay' ? await recordConveyor() : undefined });
    const { call } = await connect(endpoint);
    for (const { manifest } of endpoint.devices) {
      const served = await call('devices.get', { device_id: manifest.device_id });
      expect(served['x-mhs-reference-error']).toBeUndefined();
      expect(schemaErrors('manifest', { ...manifest, reference: served.reference })).toEqual([]);
    }
    await endpoint.close();
  },
);

test('it shows the limits that are enforced, and who has yet to set one', async () => {
  const { call } = await rig({
    edit: (manifest) => Object.assign(manifest.capabilities[0].limits, { via: 'operator_required' }),
    siteLimits: { devices: { [DEVICE]: { gain: { max: 2 } } } },
  });
  const { reference } = await call('devices.get');
  expect(reference.measures).toEqual([{ name: 'position', type: 'number', resource: 'main' }]);
  expect(reference.adjusts).toMatchObject([{ name: 'gain', risk: 'R1', limit: { min: 0, max: 2 } }]);
  expect(reference.actions[0]).toMatchObject({
    cap_id: MOVE,
    inputs: [{ limit: { max: 10 } }, { limit: 'operator_required' }],
  });
  expect(reference.safety.operator_required).toEqual([{ name: 'rig.move', path: 'via' }]);
  expect(reference.overlay.narrowed).toEqual(['device.configure gain']);
});

test('where it cannot be rendered, it says why', async () => {
  const { call } = await rig({
    edit: (manifest) => Object.assign(manifest.resources[0].state_schema.properties, { odd: {} }),
  });
  const served = await call('devices.get');
  expect([served.reference, served['x-mhs-reference-error']]).toEqual([undefined, 'the field odd states no type']);
});
