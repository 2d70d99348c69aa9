import { classOf } from '../../../catalogue/classes.js';
import { digest, without } from '../../../schemas/digest.js';
import { asObject, isObject, type JsonObject } from '../../../schemas/json.js';
import { type SchemaFile, schemaDocument } from '../../../schemas/schema-files.js';
import { deviceById } from '../addressing.js';
import { invalidParams } from '../errors.js';
import type { Binding, Request, ServedDevice } from '../model.js';
import { optional, required, TEXT } from '../params.js';

const STANDARD_ID_BASE = 'https://openmhs.invalid/schema/0.9/';

/** Our schemas under the standard's file names, and the parts that they refer to under their own. */
const FILES = new Map<string, SchemaFile>([
  ['capability.schema.json', 'capability'],
  ['conformance-report.schema.json', 'report'],
  ['defs.schema.json', 'common'],
  ['device.schema.json', 'manifest'],
  ['endpoint-descriptor.schema.json', 'descriptor'],
  ['evidence-bundle.schema.json', 'bundle'],
  ['permit.schema.json', 'permit'],
  ['receipt.schema.json', 'receipt'],
  ['reference.schema.json', 'device-reference'],
  ['site-limits.schema.json', 'site-limits'],
  ['snapshot.schema.json', 'snapshot'],
  ['common.schema.json', 'common'],
  ['device-reference.schema.json', 'device-reference'],
  ['safety.schema.json', 'safety'],
]);

/** The class as this binding serves it, with the very input schema that commands are checked against (PROTO-022). */
function classDocument(device: ServedDevice, binding: Binding): JsonObject {
  const { capabilityId, declared, resource, risk, verb } = binding;
  const inline = declared['x-mhs-class'];
  if (isObject(inline)) return { ...inline, input_schema: binding.inputSchema };
  const entry = classOf(capabilityId);
  const title = declared.title ?? capabilityId;
  return {
    resource_kinds: [device.resources.get(resource)?.declared.kind ?? '*'],
    ...without(asObject(entry), 'replaced_by', 'examples'),
    'x-mhs-replaced-by': entry?.replaced_by,
    capability_id: capabilityId,
    title,
    summary:
      asObject(declared.semantics).summary ?? `${title}, as ${device.manifest.display_name} serves it on ${resource}.`,
    tags: [verb, 'bound capability', device.mode],
    verb,
    risk_class: risk,
    requires_permit: binding.requiresPermit,
    // Only a rate that the binding declares is enforced, so no other is shown.
    constraints: without(
      { ...without(entry?.constraints ?? {}, 'rate_limit'), ...asObject(declared.constraints) },
      'concurrency',
    ),
    input_schema: binding.inputSchema,
    output_schema: binding.outputSchemas[0] ?? { type: 'object' },
  };
}

function boundClass({ core, params }: Request, capabilityId: string): JsonObject | undefined {
  const deviceId = optional(params, 'device_id', TEXT);
  const wanted = optional(params, 'resource', TEXT);
  for (const device of deviceId === undefined ? core.devices.values() : [deviceById(core, deviceId)]) {
    const binding = device.bindings
      .get(capabilityId)
      ?.find(({ resource }) => wanted === undefined || resource === wanted);
    if (binding) return classDocument(device, binding);
  }
  return undefined;
}

export function getSchema(request: Request): JsonObject {
  const ref = required(request.params, 'ref', TEXT);
  const file = FILES.get(ref.startsWith(STANDARD_ID_BASE) ? ref.slice(STANDARD_ID_BASE.length) : ref);
  const schema = file ? schemaDocument(file) : boundClass(request, ref);
  if (schema === undefined) throw invalidParams('ref is neither a bound class nor a shipped schema', { ref });
  const kind = file
    ? { media_type: 'application/schema+json' }
    : { media_type: 'application/json', capability_id: ref };
  return { ref, schema, digest: digest(schema), ...kind };
}
