import { type CapabilityClass, classOf, matchesCapability, STOP_CLASSES } from '../../../catalogue/classes.js';
import { mergedSchema } from '../../../catalogue/inputs/merged-schema.js';
import { asPublished, effectiveLimits } from '../../../catalogue/limits/effective-limits.js';
import { parseLimitPath } from '../../../catalogue/limits/limit-path.js';
import { riskOf } from '../../../catalogue/risk.js';
import { asList, asObject, asText, isObject, type Json, type JsonObject, jsonEquals } from '../../../schemas/json.js';
import { isHardware, type RiskClass } from '../../../schemas/wire.js';
import { Budget } from '../admission/budgets.js';
import type { Binding, Conduct } from '../model.js';
import { RateLimit } from '../rate-limit.js';

const DEFAULT_MAX_DURATION_MS = 600_000;
const STRICTEST_FIRST = ['exclusive', 'serialized', 'shared'] as const;

/** CORE-061. A simulation is locked only where its manifest says so. */
function concurrencyOf(manifest: JsonObject, declared: JsonObject, role: Conduct['role']): Conduct['concurrency'] {
  if (role === 'stop') return 'shared';
  const stated = [asObject(declared.constraints).concurrency, declared.exclusive === true ? 'exclusive' : undefined];
  if (isHardware(manifest) && role === 'effect') {
    stated.push(classOf(declared.capability_id)?.concurrency ?? stated[0] ?? 'exclusive');
  }
  return STRICTEST_FIRST.find((choice) => stated.includes(choice)) ?? 'shared';
}

/** PROTO-037. From R2 up, the standard counts an action as irreversible. */
function effectsOf(declared: JsonObject, entry: CapabilityClass | undefined, severity: RiskClass): JsonObject[] {
  const stated = entry?.effects ?? asObject(declared.semantics).effects ?? asObject(declared['x-mhs-class']).effects;
  const kinds = Array.isArray(stated) ? stated.filter((kind) => asText(kind) && kind !== 'none') : ['state.write'];
  const reversible = severity < 'R2';
  return kinds.map((kind) => ({
    kind,
    summary: `${asText(declared.title) ?? declared.capability_id} on ${declared.resource}`,
    reversible,
    severity,
    irreversible_reason: reversible ? undefined : `an action of risk class ${severity} cannot be taken back`,
  }));
}

function rateLimitOf({ constraints }: JsonObject): RateLimit | undefined {
  const { max_per_second: rate, burst } = asObject(asObject(constraints).rate_limit);
  return typeof rate === 'number' && rate > 0
    ? new RateLimit(rate, typeof burst === 'number' ? burst : undefined)
    : undefined;
}

/** `pool` holds the budgets of the device's bindings so far: those of one class are one budget. */
export function loadBinding(
  manifest: JsonObject,
  declared: JsonObject,
  overlay: Json | undefined,
  pool: Map<string, Budget>,
): Binding {
  const capabilityId = String(declared.capability_id);
  const entry = classOf(capabilityId);
  const safety = asObject(manifest.safety);
  const constraints = { ...entry?.constraints, ...asObject(declared.constraints) };
  const matchesAny = (patterns: Json | undefined): boolean =>
    asList(patterns).some((pattern) => matchesCapability(pattern, capabilityId));
  const stopClass = STOP_CLASSES.includes(capabilityId);
  const stops = stopClass || asList(asObject(safety.safe_state).achieved_by).includes(capabilityId);
  // Only the catalogue's word makes a read (CORE-021).
  const role = entry?.verb === 'read' ? 'read' : stops ? 'stop' : 'effect';
  const risk = riskOf(manifest, declared, entry);
  const effective = effectiveLimits(manifest, declared, { overlay });
  const inputSchema = mergedSchema(manifest, declared);
  const ownOutput = jsonEquals(declared.output_schema, entry?.output_schema) ? undefined : declared.output_schema;

  for (const { path, per, max, unit } of role === 'stop' ? [] : effective.cumulative) {
    const key = `${capabilityId} ${path} ${per}`;
    const budget = pool.get(key) ?? new Budget(capabilityId, path, per, max, unit);
    budget.max = Math.min(budget.max, max);
    pool.set(key, budget);
  }
  return {
    capabilityId,
    resource: String(declared.resource),
    declared,
    verb: entry?.verb ?? asText(declared.verb) ?? 'invoke',
    role,
    risk,
    stopClass,
    concurrency: concurrencyOf(manifest, declared, role),
    cancellable: constraints.cancellable === true && role !== 'stop',
    longRunning: constraints.long_running === true,
    maxDurationMs:
      typeof constraints.max_duration_ms === 'number' ? constraints.max_duration_ms : DEFAULT_MAX_DURATION_MS,
    interlocks: asList(safety.interlocks)
      .map(asObject)
      .filter(({ required_for }) => matchesAny(required_for))
      .map(({ id }) => String(id)),
    effects: effectsOf(declared, entry, risk),
    requiresPermit:
      declared.requires_permit === true ||
      entry?.requires_permit === true ||
      matchesAny(safety.requires_permit) ||
      (risk === 'R3' && isHardware(manifest)),
    inputSchema,
    outputSchemas: [ownOutput, entry?.output_schema].filter(isObject),
    hasDefaults: JSON.stringify(inputSchema).includes('"default":'),
    limits: Object.entries(effective.limits).map(([path, rule]) => ({ path, steps: parseLimitPath(path) ?? [], rule })),
    operatorRequired: effective.operator_required.map((path) => parseLimitPath(path) ?? []),
    budgets: [],
    publishedLimits: asPublished(effective),
    rateLimit: role === 'stop' ? undefined : rateLimitOf(declared),
  };
}
