import { required, VALUE } from '../compile/field.js';
import { REQUEST } from '../expression/shapes/wire.js';
import { CALL_FIELDS, checkRequest, requestOf } from './call.js';
import type { Primitive } from './primitive.js';
import { OMIT } from './send.js';

export const prepare: Primitive = {
  name: 'prepare',
  fields: {
    prepare: required(
      VALUE,
      'Builds the whole request that `call` would send, for a `frame` to alter or batch. Nothing is sent.',
    ),
    ...CALL_FIELDS,
    omit: OMIT,
  },
  names: 'value',
  check(step, checker) {
    checkRequest(step, 'prepare', checker);
    return REQUEST;
  },
  async run(step, frame) {
    const request = frame.target.client.envelope(...(await requestOf(step, 'prepare', frame)));
    return { value: JSON.parse(JSON.stringify(request)) };
  },
};
