import { asObject, type JsonObject } from '../../../schemas/json.js';
import { type SchemaFile, schemaDocument } from '../../../schemas/schema-files.js';
import { pathOfPointer, valueAt } from '../../../schemas/value-path.js';
import { METHODS } from '../../endpoint/methods.js';
import type { Member, Shape } from '../types.js';
import { either, mapValues } from './shape.js';

/** What an endpoint sends may have members of its own. The members are worked out when a spec is first checked against them. */
function wire(name: string, membersOf: () => Record<string, Shape | undefined>): Shape {
  let members: Record<string, Member> | undefined;
  return {
    name,
    open: true,
    get members() {
      members ??= mapValues(membersOf(), (shape) => ({ shape }));
      return members;
    },
  };
}

function propertiesOf(file: SchemaFile, schema: JsonObject): [string, Shape][] {
  const [target, pointer = ''] = typeof schema.$ref === 'string' ? schema.$ref.split('#') : [];
  const home = (target?.replace('.schema.json', '') || file) as SchemaFile;
  const inner = [schema.items, schema.then, schema.else, schema.allOf, schema.anyOf, schema.oneOf].flat();
  const own = mapValues(asObject(schema.properties), (part, key) => ofPart(key, file, asObject(part)));
  const document = target === undefined ? undefined : schemaDocument(home);
  return [
    ...Object.entries(own),
    ...(document ? propertiesOf(home, asObject(valueAt(document, pathOfPointer(document, pointer)))) : []),
    ...inner.flatMap((part) => (part ? propertiesOf(file, asObject(part)) : [])),
  ];
}

/** A schema may name a member twice, as under `properties` and under `then`. */
function merged(properties: [string, Shape][]): Record<string, Shape | undefined> {
  const shapesOf = (key: string): Shape[] => properties.filter(([other]) => other === key).map(([, shape]) => shape);
  return Object.fromEntries(properties.map(([key]) => [key, either(shapesOf(key))]));
}

function ofPart(name: string, file: SchemaFile, part: JsonObject): Shape {
  return wire(name, () => merged(propertiesOf(file, part)));
}

function ofSchema(file: SchemaFile, more: Record<string, Shape> = {}): Shape {
  return wire(`a ${file}`, () => ({ ...merged(propertiesOf(file, schemaDocument(file))), ...more }));
}

/** `listed` names the members; in `nested`, a text lists those of a member. */
function described(name: string, listed: string, nested: Record<string, string | Shape | undefined> = {}): Shape {
  const inner = mapValues(nested, (part, key) => (typeof part === 'string' ? described(key, part) : part));
  return wire(name, () => ({ ...Object.fromEntries(listed.split(/\s+/).map((key) => [key, undefined])), ...inner }));
}

export const MANIFEST = ofSchema('manifest');
export const CLASS = ofSchema('capability');
export const RECEIPT = ofSchema('receipt');
export const DECLARED_BINDING = ofPart('a served binding', 'manifest', { $ref: '#/$defs/binding' });
export const DECLARED_INTERLOCK = ofPart('a served interlock', 'safety', { $ref: '#/$defs/interlock' });

// What has no schema follows the standard's wire protocol, MHS-002.
const SAFETY = described('a safety status', 'risk_class cumulative', {
  estop: 'engaged latching kind latency_ms confirmed',
  interlocks: 'id state description',
  permits: 'permit_id capability_id expires_at',
  safe_state: 'description achieved_by achieved',
  status: described('status', 'latched', { safe_state: 'achieved' }),
});
export const HELLO = described('hello', 'spec_version mhs_version protocol_versions endpoint_id started_at features', {
  server: 'name version',
  implementation: 'name version',
  devices: MANIFEST,
  limits: `max_request_bytes max_batch max_subscriptions max_rate_per_s session_max_ttl_s receipt_retention_days
    max_receipt_retention_s receipt_store max_command_deadline_ms`,
  time: 'now mono_ms',
  conformance: 'profile level report_digest',
  safety: 'certified notice',
});
export const EVENT = described(
  'an event',
  'subscription_id seq ts stream device_id resource_id revision state_hash payload type from to',
);
export const RPC_ERROR = described('an error', 'code message', {
  data: 'mhs_code retryable current_revision interlocks remediation details',
});

const RESULTS: Record<string, Shape> = {
  'mhs.hello': HELLO,
  'mhs.devices.list': described('a device list', 'devices', { devices: MANIFEST }),
  'mhs.devices.get': MANIFEST,
  'mhs.schema.get': described('a served schema', 'schema digest ref media_type'),
  'mhs.session.open': described('a session', 'session_id expires_at mode', {
    granted: 'device_id capability_id resource',
    safety_context: SAFETY,
    limits: 'max_open_operations max_subscriptions max_rate_per_s',
  }),
  'mhs.session.heartbeat': described('a heartbeat', 'expires_at', { safety_context: SAFETY }),
  'mhs.session.close': described('a closed session', 'closed_at', {
    summary: 'commands completed rejected failed cancelled receipts_head cancellation_pending',
  }),
  'mhs.resource.read': described('a read', 'revision state state_hash sampled_at'),
  'mhs.operations.list': described('an operation list', 'operations', {
    operations: 'operation_id device_id capability_id state progress accepted_at',
  }),
  'mhs.subscribe': described('a subscription', 'subscription_id seq_start expires_at', {
    streams: 'stream device_id resource_id capability_id',
  }),
  'mhs.unsubscribe': described('an ended subscription', 'seq_end delivered dropped'),
  'mhs.snapshot': ofSchema('snapshot'),
  'mhs.safety.status': SAFETY,
  'mhs.safety.permit': ofSchema('permit'),
  'mhs.evidence.export': ofSchema('bundle', { receipts: RECEIPT }),
  'mhs.evidence.verify': described('a verification', 'valid checked head_digest', { errors: 'seq mhs_code detail' }),
  'mhs.conformance.report': ofSchema('report'),
};

export function resultOf(method: string): Shape | undefined {
  if (METHODS.get(method)?.receipt) return RECEIPT;
  return Object.hasOwn(RESULTS, method) ? RESULTS[method] : undefined;
}

export const PARAMS = described(
  'params',
  `session_id device_id device_ids command_id deadline_ms expected_revision permit_id trace_id lease capability_id capabilities
  resource resource_id input input_digest patch fields filter operation_id subscription_id streams rate_hz snapshot reason ttl_s
  approvals principal mode detail state ref bundle bundle_ref since_receipt include_state protocol_versions features client`,
);
export const REQUEST = described('a request', 'jsonrpc id method', { params: PARAMS });
export const NOTIFICATION = described('a notification', 'jsonrpc id method', { params: EVENT });

/** A response to one of these methods or, given none, to any. */
export function responseTo(methods: readonly string[] = []): Shape {
  const result = (): Shape | undefined =>
    either((methods.length > 0 ? methods : [...METHODS.keys()].filter(resultOf)).map(resultOf));
  return wire('a response', () => ({ jsonrpc: undefined, id: undefined, error: RPC_ERROR, result: result() }));
}
