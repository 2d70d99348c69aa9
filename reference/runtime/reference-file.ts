import { CONFIGURE_CLASS, classOf } from '../../catalogue/classes.js';
import {
  declaredShapesAt,
  fixedLengthOf,
  propertiesOf,
  requiredOf,
  type Shape,
  shapesOf,
  stated,
} from '../../catalogue/inputs/shape.js';
import { parseLimitPath } from '../../catalogue/limits/limit-path.js';
import { digest, without } from '../../schemas/digest.js';
import { asList, asObject, asText, isObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Binding, Resource, ServedDevice } from './model.js';

const TAG = /^[a-z0-9][a-z0-9 -]{0,79}$/;
const MOST_TAGS = 40;
const LONGEST_NAME = 128;

/** Why a device has no reference file. */
class Unrenderable extends Error {}

function fieldsOf(schema: JsonObject): string[] {
  return [...new Set(shapesOf([schema], schema).flatMap(propertiesOf))];
}

function shapeAt(schema: JsonObject, path: string): Shape {
  const steps = parseLimitPath(path);
  if (!steps || path.length > LONGEST_NAME) throw new Unrenderable(`the file cannot name a field ${path}`);
  return declaredShapesAt(schema, steps).flat();
}

/** The file has room for one type, so of several it gives the first that is not `null`. */
function typeOf(shape: Shape, path: string): Json {
  const [choice] = [...stated(shape, 'const'), ...stated(shape, 'enum').flatMap(asList)];
  const type = [...stated(shape, 'type').flat(), typeof choice].find((name) => name !== 'null');
  if (type === undefined || type === 'undefined') throw new Unrenderable(`the field ${path} states no type`);
  return type;
}

function field(schema: JsonObject, path: string): JsonObject {
  const shape = shapeAt(schema, path);
  const type = typeOf(shape, path);
  const elements = type === 'array' ? shapeAt(schema, `${path}[*]`) : [];
  const [unit] = stated([...shape, ...elements], 'x-mhs-unit');
  return { name: path, type, unit, length: (type === 'array' && fixedLengthOf(shape)) || undefined };
}

/** Its fields, and each deeper place that has a limit of its own. A budget shows where no other rule takes its place. */
function limitedFields({ inputSchema, publishedLimits }: Binding): JsonObject[] {
  const budgets = asList(publishedLimits.cumulative).map(asObject);
  const limits = new Map([
    ...budgets.map((budget): [string, Json | undefined] => [String(budget.path), without(budget, 'path')]),
    ...Object.entries(asObject(publishedLimits.limits)),
  ]);
  const paths = new Set([...fieldsOf(inputSchema), ...limits.keys()]);
  return [...paths].map((path) => ({ ...field(inputSchema, path), limit: limits.get(path) }));
}

function nameOf({ capabilityId }: Binding): string {
  return capabilityId.replace(/^(x-)?cap\.|\.v\d+$/g, '').replace(/^(?=[^a-z_])/, '_');
}

function needsNoInput({ role, inputSchema, limits }: Binding): boolean {
  const required = shapesOf([inputSchema], inputSchema).flatMap(requiredOf);
  return role === 'read' && required.length === 0 && limits.length === 0;
}

/** Never below the device's own. */
function riskOf({ safety }: ServedDevice, { risk }: Binding): string {
  return risk > String(safety.risk_class) ? risk : String(safety.risk_class);
}

