import { matchesCapability, TEST_HOOKS } from '../../catalogue/classes.js';
import { BOUNDS } from '../../schemas/bounds.js';
import { ERROR_CODES } from '../../schemas/error-codes.js';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Sends } from '../../schemas/wire.js';
import type { Fault } from '../compile/fault.js';
import { type Fields, FLAG, literal, optional, WORDS } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { type Answer, describeError } from '../endpoint/answer.js';
import { TransportFault, Withheld } from '../endpoint/errors.js';
import { LEAST_SENDS } from '../endpoint/gate/gate.js';
import { METHODS } from '../endpoint/methods.js';
import { RATE_EXCEEDED } from '../endpoint/pace.js';
import type { Target } from '../endpoint/target.js';
import type { Frame, Named } from '../frame/frame.js';

const AREAS = [...new Set(ERROR_CODES.map((code) => code.replace(/\w+$/, '*'))), 'MHS.SCHEMA.*', 'MHS.*'];
const NOT_GRANTED = 'MHS.SESSION.CAPABILITY_NOT_GRANTED';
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

export async function aimed(node: Node, frame: Frame): Promise<{ to: JsonObject; given: JsonObject }> {
  const value = await frame.object(node);
  const { to, ...given } = 'to' in value ? value : { to: value };
  if (!isObject(to) || typeof to.device_id !== 'string')
    throw frame.wrongType(node, 'aimed at a binding or a device', to);
  return { to, given };
}

/** For a step that keeps its deadline itself, as no request carries it. */
export function deadlineOf({ deadline_ms: asked }: JsonObject, { target }: Frame): number {
  return Math.min(typeof asked === 'number' ? asked : target.client.deadline(), BOUNDS.waitMs);
}

export function leastSendsOf(method: string): Sends {
  const effect = METHODS.get(method)?.effect;
  // Only the run can tell whether a mutation goes to a replay device, or names a read.
  return effect === 'actuation' ? 'inert' : LEAST_SENDS[effect ?? 'actuation'];
}

/** What a step asks of the endpoint, before the interpreter has supplied the rest. */
export type Asked = { method: string; to?: JsonObject; given: JsonObject };

export function paramsFor(step: Node, frame: Frame, { method, to, given }: Asked): Promise<JsonObject> {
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
export async function send(step: Node, frame: Frame, asked: Asked): Promise<Named> {
  const { method } = asked;
  const params = await paramsFor(step, frame, asked);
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
    if (error instanceof TransportFault) frame.test.record.asserted(`${method} is answered`, false);
    throw error;
  });
  const { value, outcome, mhs_code, reply, elapsed_ms } = answer;
  if (mhs_code === NOT_GRANTED && !declared.includes(mhs_code) && frame.target.sessions.wasDenied(params)) {
    const denied = params.capability_id ?? method;
    throw new Withheld(`the endpoint's policy grants this run no ${denied}`, 'use a token that is granted every class');
  }
  const timedOut = mhs_code?.startsWith('MHS.OUTCOME.') && elapsed_ms > 0.9 * Number(params.deadline_ms);
  if (isCommand && timedOut && declared.length === 0) failOnHang(step, frame, params, bridgeCalls());
  const expected =
    outcome === 'error' ? declared.some((code) => matchesCapability(code, mhs_code ?? '')) : demanded.length === 0;
  const due = demanded.length > 0 ? `refused with ${demanded.join(' or ')}` : 'answered without an error';
  const sentence = `${method} is ${due}`;
  if (demanded.length > 0 || !expected) frame.test.record.asserted(sentence, expected);
  if (!expected) {
    const node = demanded.length > 0 ? step.at('fails_with') : step;
    const notes = [`the answer was ${describeAnswer(answer)}`];
    if (isCommand && declared.length === 0 && OUTCOME_OF_A_COMMAND.test(mhs_code ?? '')) {
      notes.push('this refusal belongs in a rejected receipt, not in a JSON-RPC error (PROTO-028)');
    }
    throw frame.fail({ code: 'assertion-failed', message: sentence, node, notes }, mhs_code);
  }
  const facts = { params, outcome, mhs_code, elapsed_ms, http_status: reply.status, bridge_calls: bridgeCalls() };
  return { value, facts };
}

function describeAnswer(answer: Answer): string {
  if (answer.outcome === 'error') return describeError(answer).trim();
  if (answer.outcome === 'result') return 'a result';
  return `a ${answer.outcome} receipt ${answer.mhs_code === null ? '' : describeError(answer)}`.trim();
}

const TIMEOUT = 'MHS.OUTCOME.TIMEOUT';
const hang = (node: Node, why: string): Fault => ({ code: 'action-hangs', message: why, node, causes: [why] });

/** The fields count, since one write binding stands for many setters. */
function actionOf({ device_id, capability_id, resource, input }: JsonObject): string {
  return JSON.stringify([device_id, capability_id, resource, Object.keys(asObject(input)).sort()]);
}

/** A command that ought to be refused never gets as far as the driver, so it is still sent. */
function refuseKnownHang(step: Node, frame: Frame, params: JsonObject): void {
  const { hangs } = frame.target.gate.journal;
  const why = hangs.size > 0 && step.object.refusable !== true && hangs.get(actionOf(params));
  if (why) throw frame.fail({ ...hang(step, why), message: `${why}, so it is not sent again` }, TIMEOUT);
}

/** For a command that timed out. One that the spec hurried, or that a fault or a hook held back, has not hung. */
function failOnHang(step: Node, frame: Frame, params: JsonObject, calls: Json | undefined): void {
  const { client, gate } = frame.target;
  const hadWholeDeadline = params.deadline_ms === client.deadline(METHODS.get('mhs.command')?.deadlineMs);
  const heldBack =
    String(params.capability_id).startsWith(TEST_HOOKS) || asList(calls).some((call) => asObject(call).faulted);
  if (!hadWholeDeadline || heldBack) return;
  const why = `${params.capability_id} of ${params.device_id} did not end within ${params.deadline_ms} ms`;
  gate.journal.hangs.set(actionOf(params), why);
  client.clogged = true;
  throw frame.fail(hang(step, why), TIMEOUT);
}
