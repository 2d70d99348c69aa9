import { NUMBER, oneOf } from '../compile/field.js';
import { EXIT } from '../expression/shapes/globals.js';
import { RESTARTS, type Restart } from '../frame/frame.js';
import { primitive } from './primitive.js';
import { duration } from './wait.js';

export const hangUp = primitive('hang_up', NUMBER, {
  description:
    "Ends the endpoint's stdin, and waits this many milliseconds for it to exit. A later test gets a new process, so it is withheld from hardware.",
  names: 'value',
  shape: EXIT,
  async run(step, frame) {
    const exit = await frame.target.client.hangUp(await duration(step.at('hang_up'), frame, 0));
    if (!exit) throw frame.skip('it applies only to an endpoint that the run started over stdio');
    return { value: exit };
  },
});

export const restart = primitive('restart', oneOf(RESTARTS), {
  description:
    'Starts the endpoint again, and names its new `hello`: `anew` on an empty state folder, if it can be given one, and `cleanly` or `killed` on the state that it leaves. It is withheld from hardware.',
  names: 'value',
  sends: () => 'actuation',
  async run(step, frame) {
    const target = await frame.test.restart(frame.target, step.at('restart').text as Restart);
    frame.test.target = target;
    return { value: target.discovery.hello };
  },
});
