import type { ResolvedBinding } from '../../../catalogue/binding.js';
import { classOf, matchesCapability } from '../../../catalogue/classes.js';
import { drift } from '../../../catalogue/drift.js';
import { limitFaults } from '../../../catalogue/limits/limit-faults.js';
import { numericFields } from '../../../catalogue/numeric-fields.js';
import { limitProbes } from '../../../catalogue/probes/limit-probes.js';
import { isUcum } from '../../../catalogue/ucum.js';
import { checkValue } from '../../../schemas/device-schema.js';
import { digest, inputDigest, withoutExclusions } from '../../../schemas/digest.js';
import { isRegisteredCode, rpcCodeOf } from '../../../schemas/error-codes.js';
import { linkDigest, verifyBundle } from '../../../schemas/evidence.js';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { suggest } from '../../../schemas/suggest.js';
import { SCHEMA_NAMES, schemaErrors } from '../../../schemas/validate.js';
import { LIMIT_PLAN } from '../shapes/binding.js';
import { shape } from '../shapes/shape.js';
import type { FunctionDefinition } from '../types.js';

function present(value: Json | undefined): Json {
  if (value === undefined) throw new Error('its argument has no value');
  return value;
}

function text(value: Json | undefined): string {
  if (typeof value !== 'string') throw new Error(`it takes a text, not ${JSON.stringify(value)}`);
  return value;
}

function object(value: Json | undefined): JsonObject {
  if (!isObject(value)) throw new Error('it takes an object');
  return value;
}

function binding(value: Json | undefined): ResolvedBinding {
  if (!isObject(value) || !('merged_schema' in value)) throw new Error('it takes one of $bindings');
  return value as ResolvedBinding;
}

export const PROTOCOL_FUNCTIONS: FunctionDefinition[] = [
  {
    name: 'value',
    takes: ['expression'],
    description: 'Its argument: how to write, as a value, an expression that does not start with `$`.',
    gives: 'argument',
    run: (value) => value,
  },
  {
    name: 'digest',
    takes: ['value'],
    description: '`sha256:` and the SHA-256 of the RFC 8785 form of the value.',
    run: (value) => digest(present(value)),
  },
  {
    name: 'isDigest',
    takes: ['value'],
    description: 'Whether the value has the form of a digest.',
    run: (value) => typeof present(value) === 'string' && /^sha256:[0-9a-f]{64}$/.test(String(value)),
  },
  {
    name: 'inputDigest',
    takes: ['binding', 'input'],
    description: 'The `input_digest` of a command (PROTO-036).',
    run: (to, input) => inputDigest(text(object(to).capability_id), text(object(to).resource), present(input)),
  },
  {
    name: 'hashed',
    takes: ['state', 'device', 'resource'],
    description:
      "The part of a resource's state that is hashed: all but the `hash_exclusions` in the device's manifest.",
    run: (state, device, resource) => {
      const declared = asList(object(device).resources)
        .map(asObject)
        .find(({ resource_id }) => resource_id === text(resource));
      return withoutExclusions(present(state), asList(declared?.hash_exclusions).map(String));
    },
  },
  {
    name: 'linkDigest',
    takes: ['receipt', 'prev_digest'],
    description: 'The digest that links a receipt into the evidence chain.',
    run: (receipt, previous) => linkDigest(object(receipt), text(previous)),
  },
  {
    name: 'verifyBundle',
    takes: ['bundle'],
    description: 'Recomputes an evidence bundle offline.',
    gives: shape('bundle check', {
      valid: 'Whether there is no error.',
      checked: 'How many receipts were checked.',
      head_digest: 'The last digest.',
      errors: 'Each fault, with `seq`, `mhs_code` and `detail`.',
      signature: '`absent` or `unverifiable`.',
    }),
    run: (bundle) => verifyBundle(present(bundle)),
  },
  {
    name: 'schemaErrors',
    takes: ['name', 'value'],
    description:
      "What is wrong with the value by one of the standard's schemas (`manifest`, `receipt`, `snapshot`, `permit`, `bundle`, `descriptor`, `capability`, `report`), as a list of texts.",
    run: (name, value) => {
      const schema = SCHEMA_NAMES.find((known) => known === name);
      if (!schema) throw new Error(`there is no schema ${name}; ${suggest(text(name), SCHEMA_NAMES)}`);
      return schemaErrors(schema, present(value)).map(({ pointer, message }) => `${pointer || 'it'} ${message}`);
    },
  },
  {
    name: 'checkValue',
    takes: ['schema', 'value'],
    description: 'Checks a value against a schema that an endpoint served.',
    gives: shape('value check', {
      valid: 'Whether the schema could be used and accepts the value.',
      errors: 'Each fault, with `path`, `keyword` and `message`.',
      unusable: 'Why the schema could not be used, when it could not.',
    }),
    run: (schema, value) => checkValue(present(schema), present(value)),
  },
  {
    name: 'classOf',
    takes: ['capability_id'],
    description: 'The catalogue entry of a class. Absent for any other id.',
    run: (id) => classOf(text(id)),
  },
  {
    name: 'covers',
    takes: ['patterns', 'capability_id'],
    description: 'Whether one of the capability patterns matches the id.',
    run: (patterns, id) => [present(patterns)].flat().some((pattern) => matchesCapability(pattern, text(id))),
  },
  {
    name: 'isRegisteredCode',
    takes: ['code'],
    description: 'Whether the standard registers this `mhs_code`.',
    run: (code) => typeof present(code) === 'string' && isRegisteredCode(String(code)),
  },
  {
    name: 'rpcCodeOf',
    takes: ['code'],
    description: 'The JSON-RPC integer that the standard gives an `mhs_code`.',
    run: (code) => rpcCodeOf(text(code)),
  },
  {
    name: 'drift',
    takes: ['binding'],
    description: 'Each way in which a binding is wider than its class, with `rule` and `path`.',
    run: (value) => drift(binding(value)),
  },
  {
    name: 'limitFaults',
    takes: ['device'],
    description:
      'The limit declarations of a manifest that cannot be enforced as written (CORE-043), each with `rule`, `path` and `message`.',
    run: (device) => limitFaults(object(device)),
  },
  {
    name: 'numericFields',
    takes: ['schema'],
    description: 'Each place where a JSON Schema declares a number, array items included.',
    gives: shape('numeric field', {
      path: 'Where it is, as a limit path.',
      integer: 'Whether it takes whole numbers only.',
      units: 'The `x-mhs-unit` values stated there, as a list.',
    }),
    run: (schema) => numericFields(object(schema)),
  },
  {
    name: 'isUcum',
    takes: ['code'],
    description: 'Whether the value is a UCUM unit code. What stands in square brackets is taken on trust.',
    run: (code) => typeof present(code) === 'string' && isUcum(String(code)),
  },
  {
    name: 'limitProbes',
    takes: ['binding'],
    description: 'Inputs just outside each side of each limit of a binding, and the sides for which there is none.',
    gives: LIMIT_PLAN,
    run: (value) => limitProbes(binding(value)),
  },
];
