import type { FixtureEntry } from '../schemas/fixtures.js';
import type { JsonObject } from '../schemas/json.js';
import type { ResolvedBinding } from './binding.js';
import { once } from './lazy.js';
import { limitProbes } from './probes/limit-probes.js';
import { ownRole } from './runnable.js';

/** `origin` says where the input came from, or why it ought to be refused. */
export type ConsentedInput = { input: JsonObject; origin: string };

/** All that one binding of a hardware device may be sent. The gate judges by it, and `plan` prints it. */
export type BindingConsent = {
  binding: ResolvedBinding;
  /** Whether the operator wrote an input for it. */
  written: boolean;
  /** The inputs that it may carry out. */
  carried: ConsentedInput[];
  /** The inputs that it may be sent only to see it refuse them. */
  refused(): ConsentedInput[];
};

function refusedInputs(binding: ResolvedBinding): ConsentedInput[] {
  const outside = limitProbes(binding)
    .probes.filter(({ sides }) => sides.length > 0)
    .map(({ input, path, kind, source }) => ({
      input,
      origin: `outside the ${kind} of ${path}${source === 'fixture' ? '; fixtures: out_of_envelope' : ''}`,
    }));
  return [...outside, ...(binding.spoiled ? [{ input: binding.spoiled, origin: 'against its schema' }] : [])];
}

export function consentOf(binding: ResolvedBinding, { valid, alternate }: FixtureEntry = {}): BindingConsent {
  const role = ownRole(binding);
  const carried = [
    ...(valid ? [{ input: valid, origin: 'fixtures: valid' }] : []),
    ...(valid && alternate ? [{ input: alternate, origin: 'fixtures: alternate' }] : []),
    ...(role ? [{ input: {}, origin: `its own ${role}` }] : []),
  ];
  return { binding, written: valid !== undefined, carried, refused: once(() => (valid ? refusedInputs(binding) : [])) };
}
