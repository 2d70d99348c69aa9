import { ABOUTS, LEVELS } from '../../schemas/result.js';
import { SENDS } from '../../schemas/wire.js';
import { CATCHES } from './catch-form.js';
import {
  CONDITION,
  type Fields,
  FLAG,
  type Form,
  literal,
  NAME,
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
import { ASSERTIONS, NEEDS } from './sentence-forms.js';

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
