import { optional, required, VALUE } from '../compile/field.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REQUEST_FIELDS, sendTo } from './send.js';

const FORM = aimedForm({
  resource_id: optional(VALUE, 'A resource other than that of `to`.'),
  fields: optional(VALUE, 'The members of the state to return.'),
  filter: optional(VALUE, 'On a replay device, the `revision` to seek.'),
});

export const read: Primitive = {
  name: 'read',
  fields: { read: required(FORM, "Reads a binding's resource."), ...REQUEST_FIELDS },
  names: 'answer',
  async run(step, frame) {
    const { to, given } = await aimed(step.at('read'), frame);
    return sendTo(step, frame, 'mhs.resource.read', to, { resource_id: to.resource, ...given });
  },
};
