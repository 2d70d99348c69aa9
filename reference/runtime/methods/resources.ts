import { CONFIGURE_CLASS } from '../../../catalogue/classes.js';
import { stateHash } from '../../../schemas/digest.js';
import { asObject, type JsonObject } from '../../../schemas/json.js';
import { valueAt } from '../../../schemas/value-path.js';
import { deviceOf, resourceById, sessionOf } from '../addressing.js';
import { applicable, childSchemas } from '../admission/schema-parts.js';
import { timestamp } from '../clock.js';
import { invalidParams, MhsError } from '../errors.js';
import type { Request, Resource, ServedDevice } from '../model.js';
import { INTEGER, OBJECT, optional, required, TEXT, TEXTS } from '../params.js';
import { inTime, readState, resourceHash } from '../state.js';
import { runCommand } from './command.js';

/** The recorded revision that a read seeks, if it seeks one (PROTO-035a). */
function soughtRevision(device: ServedDevice, params: JsonObject): number | undefined {
  const revision = optional(optional(params, 'filter', OBJECT) ?? {}, 'revision', INTEGER);
  if (revision === undefined || device.recording?.frames.has(revision)) return revision;
  if (device.mode !== 'replay') throw invalidParams('only a replay device can seek', { param: 'filter' });
  const recorded = [...(device.recording?.frames.keys() ?? [])];
  throw new MhsError('MHS.RESOURCE.UNKNOWN', `revision ${revision} was not recorded`, {
    details: { revision, recorded_revisions: recorded, first: recorded[0], last: recorded.at(-1) },
  });
}

function selectFields(resource: Resource, state: JsonObject, fields: string[]): JsonObject {
  const schema = asObject(resource.declared.state_schema);
  const parts = applicable(schema, [schema]);
  const isKnown = (name: string): boolean =>
    Object.hasOwn(state, name) || parts.some((part) => childSchemas(part, name).length > 0);
  const unknown = fields.filter((name) => !isKnown(name));
  if (unknown.length === 0) return Object.fromEntries(fields.map((name) => [name, valueAt(state, [name])]));
  throw new MhsError('MHS.RESOURCE.FIELD_UNKNOWN', 'the state has no such field', { details: { fields: unknown } });
}

export async function readResource(request: Request): Promise<JsonObject> {
  const { params } = request;
  const device = deviceOf(request, sessionOf(request));
  const resource = resourceById(device, required(params, 'resource_id', TEXT));
  const fields = optional(params, 'fields', TEXTS) ?? [];
  const sought = soughtRevision(device, params);
  const whole = await inTime(request, readState(device, resource.id, sought));
  const state = fields.length > 0 ? selectFields(resource, whole, fields) : whole;
  return {
    device_id: device.id,
    resource_id: resource.id,
    mode: device.mode,
    revision: sought ?? device.revision,
    state,
    state_hash: state === whole ? resourceHash(resource, state) : stateHash(state, resource.exclusions),
    sampled_at: timestamp(),
  };
}

/** CORE-022: a command of the resource's configure binding, and of nothing else. */
export function writeResource(request: Request): Promise<JsonObject> {
  const { params } = request;
  const session = sessionOf(request);
  const device = deviceOf(request, session);
  const { id } = resourceById(device, required(params, 'resource_id', TEXT));
  const refuse = (reason: string, message: string): MhsError =>
    new MhsError('MHS.RESOURCE.NOT_WRITABLE', message, { details: { reason, resource_id: id } });
  if ((optional(params, 'capability_id', TEXT) ?? CONFIGURE_CLASS) !== CONFIGURE_CLASS) {
    throw refuse('write_class_not_configure', `a write is always a command of ${CONFIGURE_CLASS}`);
  }
  const bound = device.bindings.get(CONFIGURE_CLASS)?.some(({ resource }) => resource === id);
  if (!bound && device.mode !== 'replay') throw refuse('configure_unbound', 'the resource has no configure binding');
  const input = required(params, 'patch', OBJECT);
  return runCommand(request, session, device, { capabilityId: CONFIGURE_CLASS, resource: id, input });
}
