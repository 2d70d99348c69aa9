import { oneOf, required } from '../compile/field.js';
import { RESTARTS, type Restart } from '../frame/frame.js';
import type { Primitive } from './primitive.js';

export const restart: Primitive = {
  name: 'restart',
  fields: {
    restart: required(
      oneOf(RESTARTS),
      'Starts the endpoint again, and names its new `hello`: `anew` on an empty state folder, if it can be given one, and `cleanly` or `killed` on the state that it leaves. It is withheld from hardware.',
    ),
  },
  names: 'value',
  sends: () => 'actuation',
  async run(step, frame) {
    const target = await frame.test.restart(frame.target, step.at('restart').text as Restart);
    frame.test.target = target;
    return { value: target.discovery.hello };
  },
};
