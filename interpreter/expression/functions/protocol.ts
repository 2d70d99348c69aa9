import { LIMIT_PLAN } from '../shapes/binding.js';
import { BOUND_INPUT, COUNTERPART, FIELD, WANTED_FIELD } from '../shapes/fields.js';
import { CLASS_DIFFERENCE, WRITTEN_LIMIT } from '../shapes/limits.js';
import { shape } from '../shapes/shape.js';
import { CLASS } from '../shapes/wire.js';
import type { FunctionDefinition } from '../types.js';
import * as facts from './facts.js';

type Name = keyof typeof facts;

const DESCRIBED: Record<Name, Omit<FunctionDefinition, 'name' | 'run'>> = {
  digest: {
    takes: ['value'],
    description: '`sha256:` and the SHA-256 of the RFC 8785 form of the value.',
  },
  isDigest: {
    takes: ['value'],
    description: 'Whether the value has the form of a digest.',
  },
  inputDigest: {
    takes: ['binding', 'input'],
    description: 'The `input_digest` of a command (PROTO-036).',
  },
  hashed: {
    takes: ['state', 'device', 'resource'],
    description:
      "The part of a resource's state that is hashed: all but the `hash_exclusions` in the device's manifest.",
  },
  linkDigest: {
    takes: ['receipt', 'prev_digest'],
    description: 'The digest that links a receipt into the evidence chain.',
  },
  schemaErrors: {
    takes: ['name', 'value'],
    description:
      "What is wrong with the value by one of the standard's schemas (`manifest`, `receipt`, `snapshot`, `permit`, `bundle`, `descriptor`, `capability`, `report`), as a list of texts.",
  },
  checkValue: {
    takes: ['schema', 'value'],
    description: 'Checks a value against a schema that an endpoint served.',
    gives: shape('value check', {
      valid: 'Whether the schema could be used and accepts the value.',
      errors: 'Each fault, with `path`, `keyword` and `message`.',
      unusable: 'Why the schema could not be used, when it could not.',
    }),
  },
  classOf: {
    takes: ['capability_id'],
    description: 'The catalogue entry of a class. Absent for any other id.',
    gives: CLASS,
  },
  covers: {
    takes: ['patterns', 'capability_id'],
    description: 'Whether one of the capability patterns matches the id.',
  },
  isRegisteredCode: {
    takes: ['code'],
    description: 'Whether the standard registers this `mhs_code`.',
  },
  rpcCodeOf: {
    takes: ['code'],
    description: 'The JSON-RPC integer that the standard gives an `mhs_code`.',
  },
  numericFields: {
    takes: ['schema'],
    description: 'Each place where a JSON Schema declares a number, array items included.',
    gives: shape('numeric field', {
      path: 'Where it is, as a limit path.',
      integer: 'Whether it takes whole numbers only.',
      units: 'The `x-mhs-unit` values stated there, as a list.',
    }),
  },
  isUcum: {
    takes: ['code'],
    description: 'Whether the value is a UCUM unit code. What stands in square brackets is taken on trust.',
  },
  limitProbes: {
    takes: ['binding'],
    description: 'Inputs just outside each side of each limit of a binding, and the sides for which there is none.',
    gives: LIMIT_PLAN,
  },
  boundInputs: {
    takes: ['binding'],
    description: 'For each `min` and `max` of a binding, a valid input that lies on it.',
    gives: BOUND_INPUT,
  },
  variedInputs: {
    takes: ['binding', 'names'],
    description:
      'Valid inputs in which the named fields lie far apart: two in all or, for a configure binding, two for each field.',
  },
  stateFields: {
    takes: ['device', 'states', 'moving'],
    description:
      'Every scalar in the states, which are by resource id; of a list, the first 64. `moving` is `$run.moving`.',
    gives: FIELD,
  },
  outputFields: {
    takes: ['binding', 'output'],
    description: "Every scalar in a command's output.",
    gives: FIELD,
  },
  changedFields: {
    takes: ['readings'],
    description:
      "Given lists of fields by name, each field that differs between them. In place of `value` it has each list's value under that name, null where it is absent.",
  },
  counterparts: {
    takes: ['binding', 'input', 'fields', 'names'],
    description:
      "For each scalar of an input, the one field with its name, but for case and a unit at its end; on the binding's resource first. `names` lists other names, by input field.",
    gives: COUNTERPART,
  },
  against: {
    takes: ['wanted', 'fields'],
    description:
      'Each scalar of `wanted`, which is by resource id, beside the field at its place; null if there is none.',
    gives: WANTED_FIELD,
  },
  kindsLike: {
    takes: ['kind'],
    description: 'The resource kinds that the catalogue lets stand in for this one, as a list.',
  },
  classDifferences: {
    takes: ['binding'],
    description: 'Each place where a binding says something else than its class, be it narrower or wider.',
    gives: CLASS_DIFFERENCE,
  },
  writtenLimits: {
    takes: ['device'],
    description: 'For each limited field of each binding, the rules that class, binding and envelope write for it.',
    gives: WRITTEN_LIMIT,
  },
  // These three judge, so no packaged spec calls them.
  drift: {
    takes: ['binding'],
    description:
      'Each way in which a binding is wider than its class, with `rule` and `path`. The procedure `drift_of` judges the same in YAML.',
  },
  limitFaults: {
    takes: ['device'],
    description:
      'Why the reference endpoint would refuse the limits of a manifest (CORE-043), each reason with `rule`, `path` and `message`. To judge them in YAML, use `$writtenLimits`.',
  },
  verifyBundle: {
    takes: ['bundle'],
    description:
      'What the reference endpoint would say of an evidence bundle. The procedure `verified_chain` judges it in YAML.',
    gives: shape('bundle check', {
      valid: 'Whether there is no error.',
      checked: 'How many receipts were checked.',
      head_digest: 'The last digest.',
      errors: 'Each fault, with `seq`, `mhs_code` and `detail`.',
      signature: '`absent` or `unverifiable`.',
    }),
  },
};

export const PROTOCOL_FUNCTIONS: FunctionDefinition[] = [
  {
    name: 'value',
    takes: ['expression'],
    description: 'Its argument: how to write, as a value, an expression that does not start with `$`.',
    gives: 'argument',
    run: (value) => value,
  },
  ...Object.entries(facts).map(([name, run]) => ({ name, ...DESCRIBED[name as Name], run })),
];
