import type { FixtureEntry, Fixtures, HookCommand } from '../schemas/fixtures.js';
import { asList, asObject, asText, compareText, type Json, type JsonObject } from '../schemas/json.js';
import { type ResolvedBinding, resolveBinding } from './binding.js';
import { matchesCapability } from './classes.js';
import { bindingsOf } from './limits/limit-sources.js';

type ResolvedInterlock = {
  id: string;
  device_id: string;
  declared: JsonObject;
  /** The first binding that it gates and that needs no permit, by id and resource; on hardware, a runnable one first. */
  target: ResolvedBinding;
  others: ResolvedBinding[];
};

export type Subject = {
  /** Sorted by device, capability and resource. */
  bindings: ResolvedBinding[];
  interlocks: ResolvedInterlock[];
  probe?: ResolvedBinding;
  primary?: ResolvedBinding;
};

export type SubjectOptions = {
  /** The results of `devices.get`. */
  published?: Json[];
  /** The `devices` of hello. */
  summaries?: Json[];
  fixtures?: Fixtures;
};

const FAVOURITES = ['cap.world.step.v1', 'cap.motion.joint_position.v1', 'cap.fluid.transfer.v1'];

export function interlocksOf(manifest: JsonObject): JsonObject[] {
  return asList(asObject(manifest.safety).interlocks).map(asObject);
}

function own<T>(table: Record<string, T> | undefined, name: Json | undefined): T | undefined {
  return table && typeof name === 'string' && Object.hasOwn(table, name) ? table[name] : undefined;
}

export function fixtureFor(fixtures: Fixtures, device: JsonObject, declared: JsonObject): FixtureEntry | undefined {
  const id = declared.capability_id;
  return own(own(fixtures.devices, device.device_id), id) ?? own(fixtures.capabilities, id);
}

export function isCommandOf({ capability_id, resource }: HookCommand, declared: JsonObject): boolean {
  return capability_id === declared.capability_id && (resource === undefined || resource === declared.resource);
}

/** An entry under the device's id wholly replaces those under its resources' ids. */
function safeValuesOf({ safe_state = {} }: Fixtures, device: JsonObject): JsonObject {
  const resources = asList(device.resources).map((resource) => asObject(resource).resource_id);
  const general = Object.entries(safe_state).filter(([id]) => resources.includes(id));
  return own(safe_state, device.device_id) ?? Object.fromEntries(general);
}

function hookCommands(fixtures: Fixtures, device: JsonObject): HookCommand[] {
  return interlocksOf(device)
    .flatMap(({ id }) => own(fixtures.interlocks, id) ?? [])
    .filter(({ device_id }) => device_id === undefined || device_id === device.device_id)
    .flatMap(({ open, close }) => [open, close]);
}

/** Finds the same binding in another view of the same device. */
function counterparts(views: Json[] | undefined, device: JsonObject): (declared: JsonObject) => JsonObject {
  const keyOf = ({ capability_id, resource }: JsonObject): string => JSON.stringify([capability_id, resource]);
  const view = asObject(views?.find((other) => asObject(other).device_id === device.device_id));
  const byKey = new Map(bindingsOf(view).map((binding) => [keyOf(binding), binding]));
  return (declared) => byKey.get(keyOf(declared)) ?? byKey.get(keyOf({ capability_id: declared.capability_id })) ?? {};
}

function resolveDevice(device: JsonObject, { published, summaries, fixtures = {} }: SubjectOptions): ResolvedBinding[] {
  const [asPublished, asSummarised] = [counterparts(published, device), counterparts(summaries, device)];
  const hooks = hookCommands(fixtures, device);
  const safeValues = safeValuesOf(fixtures, device);
  return bindingsOf(device).flatMap((declared, position) => {
    if (typeof declared.capability_id !== 'string') return [];
    return resolveBinding(device, declared, {
      position,
      published: asPublished(declared)['x-mhs-effective-limits'] ?? declared['x-mhs-effective-limits'],
      summaryVerb: asSummarised(declared).verb,
      fixture: fixtureFor(fixtures, device, declared),
      safeValues,
      namedHook: hooks.some((command) => isCommandOf(command, declared)),
    });
  });
}

function inOrder(a: ResolvedBinding, b: ResolvedBinding): number {
  return (
    compareText(a.device_id, b.device_id) ||
    compareText(a.capability_id, b.capability_id) ||
    compareText(a.resource, b.resource)
  );
}

/** On hardware, a binding that may not be commanded is chosen last; a simulator's place does not depend on its input. */
function isBarred(binding: ResolvedBinding): boolean {
  return binding.hardware && !binding.runnable;
}

function chooseProbe(bindings: ResolvedBinding[], named: string | undefined): ResolvedBinding | undefined {
  const rank = (binding: ResolvedBinding): string => {
    const { capability_id: id, input_schema, catalogued } = binding;
    const favourite = FAVOURITES.includes(id) ? FAVOURITES.indexOf(id) : FAVOURITES.length;
    const isOptional = asList(input_schema.required).length === 0;
    return [id !== named, isBarred(binding), favourite, isOptional, !catalogued].map(Number).join('') + id;
  };
  return bindings.filter(({ eligible }) => eligible).sort((a, b) => compareText(rank(a), rank(b)))[0];
}

function resolveInterlocks(device: JsonObject, bindings: ResolvedBinding[]): ResolvedInterlock[] {
  const candidates = bindings.filter((binding) => binding.device === device && binding.actuates && !binding.hook);
  return interlocksOf(device).flatMap((declared) => {
    const held = candidates.filter(({ capability_id }) =>
      asList(declared.required_for).some((pattern) => matchesCapability(pattern, capability_id)),
    );
    // A pattern such as `cap.motion.*` also names the stops, which an open interlock need not refuse.
    const blocked = held.filter(({ stop }) => !stop);
    const ungated = blocked.filter(({ gated }) => !gated);
    const target = ungated.find((binding) => !isBarred(binding)) ?? ungated[0] ?? blocked[0] ?? held[0];
    if (!target) return [];
    const others = blocked.filter((binding) => binding !== target && !binding.safe_state);
    return [{ id: asText(declared.id) ?? '', device_id: target.device_id, declared, target, others }];
  });
}

/** What the tests know of an endpoint's devices. A malformed manifest yields what can be read of it. */
export function resolveSubject(manifests: Json[], options: SubjectOptions = {}): Subject {
  const bindings = manifests.flatMap((manifest) => resolveDevice(asObject(manifest), options)).sort(inOrder);
  const live = new Set(bindings.filter(({ mode }) => mode !== 'replay').map(({ device }) => device));
  const probe = chooseProbe(bindings, options.fixtures?.probe);
  return {
    bindings,
    interlocks: [...live].flatMap((device) => resolveInterlocks(device, bindings)),
    probe,
    primary: probe ?? bindings[0],
  };
}
