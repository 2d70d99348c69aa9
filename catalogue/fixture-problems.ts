import { checkValue } from '../schemas/device-schema.js';
import type { Fixtures, InterlockHook } from '../schemas/fixtures.js';
import { suggest } from '../schemas/suggest.js';
import { type ResolvedBinding, whyIneligible } from './binding.js';
import { limitProbes } from './probes/limit-probes.js';
import { wantedProblems } from './state/wanted-problems.js';
import { fixtureFor, interlocksOf, isCommandOf } from './subject.js';

type Problems = { errors: string[]; warnings: string[] };
type HookProblems = Problems & { unmatched: string[] };

function probeErrors(probe: string | undefined, bindings: readonly ResolvedBinding[]): string[] {
  const named = bindings.filter(({ capability_id }) => capability_id === probe);
  if (probe === undefined || named.some(({ eligible }) => eligible)) return [];
  const why = named[0] ? whyIneligible(named[0]) : 'no device binds it';
  const others = [...new Set(bindings.filter(({ eligible }) => eligible).map(({ capability_id }) => capability_id))];
  const advice = others.length > 0 ? `choose from ${others.join(', ')}` : 'no binding of this endpoint can be';
  return [`probe: ${probe} cannot be the probe, as ${why}; ${advice}`];
}

function unmatchedEntries(
  { capabilities = {}, devices = {}, unarmed = [] }: Fixtures,
  bindings: readonly ResolvedBinding[],
): string[] {
  const unbound = (entries: object, among: readonly ResolvedBinding[]): string[] =>
    Object.keys(entries).flatMap((id) => {
      const bound = among.map(({ capability_id }) => capability_id);
      const guess = suggest(id, bound);
      return bound.includes(id) ? [] : `${id}${guess?.endsWith('?') ? ` (${guess})` : ''}`;
    });
  return [
    ...unbound(capabilities, bindings).map((id) => `capabilities: no device binds ${id}`),
    ...Object.entries(devices).flatMap(([device, entries]) => {
      const own = bindings.filter(({ device_id }) => device_id === device);
      if (own.length === 0) return [`devices: the endpoint has no device ${device}`];
      return unbound(entries, own).map((id) => `devices: ${device} does not bind ${id}`);
    }),
    ...unarmed
      .filter((id) => !bindings.some(({ device_id, mode }) => device_id === id && mode === 'hardware'))
      .map((id) => `unarmed: the endpoint has no device ${id} of mode hardware`),
  ];
}

/** Only a warning, since the author may know the driver better than its schema does. */
function inputWarnings(fixtures: Fixtures, bindings: readonly ResolvedBinding[]): string[] {
  const warnings = bindings.flatMap(({ device, declared, capability_id, input_schema }) =>
    (['valid', 'alternate'] as const).flatMap((key) => {
      const input = fixtureFor(fixtures, device, declared)?.[key];
      const [error] = input === undefined ? [] : checkValue(input_schema, input).errors;
      return error
        ? [`${capability_id}: the fixture's ${key} input breaks its schema: ${`${error.path} ${error.message}`.trim()}`]
        : [];
    }),
  );
  return [...new Set(warnings)];
}

/** A lawful endpoint carries out what breaks no limit. */
function insideErrors(bindings: readonly ResolvedBinding[]): string[] {
  return bindings
    .filter(({ hardware, out_of_envelope }) => hardware && out_of_envelope.length > 0)
    .flatMap((binding) =>
      limitProbes(binding)
        .probes.filter(({ sides }) => sides.length === 0)
        .map(
          ({ side }) =>
            `${binding.capability_id}: ${side} breaks no limit of ${binding.device_id}, which would carry it out`,
        ),
    );
}

function hookProblems(id: string, hook: InterlockHook, bindings: readonly ResolvedBinding[]): HookProblems {
  const candidates = bindings.filter(
    ({ device, device_id }) =>
      (hook.device_id ?? device_id) === device_id && interlocksOf(device).some((interlock) => interlock.id === id),
  );
  if (candidates.length === 0) {
    const unmatched = [`interlocks: ${hook.device_id ?? 'the endpoint'} declares no interlock ${id}`];
    return { errors: [], warnings: [], unmatched };
  }
  const errors = [hook.open, hook.close]
    .filter((command) => !candidates.some(({ declared }) => isCommandOf(command, declared)))
    .map(({ capability_id, resource }) => `${capability_id}${resource === undefined ? '' : ` on ${resource}`}`)
    .map((command) => `interlocks: no device with the interlock ${id} binds ${command}`);
  const warnings = candidates
    .filter(({ mode }) => mode !== 'simulated')
    .map(
      ({ device_id }) => `interlocks: ${id} of ${device_id} is left alone, as hooks are used only on simulated devices`,
    );
  return { errors: [...new Set(errors)], warnings: [...new Set(warnings)], unmatched: [] };
}

/** Where a fixture file does not fit this endpoint. An error ends the run before any command. */
export function fixtureProblems(
  fixtures: Fixtures,
  bindings: readonly ResolvedBinding[],
  servesHardware: boolean = bindings.some(({ hardware }) => hardware),
): Problems {
  const ofHooks = Object.entries(fixtures.interlocks ?? {}).flatMap(([id, hooks]) =>
    [hooks].flat().map((hook) => hookProblems(id, hook, bindings)),
  );
  // Beside hardware, an entry that matches nothing is a word of the operator's that would go unheard.
  const unmatched = [...unmatchedEntries(fixtures, bindings), ...ofHooks.flatMap((problems) => problems.unmatched)];
  return {
    errors: [
      ...probeErrors(fixtures.probe, bindings),
      ...ofHooks.flatMap(({ errors }) => errors),
      ...insideErrors(bindings),
      ...wantedProblems(fixtures, bindings),
      ...(servesHardware ? unmatched : []),
    ],
    warnings: [
      ...(servesHardware ? [] : unmatched),
      ...inputWarnings(fixtures, bindings),
      ...ofHooks.flatMap(({ warnings }) => warnings),
    ],
  };
}
