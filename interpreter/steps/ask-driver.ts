import { BOUNDS } from '../../schemas/bounds.js';
import type { JsonObject } from '../../schemas/json.js';
import { required } from '../compile/field.js';
import { Wait } from '../endpoint/transports/wait.js';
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
    const { to, given } = await aimed(step.at('ask_driver'), frame);
    const deadlineMs = typeof given.deadline_ms === 'number' ? given.deadline_ms : frame.target.client.deadline();
    const wait = new Wait<JsonObject | undefined>(Math.min(deadlineMs, BOUNDS.waitMs), () => ' from the driver');
    harness.safetyStatus(String(to.device_id)).then(
      (status) => wait.resolve(status),
      (error) => wait.reject(error),
    );
    return { value: (await wait.promise) ?? {} };
  },
};
