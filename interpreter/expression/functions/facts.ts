// The code of the functions that know the standard. Each export, with all that it calls, counts in the meaning of a
// test that names it (see compile/code-digests.ts).
import type { ResolvedBinding } from '../../../catalogue/binding.js';
import * as differences from '../../../catalogue/class-differences.js';
import * as classes from '../../../catalogue/classes.js';
import * as drifts from '../../../catalogue/drift.js';
import * as faults from '../../../catalogue/limits/limit-faults.js';
import * as written from '../../../catalogue/limits/written-limits.js';
import * as fields from '../../../catalogue/numeric-fields.js';
import * as inside from '../../../catalogue/probes/inside-inputs.js';
import * as probes from '../../../catalogue/probes/limit-probes.js';
import * as matched from '../../../catalogue/state/counterparts.js';
import * as state from '../../../catalogue/state/fields.js';
import * as ucum from '../../../catalogue/ucum.js';
import * as served from '../../../schemas/device-schema.js';
import * as digests from '../../../schemas/digest.js';
import * as codes from '../../../schemas/error-codes.js';
import * as evidence from '../../../schemas/evidence.js';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { suggest } from '../../../schemas/suggest.js';
import * as validate from '../../../schemas/validate.js';
import type { Callable } from '../types.js';

type Fact = NonNullable<Callable['run']>;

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

function fieldList(value: Json | undefined): state.Field[] {
  if (!Array.isArray(value) || !value.every((item) => isObject(item) && 'at' in item && 'path' in item))
    throw new Error('it takes a list of fields, as $stateFields and $outputFields give');
  return value as state.Field[];
}

export const digest: Fact = (value) => digests.digest(present(value));

export const isDigest: Fact = (value) =>
  typeof present(value) === 'string' && /^sha256:[0-9a-f]{64}$/.test(String(value));

export const inputDigest: Fact = (to, input) =>
  digests.inputDigest(text(object(to).capability_id), text(object(to).resource), present(input));

export const hashed: Fact = (state, device, resource) => {
  const declared = asList(object(device).resources)
    .map(asObject)
    .find(({ resource_id }) => resource_id === text(resource));
  return digests.withoutExclusions(present(state), asList(declared?.hash_exclusions).map(String));
};

export const linkDigest: Fact = (receipt, previous) => evidence.linkDigest(object(receipt), text(previous));

export const schemaErrors: Fact = (name, value) => {
  const schema = validate.SCHEMA_NAMES.find((known) => known === name);
  if (!schema) throw new Error(`there is no schema ${name}; ${suggest(text(name), validate.SCHEMA_NAMES)}`);
  return validate.schemaErrors(schema, present(value)).map(({ pointer, message }) => `${pointer || 'it'} ${message}`);
};

export const checkValue: Fact = (schema, value) => served.checkValue(present(schema), present(value));

export const classOf: Fact = (id) => classes.classOf(text(id));

export const kindsLike: Fact = (kind) => classes.kindsLike(text(kind));

export const covers: Fact = (patterns, id) =>
  [present(patterns)].flat().some((pattern) => classes.matchesCapability(pattern, text(id)));

export const isRegisteredCode: Fact = (code) =>
  typeof present(code) === 'string' && codes.isRegisteredCode(String(code));

export const rpcCodeOf: Fact = (code) => codes.rpcCodeOf(text(code));

export const classDifferences: Fact = (value) => differences.classDifferences(binding(value));

export const writtenLimits: Fact = (device) => written.writtenLimits(object(device));

export const numericFields: Fact = (schema) => fields.numericFields(object(schema));

export const isUcum: Fact = (code) => typeof present(code) === 'string' && ucum.isUcum(String(code));

export const limitProbes: Fact = (value) => probes.limitProbes(binding(value));

export const boundInputs: Fact = (to) => inside.boundInputs(binding(to));

export const variedInputs: Fact = (to, names) => inside.variedInputs(binding(to), [present(names)].flat().map(text));

export const stateFields: Fact = (device, states, moving) =>
  state.stateFields(object(device), object(states), asList(moving));

export const outputFields: Fact = (to, output) => state.outputFields(binding(to).output_schema, present(output));

export const changedFields: Fact = (readings) =>
  state.changedFields(
    Object.fromEntries(Object.entries(object(readings)).map(([name, one]) => [name, fieldList(one)])),
  );

export const counterparts: Fact = (to, input, among, names) =>
  matched.counterparts(binding(to), object(input), fieldList(among), object(names));

export const against: Fact = (wanted, among) => matched.against(object(wanted), fieldList(among));

export const drift: Fact = (value) => drifts.drift(binding(value));

export const limitFaults: Fact = (device) => faults.limitFaults(object(device));

export const verifyBundle: Fact = (bundle) => evidence.verifyBundle(present(bundle));
