import { asList, asObject, asText, type Json, type JsonObject } from '../../schemas/json.js';
import { CONFIGURE_CLASS, classOf, matchesCapability } from '../classes.js';
import { mergedSchema } from '../inputs/merged-schema.js';
import { resolvesIn } from './limit-fit.js';

/** One limit as one source wrote it. */
export type StatedLimit = { path: string; raw: Json | undefined; origin: string };

export function bindingsOf(manifest: JsonObject): JsonObject[] {
  return asList(manifest.capabilities).map(asObject);
}

export function envelopeOf(manifest: JsonObject): JsonObject {
  return asObject(asObject(manifest.safety).envelope);
}

export function bindingsMatching(manifest: JsonObject, pattern: string): JsonObject[] {
  return bindingsOf(manifest).filter((binding) => matchesCapability(pattern, asText(binding.capability_id) ?? ''));
}

function resolvesInSome(manifest: JsonObject, pattern: string, path: string): boolean {
  return bindingsMatching(manifest, pattern).some((binding) => resolvesIn(mergedSchema(manifest, binding), path));
}

/** A `site-limits.json` names a device by its id, or by the id's last segment. */
export function namesDevice(name: string, id: string): boolean {
  return name === id || name === id.split('/').at(-1);
}

/** What a `site-limits.json` says of this device. A parameter path is a limit of the configure class. */
export function overlayOf(manifest: JsonObject, overlay: Json | undefined): [string, JsonObject][] {
  const id = asText(manifest.device_id) ?? '';
  return Object.entries(asObject(asObject(overlay).devices))
    .filter(([name]) => namesDevice(name, id))
    .flatMap(([, entries]) => Object.entries(asObject(entries)))
    .map(([key, value]) => (/^(x-)?cap\./.test(key) ? [key, asObject(value)] : [CONFIGURE_CLASS, { [key]: value }]));
}

export function statedIn(limits: Json | undefined, origin: string): StatedLimit[] {
  return Object.entries(asObject(limits)).map(([path, raw]) => ({ path, raw, origin }));
}

/** CORE-042: class, binding, envelope and overlay, in that order. */
export function statedLimits(manifest: JsonObject, binding: JsonObject, overlay: Json | undefined): StatedLimit[] {
  const id = asText(binding.capability_id) ?? '';
  const schema = mergedSchema(manifest, binding);
  // A key may match several bindings; a path that fits only another of them is not meant for this one.
  const meant = (key: string, limits: Json | undefined, origin: string): StatedLimit[] =>
    matchesCapability(key, id)
      ? statedIn(limits, origin).filter(({ path }) => resolvesIn(schema, path) || !resolvesInSome(manifest, key, path))
      : [];
  return [
    ...statedIn(classOf(id)?.limits, 'class'),
    ...statedIn(binding.limits, 'binding'),
    ...Object.entries(envelopeOf(manifest)).flatMap(([key, limits]) =>
      meant(key, limits, key === id ? 'envelope' : `envelope:${key}`),
    ),
    ...overlayOf(manifest, overlay).flatMap(([key, limits]) => meant(key, limits, 'overlay')),
  ];
}
