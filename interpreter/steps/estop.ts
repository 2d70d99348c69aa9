import { optional, required, VALUE } from '../compile/field.js';
import { resultOf } from '../expression/shapes/wire.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REQUEST_FIELDS, sendTo } from './send.js';

const FORM = aimedForm({
  reason: optional(VALUE, 'Why; "conformance test" unless given.'),
  command_id: optional(VALUE, 'A command id other than a fresh one.'),
});

export const estop: Primitive = {
  name: 'estop',
  fields: { estop: required(FORM, "Sends `mhs.safety.estop` to a binding's device."), ...REQUEST_FIELDS },
  names: 'answer',
  shape: resultOf('mhs.safety.estop'),
  sends: () => 'estop',
  async run(step, frame) {
    const { to, given } = await aimed(step.at('estop'), frame);
    return sendTo(step, frame, 'mhs.safety.estop', to, { reason: 'conformance test', ...given });
  },
};
