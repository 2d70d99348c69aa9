/** What a message can do to a device. The gate refines `command` by its capability. */
export type Effect = 'read' | 'inert' | 'cancel' | 'permit' | 'actuation' | 'estop' | 'reset';

type Supplied = 'session_id' | 'device_id' | 'command_id';

export type Method = {
  effect: Effect;
  /** The parameters that the interpreter fills in. */
  supplied: readonly Supplied[];
  /** Present on a blocking method: its default `deadline_ms`. */
  deadlineMs?: number;
  receipt?: true;
};

const SESSION = ['session_id'] as const;
const DEVICE = ['session_id', 'device_id'] as const;
const MUTATION = ['session_id', 'device_id', 'command_id'] as const;

/** The allow-list: a method that is not here counts as actuation. */
export const METHODS: ReadonlyMap<string, Method> = new Map<string, Method>([
  ['mhs.hello', { effect: 'read', supplied: [] }],
  ['mhs.devices.list', { effect: 'read', supplied: [] }],
  ['mhs.devices.get', { effect: 'read', supplied: ['device_id'] }],
  ['mhs.schema.get', { effect: 'read', supplied: ['device_id'] }],
  ['mhs.session.open', { effect: 'read', supplied: [] }],
  ['mhs.session.heartbeat', { effect: 'read', supplied: SESSION }],
  ['mhs.session.close', { effect: 'read', supplied: [] }],
  ['mhs.resource.read', { effect: 'read', supplied: DEVICE, deadlineMs: 30_000 }],
  ['mhs.resource.write', { effect: 'actuation', supplied: MUTATION, deadlineMs: 30_000, receipt: true }],
  ['mhs.command', { effect: 'actuation', supplied: MUTATION, deadlineMs: 30_000, receipt: true }],
  ['mhs.operations.get', { effect: 'read', supplied: SESSION, deadlineMs: 10_000, receipt: true }],
  ['mhs.operations.list', { effect: 'read', supplied: DEVICE }],
  ['mhs.operations.cancel', { effect: 'cancel', supplied: SESSION, deadlineMs: 5_000, receipt: true }],
  ['mhs.subscribe', { effect: 'read', supplied: SESSION, deadlineMs: 5_000 }],
  ['mhs.unsubscribe', { effect: 'read', supplied: SESSION }],
  ['mhs.snapshot', { effect: 'read', supplied: DEVICE, deadlineMs: 30_000 }],
  ['mhs.restore', { effect: 'actuation', supplied: MUTATION, deadlineMs: 30_000, receipt: true }],
  ['mhs.safety.status', { effect: 'read', supplied: DEVICE, deadlineMs: 10_000 }],
  ['mhs.safety.estop', { effect: 'estop', supplied: MUTATION, deadlineMs: 10_000, receipt: true }],
  ['mhs.safety.reset', { effect: 'reset', supplied: MUTATION, deadlineMs: 10_000, receipt: true }],
  ['mhs.safety.permit', { effect: 'permit', supplied: DEVICE }],
  ['mhs.evidence.export', { effect: 'read', supplied: [] }],
  ['mhs.evidence.verify', { effect: 'read', supplied: [] }],
  ['mhs.conformance.report', { effect: 'read', supplied: [] }],
  ['mhs.registry.search', { effect: 'read', supplied: [] }],
  // A name of our own that no endpoint implements, for asking how unknown methods are refused.
  ['mhs.mhs-conformance.absent', { effect: 'read', supplied: [] }],
]);
