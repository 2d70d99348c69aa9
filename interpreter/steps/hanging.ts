import { TEST_HOOKS } from '../../catalogue/classes.js';
import { asList, asObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Node } from '../compile/node.js';
import { METHODS } from '../endpoint/methods.js';
import type { Frame } from '../frame/frame.js';
import { TestEnded } from '../frame/test-record.js';

const COMMAND = 'mhs.command';

function ended(frame: Frame, node: Node, message: string, cause: string): TestEnded {
  frame.fail({ code: 'action-hangs', message, node, causes: [cause] }, 'MHS.OUTCOME.TIMEOUT');
  return new TestEnded();
}

/** A command that ought to be refused never gets as far as the driver, so it is still sent. */
export function refuseKnownHang(step: Node, frame: Frame, method: string, params: JsonObject): void {
  const why = method === COMMAND && step.object.refusable !== true && frame.target.gate.journal.hangs.of(params);
  if (why) throw ended(frame, step, `${why}, so it is not sent again`, why);
}

/** For a command that timed out. One that the spec hurried, or that a fault or a hook held back, has not hung. */
export function failOnHang(
  step: Node,
  frame: Frame,
  method: string,
  params: JsonObject,
  calls: Json | undefined,
): void {
  const { client, gate } = frame.target;
  const hadWholeDeadline = params.deadline_ms === client.deadline(METHODS.get(COMMAND)?.deadlineMs);
  const heldBack =
    String(params.capability_id).startsWith(TEST_HOOKS) || asList(calls).some((call) => asObject(call).faulted);
  if (method !== COMMAND || !hadWholeDeadline || heldBack) return;
  const why = gate.journal.hangs.note(params);
  client.clogged = true;
  throw ended(frame, step, why, why);
}
