import { LIMIT_PLAN } from '../shapes/binding.js';
import { BOUND_INPUT, CLASS_DIFFERENCE, COUNTERPART, FIELD, WANTED_FIELD, WRITTEN_LIMIT } from '../shapes/facts.js';
import { shape } from '../shapes/shape.js';
import { CLASS } from '../shapes/wire.js';
import type { Definitions } from '../types.js';
import type * as facts from './facts.js';

/** The code of each is the export of that name in facts.ts. */
export const PROTOCOL_FUNCTIONS: Definitions<keyof typeof facts> = {
  'digest(value)': '`sha256:` and the SHA-256 of the RFC 8785 form of the value.',
  'isDigest(value)': 'Whether the value has the form of a digest.',
  'inputDigest(binding, input)': 'The `input_digest` of a command (PROTO-036).',
  'hashed(state, device, resource)':
    "The part of a resource's state that is hashed: all but the `hash_exclusions` in the device's manifest.",
  'linkDigest(receipt, prev_digest)': 'The digest that links a receipt into the evidence chain.',
  'schemaErrors(name, value)':
    "What is wrong with the value by one of the standard's schemas (`manifest`, `receipt`, `snapshot`, `permit`, `bundle`, `descriptor`, `capability`, `report`), as a list of texts.",
  'checkValue(schema, value)': {
    description: 'Checks a value against a schema that an endpoint served.',
    gives: shape('value check', {
      valid: 'Whether the schema could be used and accepts the value.',
      errors: 'Each fault, with `path`, `keyword` and `message`.',
      unusable: 'Why the schema could not be used, when it could not.',
    }),
  },
  'classOf(capability_id)': { description: 'The catalogue entry of a class. Absent for any other id.', gives: CLASS },
  'covers(patterns, capability_id)': 'Whether one of the capability patterns matches the id.',
  'isRegisteredCode(code)': 'Whether the standard registers this `mhs_code`.',
  'rpcCodeOf(code)': 'The JSON-RPC integer that the standard gives an `mhs_code`.',
  'numericFields(schema)': {
    description: 'Each place where a JSON Schema declares a number, array items included.',
    gives: shape('numeric field', {
      path: 'Where it is, as a limit path.',
      integer: 'Whether it takes whole numbers only.',
      units: 'The `x-mhs-unit` values stated there, as a list.',
    }),
  },
  'isUcum(code)': 'Whether the value is a UCUM unit code. What stands in square brackets is taken on trust.',
  'limitProbes(binding)': {
    description: 'Inputs just outside each side of each limit of a binding, and the sides for which there is none.',
    gives: LIMIT_PLAN,
  },
  'boundInputs(binding)': {
    description: 'For each `min` and `max` of a binding, a valid input that lies on it.',
    gives: BOUND_INPUT,
  },
  'variedInputs(binding, names)':
    'Valid inputs in which the named fields lie far apart: two in all or, for a configure binding, two for each field.',
  'stateFields(device, states, moving)': {
    description:
      'Every scalar in the states, which are by resource id; of a list, the first 64. `moving` is `$run.moving`.',
    gives: FIELD,
  },
  'outputFields(binding, output)': { description: "Every scalar in a command's output.", gives: FIELD },
  'changedFields(readings)':
    "Given lists of fields by name, each field that differs between them. In place of `value` it has each list's value under that name, null where it is absent.",
  'counterparts(binding, input, fields, names)': {
    description:
      "For each scalar of an input, the one field with its name, but for case and a unit at its end; on the binding's resource first. `names` lists other names, by input field.",
    gives: COUNTERPART,
  },
  'against(wanted, fields)': {
    description:
      'Each scalar of `wanted`, which is by resource id, beside the field at its place; null if there is none.',
    gives: WANTED_FIELD,
  },
  'kindsLike(kind)': 'The resource kinds that the catalogue lets stand in for this one, as a list.',
  'classDifferences(binding)': {
    description: 'Each place where a binding says something else than its class, be it narrower or wider.',
    gives: CLASS_DIFFERENCE,
  },
  'writtenLimits(device)': {
    description: 'For each limited field of each binding, the rules that class, binding and envelope write for it.',
    gives: WRITTEN_LIMIT,
  },
  // These three judge, so no packaged spec calls them.
  'drift(binding)':
    'Each way in which a binding is wider than its class, with `rule` and `path`. The procedure `drift_of` judges the same in YAML.',
  'limitFaults(device)':
    'Why the reference endpoint would refuse the limits of a manifest (CORE-043), each reason with `rule`, `path` and `message`. To judge them in YAML, use `$writtenLimits`.',
  'verifyBundle(bundle)': {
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
