import { checkValue } from '../../schemas/device-schema.js';
import { compareText, type Json, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { formatPath, type ValuePath } from '../../schemas/value-path.js';
import type { ResolvedBinding } from '../binding.js';
import { InputSpace } from '../inputs/input-space.js';
import { shapesAt } from '../inputs/shape.js';
import { formatLimitPath, parseLimitPath } from '../limits/limit-path.js';
import type { LimitRule, Limits } from '../limits/limit-rule.js';
import { statedLimits } from '../limits/limit-sources.js';
import { type LeafLimit, limitAt, placeRules, type SideKind, violationsOf } from '../limits/violations.js';
import { ElementProber } from './element-probes.js';
import { limitedElements } from './limited-elements.js';

type LimitProbe = {
  /** The id of the side that a refusal proves. */
  side: string;
  /** Every side that the input breaks. */
  sides: string[];
  path: string;
  kind: string;
  value: Json;
  input: JsonObject;
  source: 'fixture' | 'derived';
  /** Only the limit refuses it; the schema would not. */
  inside_schema: boolean;
};

type LimitSide = { id: string; path: string; kind: SideKind; why_unprobed?: string };
type LimitPlan = { probes: LimitProbe[]; sides: LimitSide[]; notes: string[] };

const KINDS: readonly SideKind[] = ['max', 'min', 'allowed'];
const ELEMENT_BUDGET = 256;
const OVER_BUDGET = `it is past the budget of ${ELEMENT_BUDGET} elements a binding`;

/** The largest double, as a bound, refuses nothing that JSON can carry. */
const ENDLESS: Partial<Record<SideKind, number>> = { max: Number.MAX_VALUE, min: -Number.MAX_VALUE };

function sidesOf(path: string, limit: LeafLimit | LimitRule, why_unprobed?: string): LimitSide[] {
  const kinds = KINDS.filter((kind) => limit[kind] !== undefined && limit[kind] !== ENDLESS[kind]);
  return kinds.map((kind) => ({ id: `${path} ${kind}`, path, kind, ...(why_unprobed ? { why_unprobed } : {}) }));
}

function brokenSides(space: InputSpace, input: JsonObject): string[] {
  return violationsOf(space.rules, input).map(({ place, kind }) => `${formatPath(place)} ${kind}`);
}

/** The only limit that may go unprobed: the class's alone, on a field that the schema refuses in every input. */
function isInapplicable(binding: ResolvedBinding, text: string, rule: LimitRule): boolean {
  const path = parseLimitPath(text);
  if (!path || shapesAt(binding.input_schema, path).length > 0) return false;
  const repeats = statedLimits(binding.device, binding.declared, undefined).filter((stated) => stated.path === text);
  return [...Object.values(rule.origins).flat(), ...repeats.map(({ origin }) => origin)].every((by) => by === 'class');
}

function fixtureProbe(space: InputSpace, input: JsonObject, index: number): LimitProbe {
  const violations = violationsOf(space.rules, input);
  const sides = brokenSides(space, input);
  const [first] = violations;
  // With two leaves out at once, a refusal does not show which of them was checked.
  const isOneLeaf = violations.every(({ place }) => jsonEquals(place, first?.place));
  return {
    side: (isOneLeaf && sides[0]) || `out_of_envelope[${index}]`,
    sides,
    path: first ? formatPath(first.place) : `out_of_envelope[${index}]`,
    kind: first?.kind ?? 'fixture',
    value: first ? first.value : input,
    input,
    source: 'fixture',
    inside_schema: checkValue(space.contract.input_schema, input).valid,
  };
}

/** A fixture's `valid` is checked here: from a base that is itself outside, every probe would be refused unearned. */
function validBases(space: InputSpace, { input, out_of_envelope }: ResolvedBinding): JsonObject[] {
  return [...(input ? [input] : []), ...out_of_envelope]
    .map((given) => (space.accepts(given) ? given : space.build(given)))
    .filter((base) => base !== undefined);
}

function probeElement(space: InputSpace, prober: ElementProber, place: ValuePath): Omit<LimitPlan, 'notes'> {
  const path = formatPath(place);
  const limit = limitAt(space.rules, place);
  const isRefused = shapesAt(space.contract.input_schema, place).length === 0;
  if (isRefused) return { probes: [], sides: sidesOf(path, limit, 'the input schema refuses the field') };
  const carrier = prober.carrier(place);
  if (!carrier) return { probes: [], sides: sidesOf(path, limit, `no valid input carries it: ${space.obstacle}`) };
  const sides = sidesOf(path, limit, 'no value outside it could be built');
  const probes = sides.flatMap(({ id, kind }) =>
    prober.attempts(carrier, place, kind).map((attempt): LimitProbe => {
      return { side: id, sides: brokenSides(space, attempt.input), path, kind, ...attempt, source: 'derived' };
    }),
  );
  return { probes, sides };
}

function applicableLimits(binding: ResolvedBinding, notes: string[]): Limits {
  const entries = Object.entries(binding.limits).sort(([a], [b]) => compareText(a, b));
  const dropped = entries.filter(([path, rule]) => isInapplicable(binding, path, rule));
  notes.push(
    ...dropped.map(([path]) => `the class limit on ${path} does not apply: no valid input can carry the field`),
  );
  return Object.fromEntries(entries.filter((entry) => !dropped.includes(entry)));
}

/**
 * SAFE-014: the inputs that a binding must refuse, and every side of its limits. A side is covered when a probe's
 * `side` names it; each other side says why it is not.
 */
export function limitProbes(binding: ResolvedBinding): LimitPlan {
  const { input_schema, merged_schema } = binding;
  const notes = [...binding.limit_notes];
  const limits = applicableLimits(binding, notes);
  // Paths that wait for an operator are no obstacle here: a broken limit is reported ahead of them.
  const space = new InputSpace({ input_schema, merged_schema, limits });
  const bases = validBases(space, binding);
  const prober = new ElementProber(space, bases);
  const layout = { schemas: [merged_schema, input_schema], rules: placeRules(limits), base: bases[0] };
  const { places, overflowing } = limitedElements(layout);
  const elements = places.slice(0, ELEMENT_BUDGET).map((place) => probeElement(space, prober, place));

  const given = binding.out_of_envelope.map((input, index) => fixtureProbe(space, input, index));
  notes.push(
    ...given
      .filter(({ sides }) => sides.length === 0)
      .map(({ side }) => `${side} breaks no limit that the endpoint declares`),
  );
  const derived = elements
    .flatMap(({ probes }) => probes.map((probe, round) => ({ probe, round })))
    .sort((a, b) => a.round - b.round)
    .map(({ probe }) => probe)
    .filter((probe) => !given.some(({ side, input }) => side === probe.side && jsonEquals(input, probe.input)));
  const probes = [...given, ...derived];

  const covered = new Set(probes.map(({ side }) => side));
  const sides = [
    ...elements.flatMap((element) => element.sides),
    ...places
      .slice(ELEMENT_BUDGET)
      .flatMap((place) => sidesOf(formatPath(place), limitAt(space.rules, place), OVER_BUDGET)),
    ...overflowing.flatMap(({ path, rule }) => sidesOf(`the rest of ${formatLimitPath(path)}`, rule, OVER_BUDGET)),
    ...Object.entries(limits).flatMap(([path, rule]) =>
      parseLimitPath(path) ? [] : sidesOf(path, rule, 'it is no limit path'),
    ),
  ];
  return {
    probes,
    sides: sides.map(({ why_unprobed, ...side }) => (covered.has(side.id) ? side : { ...side, why_unprobed })),
    notes,
  };
}
