import { TEST_HOOKS } from '../../catalogue/classes.js';
import { asList, asObject, type Json, type JsonObject } from '../../schemas/json.js';
import type { Node } from '../compile/node.js';
import { METHODS } from '../endpoint/methods.js';
import type { Frame } from '../frame/frame.js';
import { TestEnded } from '../frame/test-record.js';

/** The fields count, since one write binding stands for many setters. */
function actionOf({ device_id, capability_id, resource, input }: JsonObject): string {
  return JSON.stringify([device_id, capability_id, resource, Object.keys(asObject(input)).sort()]);
}

function ended(frame: Frame, node: Node, message: string, cause: string): TestEnded {
  frame.fail({ code: 'action-hangs', message, node, causes: [cause] }, 'MHS.OUTCOME.TIMEOUT');
  return new TestEnded();
}

/** A command that ought to be refused never gets as far as the driver, so it is still sent. */
export function refuseKnownHang(step: Node, frame: Frame, params: JsonObject): void {
  const { hangs } = frame.target.gate.journal;
  const why = hangs.size > 0 && step.object.refusable !== true && hangs.get(actionOf(params));
  if (why) throw ended(frame, step, `${why}, so it is not sent again`, why);
}

/** For a command that timed out. One that the spec hurried, or that a fault or a hook held back, has not hung. */
export function failOnHang(step: Node, frame: Frame, params: JsonObject, calls: Json | undefined): void {
  const { client, gate } = frame.target;
  const hadWholeDeadline = params.deadline_ms === client.deadline(METHODS.get('mhs.command')?.deadlineMs);
  const heldBack =
    String(params.capability_id).startsWith(TEST_HOOKS) || asList(calls).some((call) => asObject(call).faulted);
  if (!hadWholeDeadline || heldBack) return;
  const why = `${params.capability_id} of ${params.device_id} did not end within ${params.deadline_ms} ms`;
  gate.journal.hangs.set(actionOf(params), why);
  client.clogged = true;
  throw ended(frame, step, why, why);
}
