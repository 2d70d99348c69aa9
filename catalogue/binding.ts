import type { FixtureEntry } from '../schemas/fixtures.js';
import { asList, asObject, asText, isObject, type Json, type JsonObject, jsonEquals } from '../schemas/json.js';
import { isHardware, type Verb } from '../schemas/wire.js';
import { acceptsKind, type CapabilityClass, classOf, matchesCapability, STOP_CLASSES, TEST_HOOKS } from './classes.js';
import { alternateInput } from './inputs/alternate-input.js';
import { InputSpace } from './inputs/input-space.js';
import { isSkeleton, mergedSchema, resourceOf } from './inputs/merged-schema.js';
import { isInputFree, spoiledInput } from './inputs/structure.js';
import { type ValidInput, validInput } from './inputs/valid-input.js';
import { once } from './lazy.js';
import { type Budget, effectiveLimits } from './limits/effective-limits.js';
import type { Limits } from './limits/limit-rule.js';
import { riskOf } from './risk.js';
import { faultOfInput, ownRole, whyNotRunnable } from './runnable.js';

/** What the manifest and the catalogue say outright. */
type BindingFacts = {
  device_id: string;
  capability_id: string;
  resource: string;
  mode: string;
  /** Any mode but `simulated` and `replay`. */
  hardware: boolean;
  /** On a deterministic simulator that ignores the wall clock, where only a command can change the state. */
  stands_still: boolean;
  /** On a hybrid device whose hardware has authority over the resource, so that no command may drive it. */
  hardware_led: boolean;
  /** Of risk class R3 on hardware, where it needs a permit even if it declares none (SAFE-062). */
  hazardous: boolean;
  /** The device's manifest. */
  device: JsonObject;
  /** The binding as served. */
  declared: JsonObject;
  /** Its index among the manifest's capabilities. */
  position: number;
  class?: CapabilityClass;
  catalogued: boolean;
  /** The catalogue's; for an extension the endpoint's own word, which the gate must not trust. */
  verb: Verb;
  actuates: boolean;
  /** Needs a permit. */
  gated: boolean;
  hook: boolean;
  stop: boolean;
  safe_state: boolean;
  reenable: boolean;
  deprecated: boolean;
  cancellable: boolean;
  long_running: boolean;
  max_duration_ms?: number;
  resource_kind: string;
  kind_accepted: boolean;
  output_schema: JsonObject;
  out_of_envelope: JsonObject[];
  /** From the fixtures, by resource id: the state after `input`, and that of the device after a stop. */
  expect: JsonObject;
  safe_values: JsonObject;
};

export type ResolvedBinding = BindingFacts & {
  /** As served; for a skeleton, the class's. */
  input_schema: JsonObject;
  merged_schema: JsonObject;
  limits: Limits;
  limited: boolean;
  cumulative: Budget[];
  operator_required: string[];
  limit_notes: string[];
  /** Could be the probe. */
  eligible: boolean;
  input?: JsonObject;
  input_source?: ValidInput['source'];
  why_no_input?: string;
  /** A test may have it carry out its input: on hardware, only one that the operator wrote and the endpoint will take. */
  runnable: boolean;
  why_not_runnable?: string;
  /** On hardware, only the operator's. */
  alternate?: JsonObject;
  /** An input that the schema refuses for its structure; absent where the schema refuses none. */
  spoiled?: JsonObject;
  input_free: boolean;
};

/** What is known of a binding from outside its manifest. */
type BindingContext = {
  position: number;
  published?: Json;
  summaryVerb?: Json;
  fixture?: FixtureEntry;
  safeValues?: JsonObject;
  namedHook?: boolean;
};

const CANCEL_CLASS = 'cap.compute.cancel.v1';

function standsStill({ mode, fidelity }: JsonObject): boolean {
  const { realtime_factor, determinism } = asObject(fidelity);
  const { kind } = asObject(determinism);
  return mode === 'simulated' && realtime_factor === 0 && (kind === 'exact' || kind === 'seeded');
}

