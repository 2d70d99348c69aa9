import { required, VALUE } from '../compile/field.js';
import type { Primitive } from './primitive.js';
import { inboxAt } from './streams.js';

export const stopListening: Primitive = {
  name: 'stop_listening',
  fields: {
    stop_listening: required(VALUE, 'Ends a `listen` early. Over HTTP it drops the connection of the event stream.'),
  },
  async run(step, frame) {
    (await inboxAt(step.at('stop_listening'), frame)).stream?.close();
    return undefined;
  },
};
