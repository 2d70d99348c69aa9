import { CONFIGURE_CLASS, classOf } from '../../../catalogue/classes.js';
import { digest } from '../../../schemas/digest.js';
import { asList, asObject, type JsonObject } from '../../../schemas/json.js';
import type { Extension, Model, Operation, States } from './model.js';
import { closed, fieldSchemas } from './shapes.js';

function classDocument<S extends States>(model: Model<S>, operation: Operation<S>, extension: Extension): JsonObject {
  const {
    input,
    output,
    lifecycle,
    notes = 'A private class of the mhs-run reference devices.',
    ...description
  } = extension;
  return {
    capability_id: operation.id,
    ...description,
    verb: 'invoke',
    status: 'stable',
    ...lifecycle,
    resource_kinds: [model.resources[operation.resource]?.kind ?? '*'],
    input_schema: input,
    output_schema: output,
    determinism: 'exact',
    concurrency: operation.constraints?.concurrency ?? 'exclusive',
    risk_class: extension.hazards.length > 0 ? 'R1' : 'R0',
    constraints: { cancellable: false, max_duration_ms: 5000, ...operation.constraints },
    notes,
  };
}

function inputSchema<S extends States>(model: Model<S>, operation: Operation<S>, ofClass: JsonObject): JsonObject {
  const resource = model.resources[operation.resource];
  if (operation.id === CONFIGURE_CLASS && resource) {
    const writable = fieldSchemas(resource, asObject(model.initial[operation.resource]), resource.writable);
    return { ...closed(writable, []), minProperties: 1 };
  }
  if (!operation.fields) return ofClass;
  const properties = Object.entries(operation.fields).map(([name, narrowing]) => [
    name,
    { ...asObject(asObject(ofClass.properties)[name]), ...narrowing },
  ]);
  const required = new Set([...asList(ofClass.required).map(String), ...(operation.required ?? [])]);
  return closed(Object.fromEntries(properties), [...required]);
}

/** The manifest's entry for an operation: its class, narrowed to what the device takes. */
export function bindingOf<S extends States>(model: Model<S>, operation: Operation<S>): JsonObject {
  const document = operation.extension && classDocument(model, operation, operation.extension);
  const ofClass = document ?? asObject(classOf(operation.id));
  const isNoisy = model.seedControl !== undefined && ofClass.determinism === 'exact';
  const schemas = {
    input_schema: inputSchema(model, operation, asObject(ofClass.input_schema)),
    output_schema: ofClass.output_schema,
  };
  return {
    capability_id: operation.id,
    resource: operation.resource,
    verb: ofClass.verb,
    ...schemas,
    determinism: isNoisy ? 'seeded' : ofClass.determinism,
    constraints: {
      concurrency: ofClass.concurrency,
      max_duration_ms: asObject(ofClass.constraints).max_duration_ms,
      cancellable: false,
      ...operation.constraints,
    },
    ...(operation.limits && { limits: operation.limits }),
    ...(operation.requiresPermit && { requires_permit: true }),
    ...(document && { title: document.title, 'x-mhs-class': document, 'x-mhs-schema-digest': digest(schemas) }),
  };
}