function adjustsOf(device: ServedDevice, binding: Binding): JsonObject[] {
  return limitedFields(binding).map((setting) => {
    if (/\[\d|\[\*\]./.test(String(setting.name))) throw new Unrenderable(`no setting can be called ${setting.name}`);
    const name = String(setting.name).replace('[*]', '');
    const whole = field(binding.inputSchema, name);
    return { ...whole, limit: setting.limit, resource: binding.resource, risk: riskOf(device, binding) };
  });
}

function measuresOf({ id, declared }: Resource, adjusts: JsonObject[]): JsonObject[] {
  const schema = asObject(declared.state_schema);
  return fieldsOf(schema)
    .filter((name) => !adjusts.some((setting) => setting.resource === id && setting.name === name))
    .map((name) => ({ ...field(schema, name), resource: id }));
}

function actionOf(device: ServedDevice, binding: Binding): JsonObject {
  const required = shapesOf([binding.inputSchema], binding.inputSchema).flatMap(requiredOf);
  const [output = {}] = binding.outputSchemas;
  return {
    name: nameOf(binding),
    cap_id: binding.capabilityId,
    resource: binding.resource,
    verb: binding.verb,
    status: classOf(binding.capabilityId)?.status ?? 'extension',
    inputs: limitedFields(binding).map((input) => ({ ...input, required: required.includes(String(input.name)) })),
    outputs: fieldsOf(output).map((name) => field(output, name)),
    risk: riskOf(device, binding),
    cancellable: binding.cancellable,
    long_running: binding.longRunning,
    requires_permit: binding.requiresPermit,
  };
}

function safetyOf({ safety, estop, achievedBy, manifest }: ServedDevice, bindings: Binding[]): JsonObject {
  const unset = bindings.flatMap((binding) =>
    asList(binding.publishedLimits.operator_required).map((path) => ({ name: nameOf(binding), path })),
  );
  return {
    estop: without(estop, 'reset'),
    safe_state: { description: asObject(safety.safe_state).description, achieved_by: achievedBy },
    interlocks: asList(safety.interlocks),
    watchdog_ms: manifest.watchdog_ms,
    operator_required: unset,
    not_certified: true,
  };
}

function overlayOf(siteLimits: JsonObject | undefined, bindings: Binding[]): Json {
  if (!siteLimits) return null;
  const narrowed = bindings.flatMap((binding) =>
    binding.limits
      .filter(({ rule }) => Object.values(rule.origins).flat().includes('overlay'))
      .map(({ path }) => `${nameOf(binding)} ${path}`),
  );
  return { digest: digest(siteLimits), narrowed };
}

function render(device: ServedDevice, siteLimits: JsonObject | undefined): JsonObject {
  const { id, mode, manifest, safety } = device;
  const resources = [...device.resources.values()];
  const bindings = [...device.bindings.values()].flat();
  const configures = device.bindings.get(CONFIGURE_CLASS) ?? [];
  const settings = configures.flatMap((binding) => adjustsOf(device, binding));
  // An array and its elements are one setting, which takes the limit of the later.
  const adjusts = [...new Map(settings.map((setting) => [`${setting.resource} ${setting.name}`, setting])).values()];
  const readings = bindings.filter(needsNoInput).map((binding) => {
    return { name: nameOf(binding), type: 'object', cap_id: binding.capabilityId, resource: binding.resource };
  });
  const others = bindings.filter((binding) => !configures.includes(binding) && !needsNoInput(binding));
  const tags = asList(asObject(manifest.profile).tags).filter((tag) => TAG.test(String(tag)));
  const name = asText(manifest.display_name) || id;
  return {
    openmhs: '0.9',
    device: { id, kind: resources[0]?.declared.kind, name, mode, risk: safety.risk_class },
    measures: [...resources.flatMap((resource) => measuresOf(resource, adjusts)), ...readings],
    adjusts,
    actions: others.map((binding) => actionOf(device, binding)),
    safety: safetyOf(device, bindings),
    facts: asList(asObject(manifest.reference).facts),
    tags: tags.slice(0, MOST_TAGS),
    fidelity: isObject(manifest.fidelity) ? manifest.fidelity : undefined,
    overlay: overlayOf(siteLimits, bindings),
    provenance: { generated_by: 'mhs-run' },
  };
}

const rendered = new WeakMap<ServedDevice, JsonObject>();

/** The members of `devices.get` that give the reference file, built from what is enforced, or say why there is none. */
export function referenceMembers(device: ServedDevice, siteLimits: JsonObject | undefined): JsonObject {
  try {
    const reference = rendered.get(device) ?? render(device, siteLimits);
    rendered.set(device, reference);
    return { reference };
  } catch (error) {
    if (!(error instanceof Unrenderable)) throw error;
    return { reference: undefined, 'x-mhs-reference-error': error.message };
  }
}
