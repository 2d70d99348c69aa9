import { inputDigest, stateHash } from '../../schemas/digest.js';
import { asObject, type JsonObject } from '../../schemas/json.js';
import type { Checker } from '../compile/checker.js';
import { type Fields, FLAG, isExpression, OBJECT, optional, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { awaitRest } from '../endpoint/rest.js';
import type { Target } from '../endpoint/target.js';
import { REQUEST, resultOf } from '../expression/shapes/wire.js';
import type { Shape } from '../expression/types.js';
import type { Frame } from '../frame/frame.js';
import { aimedForm, type Primitive, primitive } from './primitive.js';
import { type Asked, aimed, leastSendsOf, OMIT, paramsFor, REFUSABLE, REQUEST_FIELDS, send } from './send.js';

/** A step that sends one method to a binding. */
type Request = {
  method: string;
  description: string;
  /** Those that a spec may give, beside `to`. */
  parameters?: Fields;
  /** The keys that may stand beside it, further to those of every request. */
  beside?: Fields;
  /** The parameters that it sends unless they are given. */
  usual?(to: JsonObject, given: JsonObject, target: Target): JsonObject;
};

function request(name: string, { method, description, parameters = {}, beside, usual }: Request): Primitive {
  return primitive(name, aimedForm(parameters), {
    description,
    beside: { ...beside, ...REQUEST_FIELDS },
    method,
    names: 'answer',
    shape: resultOf(method),
    sends: () => leastSendsOf(method),
    async run(step, frame) {
      const { to, given } = await aimed(step.at(name), frame);
      return send(step, frame, { method, to, given: { ...usual?.(to, given, frame.target), ...given } });
    },
  });
}

const COMMAND_ID = optional(VALUE, 'A command id other than a fresh one.');
const RESOURCE = optional(VALUE, 'A resource other than that of `to`.');

export const command = request('command', {
  method: 'mhs.command',
  description: 'Sends `mhs.command` to a binding.',
  parameters: {
    input: optional(VALUE, 'Its input; `{}` unless given.'),
    command_id: COMMAND_ID,
    expected_revision: optional(VALUE, 'The revision that it expects.'),
    permit_id: optional(VALUE, 'The permit that it presents.'),
    capability_id: optional(VALUE, 'A capability other than that of `to`.'),
    resource: RESOURCE,
  },
  beside: { refusable: REFUSABLE },
  usual: ({ capability_id, resource }) => ({ capability_id, resource, input: {} }),
});

export const estop = request('estop', {
  method: 'mhs.safety.estop',
  description: "Sends `mhs.safety.estop` to a binding's device.",
  parameters: { reason: optional(VALUE, 'Why; "conformance test" unless given.'), command_id: COMMAND_ID },
  usual: () => ({ reason: 'conformance test' }),
});

export const reset = request('reset', {
  method: 'mhs.safety.reset',
  description: "Sends `mhs.safety.reset` to a binding's device, if this test has stopped it.",
});

export const permit = request('permit', {
  method: 'mhs.safety.permit',
  description: 'Asks `mhs.safety.permit` for a permit for one input to a binding.',
  parameters: {
    input: optional(VALUE, 'The input that it permits; `{}` unless given.'),
    ttl_s: optional(VALUE, 'Its lifetime; 60 unless given.'),
    input_digest: optional(VALUE, 'A digest other than that of the input.'),
    resource: RESOURCE,
    approvals: optional(
      VALUE,
      "Approvals other than those of --approvals, or else the run's own policy rule. Hardware is sent only the former, or [one bogus approval](hardware.md#what-hardware-is-sent).",
    ),
  },
  usual(to, { capability_id = to.capability_id, resource = to.resource, input = {} }, { options }) {
    const input_digest = inputDigest(String(capability_id), String(resource), input);
    const own = [{ principal: 'mhs-conformance', method: 'policy_rule', approved_at: new Date().toISOString() }];
    return { capability_id, resource, input, input_digest, ttl_s: 60, approvals: options.approvals ?? own };
  },
});

export const openSession = request('open_session', {
  method: 'mhs.session.open',
  description: "Opens a further session on a binding's device. It is closed when the test ends.",
  parameters: {
    capabilities: optional(VALUE, 'What it asks for; every capability of the device unless given.'),
    device_ids: optional(VALUE, 'Devices other than that of `to`.'),
    mode: optional(VALUE, "A mode other than the device's."),
    ttl_s: optional(VALUE, 'Its lifetime.'),
    principal: optional(VALUE, "A principal other than the run's."),
    approvals: optional(VALUE, 'Its approvals.'),
  },
  beside: {
    as_agent: optional(
      FLAG,
      'It is opened and used with the token of --agent-token-file, if there is one. Through it hardware is sent no effect but a reset.',
    ),
  },
  usual: (to, _given, target) => target.sessions.openParams(target.manifestOf(to.device_id) ?? to),
});

const READ = 'mhs.resource.read';

export const read: Primitive = {
  ...request('read', {
    method: READ,
    description: "Reads a binding's resource.",
    parameters: {
      resource_id: RESOURCE,
      fields: optional(VALUE, 'The members of the state to return.'),
      filter: optional(VALUE, 'On a replay device, the `revision` to seek.'),
    },
    beside: {
      at_rest: optional(
        FLAG,
        'If a device that `stands_still` has been seen to move on after a command, waits for it to rest first.',
      ),
    },
  }),
  async run(step, frame) {
    const { to, given } = await aimed(step.at('read'), frame);
    const { target } = frame;
    const { devices, journal } = target.gate;
    const device = devices.get(String(to.device_id));
    if (device && to.stands_still && step.object.at_rest === true) {
      if (journal.settling.get(device.id)) await awaitRest(target, device);
      else frame.test.record.presumedAtRest.add(device.id);
    }
    const params = { resource_id: to.resource, ...given };
    const { value, facts } = await send(step, frame, { method: READ, to, given: params });
    const { state = null, state_hash } = asObject(value);
    const moving = journal.moving
      .filter(({ device_id, resource }) => device_id === to.device_id && resource === params.resource_id)
      .map(({ field }) => field);
    const excluded = target.exclusionsOf(to.device_id, params.resource_id);
    const steady_hash = moving.length > 0 ? stateHash(state, [...excluded, ...moving]) : state_hash;
    return { value, facts: { ...facts, steady_hash } };
  },
};

const CALL_FIELDS: Fields = {
  params: optional(OBJECT, 'Its parameters, beside those that are supplied.'),
  to: optional(
    VALUE,
    'A binding or a manifest: it picks the session, and gives `device_id` where the method takes one.',
  ),
};

const NOT_FOUND = 'MHS.PROTOCOL.METHOD_NOT_FOUND';
function checkRequest(step: Node, checker: Checker, { name: key }: Primitive): Shape | undefined {
  const method = step.at(key);
  const ifMeant = key === 'call' ? `add fails_with: [${NOT_FOUND}]` : `write $value('${method.text}')`;
  if (method.text === undefined || isExpression(method.data)) checker.value(method);
  else if (!step.at('fails_with').texts.includes(NOT_FOUND)) checker.method(method, ifMeant);
  for (const [name, field] of Object.entries(CALL_FIELDS)) checker.check(field, step.at(name));
  return key === 'call' ? resultOf(method.text ?? '') : REQUEST;
}

async function requestOf(step: Node, key: string, frame: Frame): Promise<Asked> {
  const method = await frame.present(step.at(key));
  if (typeof method !== 'string') throw frame.wrongType(step.at(key), 'the name of a method', method);
  const to = step.at('to').exists ? (await aimed(step.at('to'), frame)).to : undefined;
  return { method, to, given: await frame.object(step.at('params')) };
}

export const call = primitive('call', VALUE, {
  description: 'Sends a request for any method.',
  beside: { ...CALL_FIELDS, refusable: REFUSABLE, ...REQUEST_FIELDS },
  names: 'answer',
  check: checkRequest,
  sends: (step) => (isExpression(step.object.call) ? 'nothing' : leastSendsOf(step.at('call').text ?? '')),
  run: async (step, frame) => send(step, frame, await requestOf(step, 'call', frame)),
});

export const prepare = primitive('prepare', VALUE, {
  description: 'Builds the whole request that `call` would send, for a `frame` to alter or batch. Nothing is sent.',
  beside: { ...CALL_FIELDS, omit: OMIT },
  names: 'value',
  check: checkRequest,
  async run(step, frame) {
    const { client } = frame.target;
    const asked = await requestOf(step, 'prepare', frame);
    const request = client.envelope(asked.method, await paramsFor(step, frame, asked));
    return { value: JSON.parse(JSON.stringify(request)) };
  },
});
