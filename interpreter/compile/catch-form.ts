import { REFERENCE_NAMES } from '../../schemas/reference-names.js';
import { PROFILES } from '../../schemas/result.js';
import {
  CONDITION,
  type Fields,
  FLAG,
  type Form,
  literal,
  NUMBER,
  OBJECT,
  oneOf,
  optional,
  record,
  required,
  SENTENCE,
  VALUE,
  VALUES,
} from './field.js';

const DATA = literal({ type: 'object' });
const INDEX = literal({ type: 'integer', minimum: 0 });
const PATCH = 'Each key is a path, `.` for the whole; `null` removes the member.';

const SUBJECT: Fields = {
  reference: required(oneOf(REFERENCE_NAMES), 'The reference subject.'),
  test_profile: optional(FLAG, 'Serve its test hooks.'),
  noise: optional(FLAG, 'Make the arm seeded.'),
  transport: optional(
    oneOf(['in-process', 'http', 'stdio']),
    'How it is reached. Only in-process, the default, has the harness.',
  ),
  token: optional(
    FLAG,
    "Over HTTP, it demands a bearer token. The run has that, an operator's with `allow_actuation`, and an agent's.",
  ),
  limits: optional(DATA, 'Members of its `hello.limits`.'),
  site_limits: optional(DATA, "An operator's overlay."),
  manifest: optional(DATA, `Changes to its manifest. ${PATCH}`),
  device: optional(INDEX, 'Which device `manifest` and `really` change, counted from 0. Without it, all.'),
  profile: optional(oneOf(PROFILES), 'The profile that the run claims.'),
  allow_actuation: optional(
    FLAG,
    'Arm it and run with --allow-actuation and an approval, for a manifest changed to hardware.',
  ),
  fixtures: optional(DATA, 'The fixtures of the run.'),
};

const OWN_REQUESTS: Form = {
  kind: 'list',
  of: record({ method: required(VALUE, 'The method.'), params: required(OBJECT, 'All of its parameters.') }),
};

export const CATCH_RULE = record({
  on: optional(
    literal({ type: ['string', 'array'], items: { type: 'string' }, minItems: 1 }),
    'The method that the rule matches, or a list of them. A rule has `on`, `when` or both.',
  ),
  when: optional(CONDITION, 'What else must hold for it to match. Reading an absent field is no match.'),
  send: optional(OWN_REQUESTS, 'Requests of its own, sent first. Their responses are `$sent`.'),
  delay: optional(NUMBER, 'Milliseconds to hold the request back.'),
  request: optional(VALUES, `Changes to the request. ${PATCH}`),
  request_http: optional(
    OBJECT,
    'The `method`, `path` and `headers` with which the request goes on, in place of its own.',
  ),
  reply: optional(VALUE, 'A whole reply, given without asking the subject; an empty string is none.'),
  then_send: optional(OWN_REQUESTS, 'Requests of its own, sent once the subject has answered. They join `$sent`.'),
  response: optional(VALUES, `Changes to the response. ${PATCH}`),
  status: optional(NUMBER, 'The HTTP status of the response.'),
  headers: optional(VALUES, 'HTTP headers of the response, in lower case; `null` removes one.'),
  emit: optional(VALUE, 'A notification to deliver to every listener.'),
  stray: optional(SENTENCE, 'A line to write among the protocol messages.'),
  exit: optional(VALUE, 'Makes it a rule for `hang_up`: the status with which the process exits, or `never`.'),
  event: optional(
    { kind: 'map', of: VALUE, short: oneOf(['drop']) },
    `Makes it a rule for notifications: \`drop\`, or changes to \`$event\`. ${PATCH}`,
  ),
  sse: optional(VALUES, 'With `event`: the `id` and `event` fields of its frame.'),
});

const CATCH = record({
  subject: required(record(SUBJECT, oneOf(REFERENCE_NAMES)), 'The reference subject that is made to go wrong.'),
  fails: required(SENTENCE, 'The sentence that must then fail.'),
  really: optional(
    DATA,
    `Changes to the manifest that the subject really runs, while discovery shows the unchanged one. ${PATCH}`,
  ),
  idle_stop: optional(FLAG, "The driver's own stop does nothing, and the driver reports nothing of its safe state."),
  forgets: optional(oneOf(['always', 'when killed']), 'When the subject loses its state folder over a `restart`.'),
  rules: optional(
    { kind: 'list', of: CATCH_RULE },
    'What a proxy in front of the subject changes. Each rule must match at least once.',
  ),
});

export const CATCHES: Form = { kind: 'map', of: CATCH };

/** A rule with one of these is judged before the request goes on, so its `when` cannot see `$response`. */
export const BEFORE_FORWARDING = ['send', 'delay', 'request', 'request_http', 'reply'];
