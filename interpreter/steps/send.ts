import { matchesCapability } from '../../catalogue/classes.js';
import { ERROR_CODES } from '../../schemas/error-codes.js';
import { asList, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Sends } from '../../schemas/wire.js';
import {
  EXPRESSION,
  type Fields,
  FLAG,
  type Form,
  literal,
  NUMBER,
  optional,
  record,
  required,
  VALUE,
  WORDS,
} from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { type Answer, describeError } from '../endpoint/answer.js';
import { LEAST_SENDS } from '../endpoint/gate/gate.js';
import { METHODS } from '../endpoint/methods.js';
import { RATE_EXCEEDED } from '../endpoint/pace.js';
import type { Target } from '../endpoint/target.js';
import { TransportFault } from '../endpoint/transport.js';
import { wrongType } from '../frame/evaluator.js';
import type { Frame, Named } from '../frame/frame.js';
import { TestEnded } from '../frame/test-record.js';
import { failOnHang, refuseKnownHang } from './hanging.js';

const AREAS = [...new Set(ERROR_CODES.map((code) => code.replace(/\w+$/, '*'))), 'MHS.SCHEMA.*', 'MHS.*'];
const OUTCOME_OF_A_COMMAND = /^MHS\.(CAPABILITY|CONFLICT|SAFETY)\./;
const CODES = literal({ type: 'array', minItems: 1, items: { enum: [...new Set([...ERROR_CODES, ...AREAS])] } });

export const OMIT = optional(WORDS, 'Parameters to leave out, of those that would be supplied.');
export const REFUSABLE = optional(
  FLAG,
  'The endpoint ought to refuse it. Hardware that does not is sent no further command.',
);

/** The keys that go with every step that sends a request. */
export const REQUEST_FIELDS: Fields = {
  fails_with: optional(
    CODES,
    'The answer must be a JSON-RPC error with one of these codes, which `as` then names. `MHS.AUTH.*` is a whole area, `MHS.*` any.',
  ),
  may_fail_with: optional(CODES, 'The answer may be a JSON-RPC error with one of these codes.'),
  omit: OMIT,
};

const OVERRIDES: Fields = {
  session_id: optional(VALUE, "A session other than the run's own."),
  device_id: optional(VALUE, 'A device id other than that of `to`.'),
  deadline_ms: optional(NUMBER, 'A deadline other than the usual one.'),
};

/** `{to, …parameters}`, or just what `to` would be. */
export function aimedForm(parameters: Fields): Form {
  const to = required(VALUE, 'A binding. Where only the device counts, a manifest will do.');
  return record({ to, ...parameters, ...OVERRIDES }, EXPRESSION);
}

export function leastSendsOf(method: string): Sends {
  const effect = METHODS.get(method)?.effect;
  // Only the run can tell whether a mutation goes to a replay device, or names a read.
  return effect === 'actuation' ? 'inert' : LEAST_SENDS[effect ?? 'actuation'];
}

export async function aimed(node: Node, frame: Frame): Promise<{ to: JsonObject; given: JsonObject }> {
  const value = await frame.object(node);
  const { to, ...given } = 'to' in value ? value : { to: value };
  if (!isObject(to) || typeof to.device_id !== 'string') throw wrongType(node, 'aimed at a binding or a device', to);
  return { to, given };
}

export function paramsFor(
  step: Node,
  frame: Frame,
  method: string,
  to: JsonObject | undefined,
  given: JsonObject,
): Promise<JsonObject> {
  const sessionOf = frame.test.subject.primary?.device_id;
  return frame.target.complete(method, given, { deviceId: to?.device_id, sessionOf, omit: asList(step.object.omit) });
}

/** Call it before sending; what it returns gives the calls that have reached the driver since. */
export function watchDriver({ link: { harness } }: Target, deviceId?: Json): () => Json | undefined {
  const before = harness?.calls.length;
  const blind = harness?.uninstrumented.some((method) => typeof deviceId !== 'string' || method.device_id === deviceId);
  return () => (blind ? undefined : harness?.calls.slice(before));
}

/** Sends one request, and fails the test on an error that the step did not declare. */
export async function send(step: Node, frame: Frame, method: string, params: JsonObject): Promise<Named> {
  const { record } = frame.test;
  const demanded = asList(step.object.fails_with);
  const declared = [...demanded, ...asList(step.object.may_fail_with)];
  const bridgeCalls = watchDriver(frame.target, params.device_id);
  const options = {
    refusable: step.object.refusable === true,
    asAgent: step.object.as_agent === true,
    readsOnly: frame.trail.readsOnly,
    wantsRateRefusal: declared.includes(RATE_EXCEEDED),
  };
  const isCommand = method === 'mhs.command';
  if (isCommand) refuseKnownHang(step, frame, params);
  const answer = await frame.target.client.request(method, params, options).catch((error) => {
    if (error instanceof TransportFault) record.asserted(`${method} is answered`, false);
    throw error;
  });
  const { value, outcome, mhs_code, reply, elapsed_ms } = answer;
  const timedOut = mhs_code?.startsWith('MHS.OUTCOME.') && elapsed_ms > 0.9 * Number(params.deadline_ms);
  if (isCommand && timedOut && declared.length === 0) failOnHang(step, frame, params, bridgeCalls());
  const expected =
    outcome === 'error' ? declared.some((code) => matchesCapability(code, mhs_code ?? '')) : demanded.length === 0;
  const sentence =
    demanded.length > 0
      ? `${method} is refused with ${demanded.join(' or ')}`
      : `${method} is answered without an error`;
  if (demanded.length > 0 || !expected) record.asserted(sentence, expected);
  if (!expected) {
    const node = demanded.length > 0 ? step.at('fails_with') : step;
    const notes = [`the answer was ${describeAnswer(answer)}`];
    if (isCommand && declared.length === 0 && OUTCOME_OF_A_COMMAND.test(mhs_code ?? '')) {
      notes.push('this refusal belongs in a rejected receipt, not in a JSON-RPC error (PROTO-028)');
    }
    frame.fail({ code: 'assertion-failed', message: sentence, node, notes }, mhs_code);
    throw new TestEnded();
  }
  return {
    value,
    facts: { params, outcome, mhs_code, elapsed_ms, http_status: reply.status, bridge_calls: bridgeCalls() },
  };
}

function describeAnswer(answer: Answer): string {
  if (answer.outcome === 'error') return describeError(answer).trim();
  if (answer.outcome === 'result') return 'a result';
  return `a ${answer.outcome} receipt ${answer.mhs_code === null ? '' : describeError(answer)}`.trim();
}