function factsOf(device: JsonObject, declared: JsonObject, context: BindingContext): BindingFacts {
  const id = asText(declared.capability_id) ?? '';
  const entry = classOf(id);
  const safety = asObject(device.safety);
  const constraints = asObject(declared.constraints);
  const claimed = declared.verb ?? context.summaryVerb;
  const verb = entry?.verb ?? (claimed === 'read' || claimed === 'write' ? claimed : 'invoke');
  const resource = asText(declared.resource) ?? asText(asObject(asList(device.resources)[0]).resource_id) ?? '';
  const kind = asText(resourceOf(device, { resource }).kind) ?? '';
  return {
    device_id: asText(device.device_id) ?? '',
    capability_id: id,
    resource,
    mode: asText(device.mode) ?? '',
    hardware: isHardware(device),
    stands_still: standsStill(device),
    hardware_led: device.mode === 'hybrid' && asObject(asObject(device.fidelity).authority)[resource] === 'hardware',
    hazardous: isHardware(device) && riskOf(device, declared, entry) === 'R3',
    device,
    declared,
    position: context.position,
    class: entry,
    catalogued: entry !== undefined,
    verb,
    actuates: verb !== 'read',
    gated:
      declared.requires_permit === true ||
      entry?.requires_permit === true ||
      asList(safety.requires_permit).some((pattern) => matchesCapability(pattern, id)),
    hook: id.startsWith(TEST_HOOKS) || context.namedHook === true,
    stop: STOP_CLASSES.includes(id),
    safe_state: asList(asObject(safety.safe_state).achieved_by).includes(id),
    reenable: asObject(safety.estop).reenable === id,
    deprecated: entry?.status === 'deprecated',
    cancellable: constraints.cancellable === true,
    long_running: constraints.long_running === true || entry?.constraints.long_running === true,
    max_duration_ms: [constraints.max_duration_ms, entry?.constraints.max_duration_ms].find(
      (ms) => typeof ms === 'number',
    ),
    resource_kind: kind,
    kind_accepted: !entry || acceptsKind(entry, kind),
    output_schema: isObject(declared.output_schema) ? declared.output_schema : { type: 'object' },
    expect: context.fixture?.expect ?? {},
    safe_values: context.safeValues ?? {},
    out_of_envelope: context.fixture?.out_of_envelope ?? [],
  };
}

/** Why a binding cannot be the probe of the command tests, if it cannot. */
export function whyIneligible(binding: BindingFacts & Pick<ResolvedBinding, 'input_schema'>): string | undefined {
  if (!binding.actuates) return 'it is a read';
  if (binding.mode === 'replay') return 'its device is a replay';
  if (binding.gated) return 'it needs a permit';
  if (binding.deprecated || binding.capability_id === CANCEL_CLASS) return 'its class is deprecated';
  if (binding.stop || binding.safe_state) return 'it stops the device';
  if (binding.reenable) return 'it is the re-enable';
  if (binding.hook) return 'it is a test hook';
  return Object.keys(asObject(binding.input_schema.properties)).length === 0 ? 'it declares no input field' : undefined;
}

type Getters<T> = { [Name in keyof T]-?: () => T[Name] };

/** Whatever needs a schema or the validator is worked out when first read: most runs read little of it. */
export function resolveBinding(device: JsonObject, declared: JsonObject, context: BindingContext): ResolvedBinding {
  const facts = factsOf(device, declared, context);
  const binding = facts as ResolvedBinding;
  const examples = facts.class?.examples ?? [];
  const effective = once(() => effectiveLimits(device, declared, { published: context.published }));
  const space = once(() => new InputSpace(binding));
  const { valid: written, alternate: second } = context.fixture ?? {};
  const valid = once((): ValidInput => {
    // No example of a class says what a machine's own stop or safe state is.
    const takesNothing = facts.hardware && !written && ownRole(facts) && !faultOfInput(binding, {});
    return takesNothing ? { input: {}, source: 'synthesis' } : validInput(space(), examples, written);
  });
  const alternate = (): JsonObject | undefined => {
    if (!facts.hardware) return binding.input && alternateInput(space(), binding.input, examples, second);
    return written && second && !jsonEquals(written, second) && !faultOfInput(binding, second) ? second : undefined;
  };
  const getters: Getters<Omit<ResolvedBinding, keyof BindingFacts>> = {
    input_schema: () => (isSkeleton(declared.input_schema) ? binding.merged_schema : asObject(declared.input_schema)),
    merged_schema: () => mergedSchema(device, declared),
    limits: () => effective().limits,
    limited: () => Object.keys(binding.limits).length > 0,
    cumulative: () => effective().cumulative,
    operator_required: () => effective().operator_required,
    limit_notes: () => [...effective().notes, ...effective().faults.map(({ message }) => message)],
    eligible: () => whyIneligible(binding) === undefined,
    input: () => valid().input,
    input_source: () => valid().source,
    why_no_input: () => valid().why_none,
    runnable: () => binding.why_not_runnable === undefined,
    why_not_runnable: () => whyNotRunnable(binding),
    alternate,
    spoiled: () => spoiledInput(binding.input_schema, binding.input),
    input_free: () => isInputFree(binding.input_schema),
  };
  for (const [name, compute] of Object.entries<() => unknown>(getters)) {
    Object.defineProperty(binding, name, { enumerable: true, get: once(compute) });
  }
  return binding;
}
