import { optional, required, VALUE } from '../compile/field.js';
import { resultOf } from '../expression/shapes/wire.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REFUSABLE, REQUEST_FIELDS, sendTo } from './send.js';

const FORM = aimedForm({
  input: optional(VALUE, 'Its input; `{}` unless given.'),
  command_id: optional(VALUE, 'A command id other than a fresh one.'),
  expected_revision: optional(VALUE, 'The revision that it expects.'),
  permit_id: optional(VALUE, 'The permit that it presents.'),
  capability_id: optional(VALUE, 'A capability other than that of `to`.'),
  resource: optional(VALUE, 'A resource other than that of `to`.'),
});

export const command: Primitive = {
  name: 'command',
  fields: { command: required(FORM, 'Sends `mhs.command` to a binding.'), refusable: REFUSABLE, ...REQUEST_FIELDS },
  names: 'answer',
  shape: resultOf('mhs.command'),
  sends: () => 'inert',
  async run(step, frame) {
    const { to, given } = await aimed(step.at('command'), frame);
    return sendTo(step, frame, 'mhs.command', to, {
      capability_id: to.capability_id,
      resource: to.resource,
      input: {},
      ...given,
    });
  },
};
