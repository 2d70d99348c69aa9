import { messageOf } from '../../schemas/input-file.js';
import { faultAtKey } from '../compile/fault.js';
import type { Node } from '../compile/node.js';
import { Interrupted } from '../endpoint/client.js';
import { Withheld } from '../endpoint/gate/withheld.js';
import { GivenUp } from '../endpoint/liveness.js';
import { NoSession } from '../endpoint/sessions.js';
import { TransportFault } from '../endpoint/transport.js';
import { SpecFailure } from '../frame/evaluator.js';
import type { Frame, Named } from '../frame/frame.js';
import { TestEnded } from '../frame/test-record.js';
import { assertAll } from '../steps/assert.js';
import { primitivesOf } from '../steps/index.js';

export async function runStep(step: Node, frame: Frame): Promise<Named | undefined> {
  const [primitive] = primitivesOf(step);
  const { when, as: name, assert } = step.object;
  try {
    if (frame.test.signal?.aborted) throw new Interrupted();
    if (when !== undefined && !(await frame.holds(step.at('when')))) return undefined;
    const { grounds } = frame.test.record;
    const began = grounds.begin(step);
    const named = await primitive?.run(step, frame);
    if (typeof name === 'string') grounds.end(step, began, frame.test.procedures);
    frame.name(step, named);
    if (assert !== undefined && !(await assertAll(step.at('assert'), frame))) throw new TestEnded();
    return named;
  } catch (error) {
    throw ending(error, frame, step.at(primitive?.name ?? ''));
  }
}

/** Records why a test cannot go on. Whatever went wrong, it is never a pass. */
export function ending(error: unknown, frame: Frame, node: Node): TestEnded {
  if (error instanceof TestEnded) return error;
  if (error instanceof Withheld) return frame.skip(error.message, error.remedy);
  if (error instanceof Interrupted) return frame.skip('the run was interrupted', 'run again');
  if (error instanceof NoSession && error.wantsApprovals) {
    return frame.skip(error.message, "pass the operator's approvals with --approvals");
  }
  if (error instanceof SpecFailure) frame.fail(error.fault);
  else if (error instanceof NoSession) frame.fail(faultAtKey(node, 'no-session', error.message), error.code);
  else if (error instanceof TransportFault) failUnanswered(error, frame, node);
  else frame.fail(faultAtKey(node, 'internal-error', `this step could not be carried out: ${messageOf(error)}`));
  return new TestEnded();
}

/** Tests that could not begin say only that, all in the same words, so that the summary can name them together. */
function failUnanswered(error: TransportFault, frame: Frame, node: Node): void {
  const { record, target } = frame.test;
  const notes = target?.link.transport.takeStderr?.().map((line) => `stderr: ${line}`);
  const fault = { ...faultAtKey(node, `endpoint-${error.kind}`, error.message), notes };
  const [first] = record.failures;
  if (error instanceof GivenUp && !first) record.fail(fault);
  else if (!(error instanceof GivenUp) || first?.message !== fault.message) frame.fail(fault);
}
