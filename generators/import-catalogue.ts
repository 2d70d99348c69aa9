import type { CapabilityClass, Catalogue } from '../catalogue/classes.js';
import { without } from '../schemas/digest.js';
import { UsageError } from '../schemas/input-file.js';
import { asList, asObject, asText, compareText, isObject, type Json, type JsonObject } from '../schemas/json.js';
import { RISK_CLASSES, type RiskClass, type Verb } from '../schemas/wire.js';

const VERBS: readonly Verb[] = ['read', 'write', 'invoke'];

function texts(value: Json | undefined): string[] {
  return asList(value).filter((item) => typeof item === 'string');
}

function mapMembers(
  value: JsonObject,
  change: (member: Json | undefined, name: string) => Json | undefined,
): JsonObject {
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, change(member, name)]));
}

/** Follows subschemas only, so that a field called `description` stays. */
function withoutProse(schema: Json | undefined): Json | undefined {
  if (Array.isArray(schema)) return schema.map((member) => withoutProse(member) ?? null);
  if (!isObject(schema)) return schema;
  return mapMembers(without(schema, 'title', 'description', '$comment'), (member, keyword) => {
    if (/^(properties|patternProperties|\$defs)$/.test(keyword)) return mapMembers(asObject(member), withoutProse);
    return /^(items|prefixItems|additionalProperties|(all|any|one)Of)$/.test(keyword) ? withoutProse(member) : member;
  });
}

function importLimits(limits: JsonObject): Record<string, JsonObject> {
  const rules = Object.entries(limits).map(([path, rule]) => [path, without(asObject(rule), 'reason')] as const);
  return Object.fromEntries(rules.filter(([, rule]) => Object.keys(rule).length > 0));
}

function importClass(entry: JsonObject, position: number): CapabilityClass {
  const id = asText(entry.capability_id);
  const verb = VERBS.find((known) => known === entry.verb);
  const risk: RiskClass | undefined = RISK_CLASSES.find((known) => known === (entry.risk_class ?? 'R0'));
  if (!id || !verb || !risk)
    throw new UsageError(`capabilities[${position}] needs a capability_id, a verb and a risk class`);
  return {
    capability_id: id,
    verb,
    status: asText(entry.status) ?? 'stable',
    replaced_by: asText(entry['x-mhs-replaced-by']),
    risk_class: risk,
    requires_permit: entry.requires_permit === true,
    resource_kinds: texts(entry.resource_kinds),
    modes: texts(entry.modes),
    effects: texts(entry.effects),
    determinism: asText(entry.determinism),
    concurrency: asText(entry.concurrency),
    constraints: asObject(entry.constraints),
    limits: importLimits(asObject(entry.limits)),
    input_schema: asObject(withoutProse(entry.input_schema)),
    output_schema: asObject(withoutProse(entry.output_schema)),
    examples: asList(entry.examples).filter(isObject),
  };
}

/** Keeps the facts of an OpenMHS `capabilities.json` and none of its prose. */
export function importCatalogue(capabilitiesJson: Json): Catalogue {
  const source = asObject(capabilitiesJson);
  const classes = asList(source.capabilities).map(asObject).map(importClass);
  if (classes.length === 0) throw new UsageError('not a capabilities.json: it lists no capabilities');
  const kinds = asList(source.resource_kinds).map(asObject);
  return {
    spec_version: asText(source.spec_version) ?? '',
    resource_kinds: Object.fromEntries(kinds.map((kind) => [String(kind.kind), texts(kind.see_also)])),
    classes: classes.sort((a, b) => compareText(a.capability_id, b.capability_id)),
  };
}
