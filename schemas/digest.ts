import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { asList, asObject, asText, compareText, type Json, type JsonObject } from './json.js';
import { pathOfPointer, withValueAt } from './value-path.js';

/** `sha256:` and the SHA-256 of the RFC 8785 form. Only a link of the evidence chain has a `suffix`. */
export function digest(value: Json, suffix = ''): string {
  return `sha256:${createHash('sha256')
    .update(`${canonicalize(value)}${suffix}`)
    .digest('hex')}`;
}

export function without(value: JsonObject, ...names: string[]): JsonObject {
  return Object.fromEntries(Object.entries(value).filter(([name]) => !names.includes(name)));
}

/** PROTO-036: what a permit and a command id are bound to. */
export function inputDigest(capabilityId: string, resource: string, input: Json): string {
  return digest({ capability_id: capabilityId, resource, input });
}

/**
 * Deletes each JSON Pointer of `hash_exclusions` in order; one that names nothing, or the whole state, is ignored.
 * As in the Python SDK, `/a` may be spelt `a`, `#a` or `#/a`.
 */
export function withoutExclusions(state: Json, exclusions: readonly string[]): Json {
  return exclusions.reduce<Json>((rest, spelt) => {
    const steps = spelt.replace(/^#?\/?/, '');
    return steps === '' ? rest : (withValueAt(rest, pathOfPointer(rest, `/${steps}`), undefined) ?? null);
  }, state);
}

export function stateHash(state: Json, exclusions: readonly string[] = []): string {
  return digest(withoutExclusions(state, exclusions));
}

/** Identifies the device contracts under test: no instance ids, live state or claims. */
export function manifestDigest(manifests: readonly Json[]): string {
  const contracts = manifests.map(asObject).map((manifest): JsonObject => {
    const contract = without(manifest, 'instance_id', 'conformance', 'provenance', 'signatures');
    if (!Array.isArray(contract.resources)) return contract;
    const resources = asList(contract.resources).map((resource) => without(asObject(resource), 'state', 'revision'));
    return { ...contract, resources };
  });
  return digest(contracts.sort((a, b) => compareText(asText(a.device_id) ?? '', asText(b.device_id) ?? '')));
}
