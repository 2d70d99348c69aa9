import { CONFIGURE_CLASS, classOf } from '../../../catalogue/classes.js';
import { checkValue } from '../../../schemas/device-schema.js';
import { manifestDigest } from '../../../schemas/digest.js';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { schemaRefusal } from '../admission/input.js';
import type { Binding, ServedDevice } from '../model.js';
import type { Aftermath } from './conclude.js';

/** Adds what the class's output must say but only the endpoint knows. */
function stamped(device: ServedDevice, binding: Binding, input: JsonObject, aftermath: Aftermath): Json {
  const { output, after, revision } = aftermath;
  const { capabilityId, resource } = binding;
  if (capabilityId === CONFIGURE_CLASS) {
    const { applied } = asObject(output);
    const state = asObject(after?.states[resource]);
    const readBack = Object.fromEntries(Object.keys(input).map((name) => [name, state[name]]));
    return { applied: isObject(applied) ? applied : readBack, revision };
  }
  if (!isObject(output)) return output;
  if (capabilityId === 'cap.device.describe.v1')
    return { ...output, manifest_digest: manifestDigest([device.manifest]) };
  return asList(classOf(capabilityId)?.output_schema.required).includes('revision') ? { ...output, revision } : output;
}

/** FID-011, FID-012. */
function seedOf(device: ServedDevice, binding: Binding, { output, after }: Aftermath): number | undefined {
  const [stated, held] = [output, after?.states[binding.resource]].map((source) => {
    const { seed } = asObject(source);
    return typeof seed === 'number' && Number.isInteger(seed) ? seed : undefined;
  });
  if (asObject(device.fidelity.determinism).kind !== 'seeded') return stated;
  device.seed = stated ?? held ?? device.seed;
  return device.seed;
}

/** FID-015. */
function stepTiming({ fidelity }: ServedDevice, binding: Binding, { ticks }: JsonObject): JsonObject {
  if (binding.capabilityId !== 'cap.world.step.v1' || typeof ticks !== 'number') return {};
  const duration = typeof fidelity.timestep_ms === 'number' ? ticks * fidelity.timestep_ms : undefined;
  return { progress: { ticks }, 'x-vendor': { simulated_duration_ms: duration } };
}

/** The members of a completed command's receipt. It throws when the driver's output breaks its contract. */
export function completedMembers(
  device: ServedDevice,
  binding: Binding,
  input: JsonObject,
  aftermath: Aftermath,
): JsonObject {
  const output = stamped(device, binding, input, aftermath);
  for (const schema of binding.outputSchemas) {
    const { valid, errors, unusable } = checkValue(schema, output);
    if (!valid) throw schemaRefusal('MHS.CAPABILITY.OUTPUT_INVALID', 'output', errors, unusable);
  }
  return { output, seed: seedOf(device, binding, aftermath), ...stepTiming(device, binding, input) };
}
