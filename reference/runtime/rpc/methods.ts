import type { Awaitable, JsonObject } from '../../../schemas/json.js';
import { command } from '../methods/command.js';
import { conformanceReport } from '../methods/conformance-report.js';
import { getDevice, hello, listDevices } from '../methods/discovery.js';
import { exportEvidence, verifyEvidence } from '../methods/evidence.js';
import { cancelOperation, getOperation, listOperations } from '../methods/operations.js';
import { issuePermit } from '../methods/permit.js';
import { readResource, writeResource } from '../methods/resources.js';
import { getSchema } from '../methods/schemas.js';
import { closeSession, heartbeat, openSession } from '../methods/sessions.js';
import { restore, takeSnapshot } from '../methods/snapshots.js';
import { subscribe, unsubscribe } from '../methods/subscriptions.js';
import type { Request } from '../model.js';
import { reset } from '../safety/reset.js';
import { safetyStatus } from '../safety/status.js';

export type Method = {
  serve(request: Request): Awaitable<JsonObject>;
  /** It needs `deadline_ms` (PROTO-010). */
  blocking?: true;
  /** Sent as a notification, it is dropped (PROTO-005). */
  effectful?: true;
};

/** All but `mhs.safety.estop`, which passes none of the gates that these do. */
export const METHODS: ReadonlyMap<string, Method> = new Map<string, Method>([
  ['mhs.hello', { serve: hello }],
  ['mhs.devices.list', { serve: listDevices }],
  ['mhs.devices.get', { serve: getDevice }],
  ['mhs.schema.get', { serve: getSchema }],
  ['mhs.session.open', { serve: openSession }],
  ['mhs.session.heartbeat', { serve: heartbeat }],
  ['mhs.session.close', { serve: closeSession }],
  ['mhs.resource.read', { serve: readResource, blocking: true }],
  ['mhs.resource.write', { serve: writeResource, blocking: true, effectful: true }],
  ['mhs.command', { serve: command, blocking: true, effectful: true }],
  ['mhs.operations.get', { serve: getOperation, blocking: true }],
  ['mhs.operations.list', { serve: listOperations }],
  ['mhs.operations.cancel', { serve: cancelOperation, blocking: true }],
  ['mhs.subscribe', { serve: subscribe, blocking: true }],
  ['mhs.unsubscribe', { serve: unsubscribe }],
  ['mhs.snapshot', { serve: takeSnapshot, blocking: true }],
  ['mhs.restore', { serve: restore, blocking: true, effectful: true }],
  ['mhs.safety.status', { serve: safetyStatus, blocking: true }],
  ['mhs.safety.reset', { serve: reset, blocking: true, effectful: true }],
  ['mhs.safety.permit', { serve: issuePermit, effectful: true }],
  ['mhs.evidence.export', { serve: exportEvidence }],
  ['mhs.evidence.verify', { serve: verifyEvidence }],
  ['mhs.conformance.report', { serve: conformanceReport }],
]);
