import { asList, asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { mergedSchema } from '../inputs/merged-schema.js';
import { fieldAt, type LimitedField } from './limit-fit.js';
import { ENDS } from './limit-rule.js';
import { bindingsOf, statedLimits } from './limit-sources.js';

/** One number of a `min` or `max`. Without an `element` it is for them all. */
type WrittenBound = { end: string; at: number; element: number | null };

type WrittenRule = {
  origin: string;
  path: string;
  rule: Json;
  bounds: WrittenBound[];
  widths: number[];
  field?: LimitedField;
};

type WrittenLimit = { capability_id: string; path: string; rules: WrittenRule[] };

/** The `max` of a budget is a sum, and bounds no one value. */
function boundsOf(rule: JsonObject): WrittenBound[] {
  return ENDS.filter((end) => end === 'min' || rule.per === undefined).flatMap((end) =>
    [rule[end]].flat().flatMap((at, index) => {
      return typeof at === 'number' ? [{ end, at, element: Array.isArray(rule[end]) ? index : null }] : [];
    }),
  );
}

/** What class, binding and envelope each write of every limited field, unjudged and not yet intersected. */
export function writtenLimits(manifest: JsonObject): WrittenLimit[] {
  return bindingsOf(manifest).flatMap((binding) => {
    const schema = mergedSchema(manifest, binding);
    const sources = statedLimits(manifest, binding, undefined);
    const spellings = new Set(sources.map(({ path }) => path));
    const limits = new Map<string, WrittenLimit>();
    for (const { path: spelt, raw = null, origin } of sources) {
      const widths = ENDS.map((end) => asList(asObject(raw)[end]).length).filter((width) => width > 0);
      // A scalar bound on `a[*]` is one on `a` (CORE-041).
      const whole = spelt.replace(/\[\*\]$/, '');
      const path = spellings.has(whole) && widths.length === 0 ? whole : spelt;
      const limit = limits.get(path) ?? { capability_id: asText(binding.capability_id) ?? '', path, rules: [] };
      limits.set(path, limit);
      const field = fieldAt(schema, spelt);
      limit.rules.push({
        origin,
        path: spelt,
        rule: raw,
        bounds: boundsOf(asObject(raw)),
        widths,
        ...(field && { field }),
      });
    }
    return [...limits.values()];
  });
}
