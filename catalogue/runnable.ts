import { checkValue } from '../schemas/device-schema.js';
import type { JsonObject } from '../schemas/json.js';
import { formatPath } from '../schemas/value-path.js';
import type { Limits } from './limits/limit-rule.js';
import { placeRules, violationsOf } from './limits/violations.js';

export const SEE_PLAN = '`mhs-run plan` shows what a run may send, and its --write-fixtures drafts the file';

type Contract = { input_schema: JsonObject; limits: Limits };
type Role = { stop: boolean; safe_state: boolean; reenable: boolean };

type Candidate = Contract &
  Role & {
    device_id: string;
    capability_id: string;
    resource: string;
    mode: string;
    hardware: boolean;
    hardware_led: boolean;
    hazardous: boolean;
    gated: boolean;
    catalogued: boolean;
    actuates: boolean;
    input?: JsonObject;
    input_source?: string;
    why_no_input?: string;
  };

/** What a device declares for its own stopping and recovery. With an empty input, it needs no fixture. */
export function ownRole({ stop, safe_state, reenable }: Role): string | undefined {
  if (safe_state) return 'safe-state action';
  if (stop) return 'stop';
  return reenable ? 're-enable' : undefined;
}

/** Why the endpoint must refuse this input, if it must. */
export function faultOfInput({ input_schema, limits }: Contract, input: JsonObject): string | undefined {
  const [violation] = violationsOf(placeRules(limits), input);
  if (violation) return `breaks the limit on ${formatPath(violation.place)}`;
  const [error] = checkValue(input_schema, input).errors;
  return error && `breaks its schema: ${`${error.path} ${error.message}`.trim()}`;
}

function whyNotOnHardware(binding: Candidate): string | undefined {
  const { capability_id, resource, device_id, input = {} } = binding;
  const name = `${capability_id} on ${resource} of the hardware ${device_id}`;
  const isOwn = ownRole(binding) !== undefined;
  if (binding.hardware_led) return `${name} cannot be driven, as the hardware has authority over that resource`;
  // A test asks for a permit only where the binding says that it needs one.
  if (binding.hazardous && !binding.gated && !isOwn) {
    return `${name} is of risk class R3, so it needs a permit: declare requires_permit for it`;
  }
  const written = binding.input_source === 'fixture';
  const fault = written || isOwn ? faultOfInput(binding, input) : undefined;
  if (written) return fault && `mend the valid input in --fixtures of ${name}, which ${fault}`;
  return isOwn && !fault ? undefined : `write a valid input in --fixtures for ${name}; ${SEE_PLAN}`;
}

/** Why a test may not have the binding carry out its input, in words that say what to do about it. */
export function whyNotRunnable(binding: Candidate): string | undefined {
  const { capability_id, catalogued, actuates, input, why_no_input } = binding;
  if (binding.mode === 'replay') return `${binding.device_id} is a replay, which carries out no command`;
  // That an extension only reads is the endpoint's own word.
  if (binding.hardware && (actuates || !catalogued)) return whyNotOnHardware(binding);
  return input ? undefined : `give ${capability_id} a valid input in --fixtures: ${why_no_input}`;
}
