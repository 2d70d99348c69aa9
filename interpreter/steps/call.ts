import type { JsonObject } from '../../schemas/json.js';
import { methodFaults } from '../compile/check-method.js';
import type { Checker } from '../compile/checker.js';
import { type Fields, isExpression, OBJECT, optional, required, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { REQUEST, resultOf } from '../expression/shapes/wire.js';
import { wrongType } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import type { Primitive } from './primitive.js';
import { aimed, leastSendsOf, OMIT, paramsFor, REFUSABLE, REQUEST_FIELDS, send } from './send.js';

const CALL_FIELDS: Fields = {
  params: optional(OBJECT, 'Its parameters, beside those that are supplied.'),
  to: optional(
    VALUE,
    'A binding or a manifest: it picks the session, and gives `device_id` where the method takes one.',
  ),
};

const NOT_FOUND = 'MHS.PROTOCOL.METHOD_NOT_FOUND';

function checkRequest(step: Node, key: string, checker: Checker): void {
  const method = step.at(key);
  const ifMeant = key === 'call' ? `add fails_with: [${NOT_FOUND}]` : `write $value('${method.text}')`;
  if (method.text === undefined || isExpression(method.data)) checker.value(method);
  else if (!step.at('fails_with').texts.includes(NOT_FOUND)) checker.add(...methodFaults(method, ifMeant));
  for (const [name, field] of Object.entries(CALL_FIELDS)) checker.check(field, step.at(name));
}

async function requestOf(step: Node, key: string, frame: Frame): Promise<[string, JsonObject]> {
  const method = await frame.present(step.at(key));
  if (typeof method !== 'string') throw wrongType(step.at(key), 'the name of a method', method);
  const to = step.at('to').exists ? (await aimed(step.at('to'), frame)).to : undefined;
  return [method, await paramsFor(step, frame, method, to, await frame.object(step.at('params')))];
}

export const call: Primitive = {
  name: 'call',
  fields: {
    call: required(VALUE, 'Sends a request for any method.'),
    ...CALL_FIELDS,
    refusable: REFUSABLE,
    ...REQUEST_FIELDS,
  },
  names: 'answer',
  check(step, checker) {
    checkRequest(step, 'call', checker);
    return resultOf(step.at('call').text ?? '');
  },
  sends: (step) => (isExpression(step.object.call) ? 'nothing' : leastSendsOf(step.at('call').text ?? '')),
  run: async (step, frame) => send(step, frame, ...(await requestOf(step, 'call', frame))),
};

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
