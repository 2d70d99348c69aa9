import { NUMBER, required } from '../compile/field.js';
import { EXIT } from '../expression/shapes/step.js';
import type { Primitive } from './primitive.js';
import { duration } from './wait.js';

export const hangUp: Primitive = {
  name: 'hang_up',
  fields: {
    hang_up: required(
      NUMBER,
      "Ends the endpoint's stdin, and waits this many milliseconds for it to exit. A later test gets a new process, so it is withheld from hardware.",
    ),
  },
  names: 'value',
  shape: EXIT,
  async run(step, frame) {
    const exit = await frame.target.client.hangUp(await duration(step.at('hang_up'), frame, 0));
    if (!exit) throw frame.skip('it applies only to an endpoint that the run started over stdio');
    return { value: exit };
  },
};
