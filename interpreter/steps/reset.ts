import { required } from '../compile/field.js';
import { resultOf } from '../expression/shapes/wire.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm, REQUEST_FIELDS, sendTo } from './send.js';

export const reset: Primitive = {
  name: 'reset',
  fields: {
    reset: required(aimedForm({}), "Sends `mhs.safety.reset` to a binding's device, if this test has stopped it."),
    ...REQUEST_FIELDS,
  },
  names: 'answer',
  shape: resultOf('mhs.safety.reset'),
  sends: () => 'estop',
  async run(step, frame) {
    const { to, given } = await aimed(step.at('reset'), frame);
    return sendTo(step, frame, 'mhs.safety.reset', to, given);
  },
};
