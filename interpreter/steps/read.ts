import { stateHash } from '../../schemas/digest.js';
import { asObject } from '../../schemas/json.js';
import { FLAG, optional, required, VALUE } from '../compile/field.js';
import { awaitRest } from '../endpoint/rest.js';
import { resultOf } from '../expression/shapes/wire.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REQUEST_FIELDS, sendTo } from './send.js';

const FORM = aimedForm({
  resource_id: optional(VALUE, 'A resource other than that of `to`.'),
  fields: optional(VALUE, 'The members of the state to return.'),
  filter: optional(VALUE, 'On a replay device, the `revision` to seek.'),
});

export const read: Primitive = {
  name: 'read',
  fields: {
    read: required(FORM, "Reads a binding's resource."),
    at_rest: optional(
      FLAG,
      'If a device that `stands_still` has been seen to move on after a command, waits for it to rest first.',
    ),
    ...REQUEST_FIELDS,
  },
  names: 'answer',
  shape: resultOf('mhs.resource.read'),
  async run(step, frame) {
    const { to, given } = await aimed(step.at('read'), frame);
    const device = frame.target.gate.devices.get(String(to.device_id));
    if (device && to.stands_still && step.object.at_rest === true) {
      if (frame.target.gate.journal.settling.get(device.id)) await awaitRest(frame.target, device);
      else frame.test.record.presumedAtRest.add(device.id);
    }
    const params = { resource_id: to.resource, ...given };
    const { value, facts } = await sendTo(step, frame, 'mhs.resource.read', to, params);
    const { state = null, state_hash } = asObject(value);
    const moving = frame.target.options.journal.moving
      .filter(({ device_id, resource }) => device_id === to.device_id && resource === params.resource_id)
      .map(({ field }) => field);
    const excluded = frame.target.exclusionsOf(to.device_id, params.resource_id);
    const steady_hash = moving.length > 0 ? stateHash(state, [...excluded, ...moving]) : state_hash;
    return { value, facts: { ...facts, steady_hash } };
  },
};
