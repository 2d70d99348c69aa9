import { without } from '../../schemas/digest.js';
import { asList, asObject, asText, isObject, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { mergedSchema } from '../inputs/merged-schema.js';
import { misfit, numericLeaves } from './limit-fit.js';
import { formatLimitPath, governs, parseLimitPath } from './limit-path.js';
import {
  admitsNothing,
  intersect,
  isBounding,
  type LimitFault,
  type LimitRule,
  type Limits,
  readRule,
  widens,
  widthOf,
} from './limit-rule.js';
import { type StatedLimit, statedIn, statedLimits } from './limit-sources.js';

/** CORE-047: at most `max` in sum over the window `per`. */
export type Budget = { path: string; per: string; max: number; unit?: string; origin: string };

type EffectiveLimits = {
  /** Only rules with a `min`, `max` or `allowed`. A faulty one is kept, so that it is never silently lost. */
  limits: Limits;
  cumulative: Budget[];
  /** Paths that wait for an operator's bound (CORE-046). */
  operator_required: string[];
  /** Numeric leaves that nothing limits. */
  unlimited: string[];
  notes: string[];
  faults: LimitFault[];
};

type LimitOptions = {
  /** A whole `site-limits.json`. */
  overlay?: Json;
  /** The binding's `x-mhs-effective-limits` from `devices.get`. */
  published?: Json;
};

const DEFERRED = 'operator_required';

class Intersection {
  readonly rules = new Map<string, LimitRule>();
  readonly budgets = new Map<string, Budget>();
  readonly deferred = new Set<string>();
  readonly notes: string[] = [];
  readonly faults: LimitFault[] = [];
  /** What class, binding and envelope allow: narrow-only sources are judged against it, in any order. */
  private readonly regular = new Map<string, LimitRule>();
  private readonly inapplicable = new Set<string>();

  constructor(
    private readonly schema: JsonObject,
    private readonly spellings: ReadonlySet<string>,
  ) {}

  add({ path: spelt, raw, origin }: StatedLimit): void {
    const { rule, per, problems } = readRule(raw === DEFERRED ? {} : raw, origin);
    const whole = spelt.replace(/\[\*\]$/, '');
    const path = this.spellings.has(whole) && widthOf(rule.min, rule.max) === 0 ? whole : spelt;
    const unfit = misfit(this.schema, spelt, rule);
    if (unfit && origin === 'class') {
      this.notes.push(`the class limit on ${path} does not apply: ${unfit.message}`);
      this.inapplicable.add(path);
      return;
    }
    // The endpoint may repeat a class limit that no input of this binding can carry.
    if (unfit && origin === 'published' && this.inapplicable.has(path)) return;
    if (unfit) {
      this.fault(origin, unfit.rule, spelt, unfit.message);
      // Else one wrong unit would be reported again against every other source.
      delete rule.unit;
    }
    for (const problem of problems) this.fault(origin, 'limit-rule-invalid', spelt, problem);
    if (origin === 'published') this.notes.push(...problems.map((why) => `the published limit on ${spelt}: ${why}`));
    if (raw === DEFERRED) this.deferred.add(path);
    if (per !== undefined && typeof rule.max === 'number') {
      this.addBudget({ path, per, max: rule.max, ...(rule.unit ? { unit: rule.unit } : {}), origin });
      delete rule.max;
      delete rule.origins.max;
    }
    this.addRule(path, rule, origin);
  }

  private fault(origin: string, rule: string, path: string, message: string): void {
    if (origin !== 'published') this.faults.push({ rule, path, message: `${origin} limit on ${path}: ${message}` });
  }

  private addBudget(budget: Budget): void {
    const key = `${budget.path} ${budget.per}`;
    const held = this.budgets.get(key);
    if (!held || budget.max < held.max) this.budgets.set(key, budget);
    else if (budget.max > held.max && budget.origin === 'overlay' && held.origin !== 'overlay') {
      this.fault('overlay', 'overlay-widens', budget.path, 'an overlay may only narrow a budget');
    }
  }

  private addRule(path: string, rule: LimitRule, origin: string): void {
    const held = this.rules.get(path) ?? { origins: {} };
    const both = intersect(held, rule);
    this.rules.set(path, both);
    if (admitsNothing(both)) this.fault(origin, 'limit-contradiction', path, 'no value meets every source');
    if (held.names && rule.names && !jsonEquals(held.names, rule.names)) {
      this.fault(origin, 'limit-contradiction', path, 'the sources name the elements differently');
    }
    if (held.unit && rule.unit && held.unit !== rule.unit) {
      this.fault(origin, 'limit-contradiction', path, `the sources use both ${held.unit} and ${rule.unit}`);
    }
    if (origin !== 'overlay' && origin !== 'published') {
      this.regular.set(path, both);
      return;
    }
    if (isBounding(rule)) this.deferred.delete(path);
    if (!widens(rule, this.regular.get(path) ?? held)) return;
    if (origin === 'overlay') this.fault(origin, 'overlay-widens', path, 'an overlay may only narrow a limit');
    else this.notes.push(`the endpoint publishes a wider limit on ${path} than its manifest declares`);
  }
}

function publishedLimits(published: JsonObject): StatedLimit[] {
  const budgets = asList(published.cumulative).map(asObject);
  return [
    ...statedIn(published.limits, 'published'),
    ...budgets.flatMap(({ path, per, max, unit }) =>
      statedIn({ [asText(path) ?? '']: { per, max, unit } }, 'published'),
    ),
    ...asList(published.operator_required).flatMap((path) => statedIn({ [asText(path) ?? '']: DEFERRED }, 'published')),
  ];
}

function unlimitedLeaves(schema: JsonObject, limited: string[]): string[] {
  const paths = limited.map(parseLimitPath).filter((path) => path !== undefined);
  return numericLeaves(schema)
    .filter((leaf) => !paths.some((path) => governs(path, leaf)))
    .map(formatLimitPath);
}

/** CORE-042: the intersection of class, binding, envelope and overlay, and of what the endpoint publishes. */
export function effectiveLimits(
  manifest: JsonObject,
  binding: JsonObject,
  options: LimitOptions = {},
): EffectiveLimits {
  const schema = mergedSchema(manifest, binding);
  const published = asObject(options.published);
  const sources = [...statedLimits(manifest, binding, options.overlay), ...publishedLimits(published)];
  const all = new Intersection(schema, new Set(sources.map(({ path }) => path)));
  for (const source of sources) all.add(source);
  if (isObject(published.error)) {
    all.notes.push(
      `the endpoint could not resolve these limits: ${asText(published.error.message) ?? 'no reason given'}`,
    );
  }
  const limits = Object.fromEntries([...all.rules].filter(([, rule]) => isBounding(rule)));
  return {
    limits,
    cumulative: [...all.budgets.values()],
    operator_required: [...all.deferred],
    unlimited: unlimitedLeaves(schema, [...Object.keys(limits), ...all.deferred]),
    notes: all.notes,
    faults: all.faults,
  };
}

/** The form of `x-mhs-effective-limits` (CORE-031). */
export function asPublished({ limits, cumulative, operator_required, unlimited }: EffectiveLimits): JsonObject {
  const rules = Object.entries(limits).map(([path, rule]) => [path, without(rule, 'origins')]);
  const lists = { cumulative: cumulative.map((budget) => without(budget, 'origin')), operator_required, unlimited };
  return {
    limits: Object.fromEntries([...operator_required.map((path) => [path, DEFERRED]), ...rules]),
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
  };
}
