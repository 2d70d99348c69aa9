import type { JsonObject } from '../../schemas/json.js';
import { methodFaults } from '../compile/check-method.js';
import type { Checker } from '../compile/checker.js';
import { type Fields, isExpression, OBJECT, optional, required, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { LEAST_SENDS } from '../endpoint/gate/gate.js';
import { METHODS } from '../endpoint/methods.js';
import { resultOf } from '../expression/shapes/wire.js';
import { wrongType } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import type { Primitive } from './primitive.js';
import { aimed, paramsFor, REFUSABLE, REQUEST_FIELDS, send } from './send.js';

export const CALL_FIELDS: Fields = {
  params: optional(OBJECT, 'Its parameters, beside those that are supplied.'),
  to: optional(
    VALUE,
    'A binding or a manifest: it picks the session, and gives `device_id` where the method takes one.',
  ),
};

const NOT_FOUND = 'MHS.PROTOCOL.METHOD_NOT_FOUND';

export function checkRequest(step: Node, key: string, checker: Checker): void {
  const method = step.at(key);
  const ifMeant = key === 'call' ? `add fails_with: [${NOT_FOUND}]` : `write $value('${method.text}')`;
  if (method.text === undefined || isExpression(method.data)) checker.value(method);
  else if (!step.at('fails_with').texts.includes(NOT_FOUND))
    for (const fault of methodFaults(method, ifMeant)) checker.fault(fault);
  for (const [name, field] of Object.entries(CALL_FIELDS)) checker.check(field, step.at(name));
}

export async function requestOf(step: Node, key: string, frame: Frame): Promise<[string, JsonObject]> {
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
  sends(step) {
    const method = step.at('call').text ?? '';
    const known = METHODS.get(method);
    if (isExpression(method)) return 'nothing';
    // Only the run can tell whether a mutation goes to a replay device, or names a read.
    return known?.effect === 'actuation' ? 'inert' : LEAST_SENDS[known?.effect ?? 'actuation'];
  },
  run: async (step, frame) => send(step, frame, ...(await requestOf(step, 'call', frame))),
};
