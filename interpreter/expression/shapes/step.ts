import type { Shape } from '../types.js';
import { shape } from './shape.js';
import { EVENT, NOTIFICATION, PARAMS, responseTo } from './wire.js';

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
export function stepShape(names: readonly string[]): Shape {
  return shape('$step', Object.fromEntries(names.map((name) => [name, { description: '', shape: STEP }])));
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
