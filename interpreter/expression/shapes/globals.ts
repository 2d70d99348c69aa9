import type { JournalEntry } from '../../endpoint/gate/journal.js';
import type { Member, Shape, StaticScope } from '../types.js';
import { BINDING, INTERLOCK } from './binding.js';
import { nested, shape } from './shape.js';
import { EVENT, HELLO, MANIFEST, NOTIFICATION, PARAMS, RECEIPT, REQUEST, responseTo } from './wire.js';

export const BRIDGE_CALL = shape('bridge call', {
  test: 'The id of the test that caused it.',
  device_id: 'The device.',
  method: 'The method of the bridge.',
  capability_id: 'The capability, for a `call`.',
  effectful: 'Whether it could change the device.',
  hardware: 'Whether the bridge drives hardware.',
  faulted: '`blocked`, or the name of the fault, when the harness stepped in.',
});

export const STEP = shape('step', {
  params: { description: 'The parameters that were sent.', shape: PARAMS },
  outcome: '`error`, `result`, or the status of the receipt.',
  mhs_code: 'The code of the error or of the receipt, with legacy names mapped; null if there is none.',
  steady_hash: 'Of a `read`: its state hash or, where the resource has `$run.moving` fields, a digest of the rest.',
  elapsed_ms: 'How long the answer took.',
  http_status: 'The status of the reply. Absent except over HTTP.',
  bridge_calls: {
    description:
      'What reached the driver meanwhile, state reads aside. Absent, never empty, where the harness could not record.',
    shape: BRIDGE_CALL,
  },
});

/** `$step` has a member for each request that has been named so far. */
export function withStep(earlier: Shape | undefined, name: string): Shape {
  return shape('$step', { ...earlier?.members, [name]: { shape: STEP } });
}

export const REPLY = shape('reply', {
  text: 'The reply as it came; empty when there was none.',
  json: { description: 'The reply as a value. Absent when it is not JSON.', shape: responseTo() },
  status: 'Its HTTP status. Absent except over HTTP.',
  headers: 'Its HTTP headers, in lower case. Absent except over HTTP.',
});

export const STREAM = shape('stream', {
  handle: 'What `receive` and `stop_listening` know it by.',
  status: 'The HTTP status of the event stream. Absent except over HTTP.',
  headers: 'Its HTTP headers, in lower case. Absent except over HTTP.',
  retry_ms: 'The `retry` field with which it began, if it has come.',
});

export const RECEIVED = shape('received', {
  messages: { description: 'Every notification since `listen`, whole.', shape: NOTIFICATION },
  events: { description: 'The `params` of those that are an `mhs.event`.', shape: EVENT },
  frames: 'Over HTTP, the `id` and `event` fields of the frame of each message.',
});

export const EXIT = shape('exit', {
  exited: 'Whether the process ended in time.',
  status: 'Its exit status; null when it still runs, or a signal ended it.',
});

const JOURNAL_ENTRY = shape('journal entry', {
  test: 'The id of the test.',
  method: 'The method.',
  effect: 'What the gate took it for: `inert`, `cancel`, `permit`, `actuation`, `estop` or `reset`.',
  device_id: 'A device that it could reach; a message has an entry for each.',
  capability_id: 'Its capability, or null.',
  hardware: 'Whether that device is hardware.',
  estop_kind: "The kind of that device's e-stop.",
  withheld: 'Why it was not sent; null when it was.',
  outcome: 'As in `$step`; null without an answer.',
  replayed: 'Whether the receipt was a replay.',
} satisfies Record<keyof JournalEntry, string>);

export const RUN_MEMBERS = {
  profile: 'The claimed profile.',
  level: 'The claimed level.',
  transport: '`in-process`, `http`, `stdio`, or `none` for manifest files.',
  in_process: 'Whether the harness is there to record calls and inject faults.',
  allow_actuation: 'Whether --allow-actuation was given.',
  read_only: 'Whether --read-only was given.',
  gate_shut: 'Whether some device is hardware and --allow-actuation was not given.',
  has_approvals: 'Whether --approvals was given.',
  unarmed: 'The ids of the devices that the fixtures say are not armed.',
  authenticated: 'Whether requests carry a bearer token.',
  remote: 'Whether the endpoint is reached at an address other than loopback.',
  hooked_interlocks: { description: 'The interlocks that `inject` can open without the harness.', shape: INTERLOCK },
  uninstrumented: 'The ids of the devices whose bridge the harness could not wrap.',
  moving: {
    description: 'The fields of state that were seen to change with nothing sent, `hash_exclusions` aside.',
    shape: shape('moving field', { device_id: 'Its device.', resource: 'Its resource.', field: 'A JSON Pointer.' }),
  },
  disturbance: 'Why a revision may move with nothing sent, as `{reason, remedy}`: another client, say. Else null.',
  published: { description: 'The results of `mhs.devices.get` at discovery.', shape: MANIFEST },
  receipts: { description: 'The terminal receipts that this endpoint has given us so far.', shape: RECEIPT },
  stray_lines: 'Lines on stdout that were no protocol message, on every endpoint of the run.',
  journal: {
    description: 'All but reads that was sent or withheld, on every endpoint of the run.',
    shape: JOURNAL_ENTRY,
  },
  bridge_calls: {
    description: 'What reached a driver, state reads aside, on every endpoint of the run.',
    shape: BRIDGE_CALL,
  },
};

/** In scope everywhere. */
export const GLOBALS: Record<string, Member> = {
  hello: { description: 'The result of `mhs.hello`. Absent for manifest files.', shape: HELLO },
  devices: { description: 'The manifests, as `mhs.devices.list` served them.', shape: MANIFEST },
  bindings: { description: 'Every binding, resolved; by device, id and resource.', shape: BINDING },
  interlocks: {
    description: 'The interlocks of non-replay devices that gate a binding which needs no permit.',
    shape: INTERLOCK,
  },
  probe: { description: 'The binding that the command tests use. Absent when none is fit for it.', shape: BINDING },
  primary: { description: "The probe, or else the first device's first binding.", shape: BINDING },
  run: { description: 'The options and the record of this run.', shape: shape('run', RUN_MEMBERS) },
  step: { description: 'For each request named by an `as`, how it went: `$step.NAME`.', shape: shape('$step', {}) },
};

export const GLOBAL_SCOPE: StaticScope = new Map(Object.entries(GLOBALS).map(([name, { shape }]) => [name, shape]));

/** In scope in the rules of a catch. */
export const CATCH_VARIABLES: Record<string, Member> = {
  request: { description: 'The request as the test sent it; `{}` when it is not JSON.', shape: REQUEST },
  text: { description: 'The request as text.' },
  http: nested('How the request came over HTTP.', 'HTTP request', {
    method: 'Its method.',
    path: 'Its path.',
    headers: 'The headers that the step set or left out.',
  }),
  response: { description: "The subject's response; `{}` when it is not JSON.", shape: responseTo() },
  sent: { description: "The responses to the rules' own requests for this request.", shape: responseTo() },
  event: { description: 'In a rule for notifications, the notification.', shape: NOTIFICATION },
  history: nested('The earlier exchanges, discovery included.', 'exchange', {
    request: { description: 'The request as the test sent it.', shape: REQUEST },
    response: { description: "The subject's response, before any rule changed it.", shape: responseTo() },
  }),
};
