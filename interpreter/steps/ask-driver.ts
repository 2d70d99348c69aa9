import { required } from '../compile/field.js';
import type { Primitive } from './primitive.js';
import { aimed, aimedForm } from './send.js';

export const askDriver: Primitive = {
  name: 'ask_driver',
  fields: {
    ask_driver: required(
      aimedForm({}),
      "Names the safety status that a device's bridge itself reports, past the endpoint; `{}` if it reports none. It needs the harness.",
    ),
  },
  names: 'value',
  async run(step, frame) {
    const { harness } = frame.target.link;
    if (!harness) throw frame.skip('the driver can be asked only in-process', 'run with --package or --factory');
    const { to } = await aimed(step.at('ask_driver'), frame);
    return { value: (await harness.safetyStatus(String(to.device_id))) ?? {} };
  },
};
