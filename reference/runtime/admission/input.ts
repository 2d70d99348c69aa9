import { CONFIGURE_CLASS } from '../../../catalogue/classes.js';
import { governs } from '../../../catalogue/limits/limit-path.js';
import { checkValue, type ValueError } from '../../../schemas/device-schema.js';
import { asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { parsePath } from '../../../schemas/value-path.js';
import { MhsError } from '../errors.js';
import type { Binding, ServedDevice } from '../model.js';
import { plainJson } from '../plain-json.js';
import { checkLimits } from './limits.js';
import { checkPatchFields } from './patch-fields.js';
import { withDefaults } from './schema-parts.js';

const LISTED_ERRORS = 16;
const BOUND_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'enum', 'const'];

export function schemaRefusal(code: string, what: string, errors: ValueError[], unusable?: string): MhsError {
  const [first] = errors;
  const why = first ? `${first.path || `the ${what}`} ${first.message}` : (unusable ?? 'it fits no alternative');
  return new MhsError(code, String(plainJson(`the ${what} does not meet its schema: ${why}`)), {
    details: { errors: plainJson(errors.slice(0, LISTED_ERRORS)) },
  });
}

/** Whether a limit gets to speak before this error does (CORE-045). A choice may have failed for a bound alone. */
function yieldsToLimits(binding: Binding, { path, keyword }: ValueError): boolean {
  if (keyword === 'anyOf' || keyword === 'oneOf') return true;
  const place = parsePath(path) ?? [];
  return BOUND_KEYWORDS.includes(keyword) && binding.limits.some(({ steps }) => governs(steps, place));
}

function checkSeed(device: ServedDevice, binding: Binding, input: JsonObject): void {
  if (binding.capabilityId !== 'cap.world.reset.v1' || input.seed !== undefined) return;
  if (asObject(device.fidelity.determinism).seed_control !== 'reset_required') return;
  throw new MhsError('MHS.FIDELITY.SEED_REQUIRED', 'this world is reset only with a seed');
}

/** Steps 7 to 9 of CORE-060. Returns the input with its defaults filled in. */
export function checkInput(device: ServedDevice, binding: Binding, input: Json): JsonObject {
  const refuse = (errors: ValueError[], unusable?: string): MhsError =>
    schemaRefusal('MHS.CAPABILITY.INPUT_INVALID', 'input', errors, unusable);
  if (!isObject(input)) throw refuse([{ path: '', keyword: 'type', message: 'must be an object' }]);
  if (binding.capabilityId === CONFIGURE_CLASS) {
    checkPatchFields(asObject(device.resources.get(binding.resource)?.declared.state_schema), input);
  }
  const { valid, errors, unusable } = checkValue(binding.inputSchema, input);
  const structural = errors.filter((error) => !yieldsToLimits(binding, error));
  if (structural.length > 0) throw refuse(structural);
  const effective = binding.hasDefaults ? asObject(withDefaults(binding.inputSchema, input)) : input;
  checkLimits(device, binding, effective);
  if (!valid) throw refuse(errors, unusable);
  checkSeed(device, binding, input);
  return effective;
}
