import { asObject } from '../../schemas/json.js';
import type { Fault } from '../compile/fault.js';
import { required } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { ASSERTIONS, conditionOf } from '../compile/sentence-forms.js';
import { type Answer, describeError } from '../endpoint/answer.js';
import { SpecFailure } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import type { Primitive } from './primitive.js';

/** Every step evaluates its `assert`, so alone there is nothing more to do. */
export const assert: Primitive = {
  name: 'assert',
  fields: {
    assert: required(
      ASSERTIONS,
      'Sentences and their conditions. If one fails, the test ends here. It stands alone, or after any other step.',
    ),
  },
  run: async () => undefined,
};

/** Evaluates every sentence, and says whether none failed the test. */
export async function assertAll(sentences: Node, frame: Frame): Promise<boolean> {
  let allHeld = true;
  for (const sentence of sentences.members()) allHeld = (await assertOne(sentence, frame)) && allHeld;
  return allHeld;
}

async function assertOne(sentence: Node, frame: Frame): Promise<boolean> {
  const { record } = frame.test;
  const message = String(sentence.key);
  const node = conditionOf(sentence);
  const otherwise = sentence.object.else;
  let fault: Fault;
  try {
    if (sentence.object.when !== undefined && !(await frame.holds(sentence.at('when')))) return true;
    const { holds, operands } = await frame.judgeSentence(sentence);
    // A note alone earns nothing.
    if (otherwise !== 'note') record.asserted(message, holds);
    if (holds) return true;
    record.refuted.add(sentence);
    const spans = operands.map(({ start, end, shown }) => ({ start, end, label: shown }));
    fault = { code: 'assertion-failed', message, node, spans };
    if (otherwise === 'warn') record.warn(frame.placed(fault));
    if (otherwise === 'note') record.notes.add(`not so: ${frame.labelled(message)}`);
    if (otherwise !== undefined) return true;
  } catch (error) {
    if (!(error instanceof SpecFailure)) throw error;
    record.asserted(message, false);
    record.refuted.add(sentence);
    fault = { ...error.fault, code: 'assertion-failed', message, notes: [error.fault.message] };
  }
  const error = await errorReadBy(node, frame);
  if (error) fault.notes = [...(fault.notes ?? []), `the answer was ${describeError(error)}`];
  frame.fail(fault, sentence.at('mhs_code').text ?? error?.mhs_code);
  return false;
}

/** A status of "rejected" does not say what to mend; the endpoint's own code and message do. */
async function errorReadBy(condition: Node, { scope }: Frame): Promise<Answer | undefined> {
  const steps = asObject(await scope.lookup('step'));
  for (const [, name = ''] of String(condition.data).matchAll(/\$(?:step\.)?(\w+)/g)) {
    const { outcome, mhs_code } = asObject(steps[name]);
    if (typeof mhs_code !== 'string') continue;
    const answer = asObject(await scope.lookup(name));
    // A `frame` names the whole response.
    const response = asObject(answer.json);
    return { value: response.error ?? response.result ?? answer, outcome: String(outcome), mhs_code };
  }
  return undefined;
}
