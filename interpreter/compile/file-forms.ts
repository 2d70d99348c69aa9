import { REFERENCE_NAMES } from '../../schemas/reference-names.js';
import { ABOUTS, LEVELS, PROFILES } from '../../schemas/result.js';
import { SENDS } from '../../schemas/wire.js';
import {
  ASSERTIONS,
  CONDITION,
  type Fields,
  FLAG,
  type Form,
  literal,
  NAME,
  NEEDS,
  NUMBER,
  OBJECT,
  oneOf,
  optional,
  record,
  required,
  SENTENCE,
  STEPS,
  TEXT,
  VALUE,
  VALUES,
  WORDS,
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

export const TEST_ID = /^[A-Z]+-[0-9]{3}$/;

const NAMES = literal({ type: 'array', items: NAME.schema, uniqueItems: true });
const VERSION = literal({ type: 'string', pattern: '^[0-9]+\\.[0-9]+\\.[0-9]+$' });
const EVIDENCE = record({
  request_digest: optional(VALUE, 'The digest of what was asked.'),
  response_digest: optional(VALUE, 'The digest of what was answered.'),
});

const REQUIRED_RULE: Form = { kind: 'map', of: CONDITION, short: { kind: 'condition', orFlag: true } };

export const TEST_FIELDS: Fields = {
  id: required(
    literal({ type: 'string', pattern: TEST_ID.source }),
    "The test's id: that of its requirement, or `T<AREA>-NNN` for a grouped test.",
  ),
  name: required(SENTENCE, 'What a pass shows, in one line.'),
  about: optional(
    oneOf(ABOUTS),
    "Who can mend a failure: the driver's author, or the runtime's. `--driver-tests` adds the extended tests about the driver. It is no part of the test's meaning.",
  ),
  level: required(oneOf(LEVELS), 'The lowest claim that runs it.'),
  group: required(SENTENCE, 'Its isolation group, from suite.yaml. In-process, each group has an endpoint of its own.'),
  sends: required(
    oneOf(SENDS),
    'The most that it may send. It decides when the test is skipped, and the gate holds it to this.',
  ),
  spec_ref: required(WORDS, 'The requirements that it checks, or the section that it cites, as in traceability.json.'),
  required: required(
    REQUIRED_RULE,
    'Whether the level depends on it: true, false, a condition on what was discovered, or sentences whose conditions must all hold.',
  ),
  after: optional(
    literal({ type: ['array', 'string'], items: { type: 'string' }, pattern: '^all$' }),
    'Tests that must run first on the same endpoint, or `all` for a check of the run itself.',
  ),
  last: optional(FLAG, 'Run after the other tests of its group and level, because of the state that it leaves.'),
  let: optional(VALUES, 'Named values, each evaluated when it is first used. One may use those above it.'),
  needs: optional(NEEDS, 'Sentences and their conditions. The first that is false skips the test.'),
  steps: optional(STEPS, 'What the test does, in order.'),
  assertions: optional(ASSERTIONS, 'Sentences and their conditions, all evaluated after the steps.'),
  detail: optional(TEXT, 'What a pass reports.'),
  mhs_code: optional(VALUE, 'The code that a pass reports.'),
  evidence: optional(EVIDENCE, 'The digests that a pass reports (CON-029).'),
  catches: optional(
    CATCHES,
    'Wrong endpoints that this test must fail, each under a sentence that says what is wrong.',
  ),
  unprovable: optional(SENTENCE, 'Why no endpoint can fail this test.'),
};

export const PROCEDURE_FIELDS: Fields = {
  procedure: required(NAME, 'The name by which `use` calls it.'),
  name: required(SENTENCE, 'What it does, in one line.'),
  takes: optional(NAMES, 'The names of its arguments, all of which `with` must give.'),
  steps: required(STEPS, 'What it does, in order.'),
  gives: optional(VALUE, "Its value, which the calling step's `as` names."),
};

export const SUITE_FIELDS: Fields = {
  version: required(VERSION, 'The version of the suite.'),
  language: required(literal({ enum: [1] }), 'The version of the spec language.'),
  groups: required(WORDS, 'The isolation groups, in the order in which they run.'),
};
