import { formatLimitPath, governs } from '../../../catalogue/limits/limit-path.js';
import type { Json, JsonObject } from '../../../schemas/json.js';
import { formatPath, type ValuePath } from '../../../schemas/value-path.js';
import { MhsError } from '../errors.js';
import type { Binding, Limit, ServedDevice } from '../model.js';
import { addressed, elementsOf, type Leaf, numericLeaves } from './leaves.js';

const LISTED_VIOLATIONS = 16;

function forElement<T>(stated: T | T[] | undefined, index: number): T | undefined {
  return Array.isArray(stated) ? stated[index] : stated;
}

function violation(limit: Limit, { path, value }: Leaf, kind: string, bound: Json, source?: string): JsonObject {
  const { unit, reason, names, source: provenance, ref } = limit.rule;
  const index = path.at(-1);
  return {
    path: formatPath(path),
    kind,
    bound,
    value,
    unit,
    source,
    element_name: typeof index === 'number' ? names?.[index] : undefined,
    limit_path: limit.path,
    reason,
    provenance: provenance && { source: provenance, ref },
    field: formatPath(path),
  };
}

function elementViolations(limit: Limit, leaf: Leaf): JsonObject[] {
  const { rule } = limit;
  const { value } = leaf;
  const last = leaf.path.at(-1);
  const index = typeof last === 'number' ? last : 0;
  const found: JsonObject[] = [];
  for (const end of ['min', 'max'] as const) {
    const bound = forElement(rule[end], index);
    if (bound === undefined) continue;
    const source = forElement(rule.origins[end], index);
    if (typeof value !== 'number') return [violation(limit, leaf, 'type', bound, source)];
    if (end === 'min' ? value < bound : value > bound) found.push(violation(limit, leaf, end, bound, source));
  }
  if (rule.allowed && !rule.allowed.some((member) => member === value)) {
    found.push(violation(limit, leaf, 'allowed', rule.allowed, rule.origins.allowed));
  }
  return found;
}

function violationsOf(limit: Limit, input: JsonObject): JsonObject[] {
  const { rule, steps } = limit;
  const end = (['min', 'max'] as const).find((name) => Array.isArray(rule[name]));
  if (end) {
    const width = [rule[end]].flat().length;
    const arrays = addressed(input, steps.at(-1) === '*' ? steps.slice(0, -1) : steps);
    const misfits = arrays.filter(({ value }) => !Array.isArray(value) || value.length !== width);
    const source = forElement(rule.origins[end], 0);
    if (misfits.length > 0) return misfits.map((leaf) => violation(limit, leaf, 'length', width, source));
  }
  return addressed(input, steps)
    .flatMap(elementsOf)
    .flatMap((leaf) => elementViolations(limit, leaf));
}

function unset(reason: string, paths: ValuePath[]): MhsError {
  const names = paths.slice(0, LISTED_VIOLATIONS).map(formatLimitPath);
  return new MhsError('MHS.SAFETY.LIMITS_UNSET', `no limit is set for ${names.join(', ')}`, {
    details: { reason, paths: names },
    remediation: 'An operator sets it in the site limits.',
  });
}

/** Step 8 of CORE-060, on an input whose defaults are filled in. */
export function checkLimits(device: ServedDevice, binding: Binding, input: JsonObject): void {
  const violations = binding.limits.flatMap((limit) => violationsOf(limit, input)).slice(0, LISTED_VIOLATIONS);
  const [first] = violations;
  if (first) {
    throw new MhsError('MHS.SAFETY.ENVELOPE_VIOLATION', `${first.path} breaks its ${first.kind} limit`, {
      details: { ...first, violations },
      remediation: 'Stay within the limits that mhs.devices.get shows.',
    });
  }
  if (binding.stopClass || binding.role === 'read') return;
  const deferred = binding.operatorRequired.filter((steps) => addressed(input, steps).length > 0);
  if (deferred.length > 0) throw unset('operator_required', deferred);
  if (!device.physical || binding.risk === 'R0') return;
  const bounds = [...binding.limits, ...binding.budgets];
  const unlimited = numericLeaves(input).filter((leaf) => !bounds.some(({ steps }) => governs(steps, leaf)));
  if (unlimited.length > 0) throw unset('no_limit', unlimited);
}
