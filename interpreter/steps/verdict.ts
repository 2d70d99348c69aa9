import { asObject } from '../../schemas/json.js';
import type { Fault } from '../compile/fault.js';
import { ASSERTIONS, conditionOf, NEEDS, optional, SENTENCE, TEXT, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { type Answer, describeError } from '../endpoint/answer.js';
import { SpecFailure } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import { type Primitive, primitive } from './primitive.js';

/** Every step evaluates its `assert`, so alone there is nothing more to do. */
export const assert = primitive('assert', ASSERTIONS, {
  description:
    'Sentences and their conditions. If one fails, the test ends here. It stands alone, or after any other step.',
  run: async () => undefined,
});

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

export const needs = primitive('needs', NEEDS, {
  description:
    'Sentences and their conditions. The first that is false ends the test as a skip, unless something has failed.',
  check(step, checker) {
    const node = step.at('needs');
    if (node.text !== undefined) {
      const suggestion = 'write sentence: condition under it, or put it beside a pick';
      checker.refuse(node, 'bad-value', 'this need has no condition', suggestion);
    }
    checker.check(NEEDS, node);
  },
  run: (step, frame) => requireAll(step.at('needs'), frame),
});

export async function requireAll(sentences: Node, frame: Frame): Promise<undefined> {
  for (const need of sentences.members()) {
    if (!(await frame.judgeSentence(need)).holds) await skipWithout(need.key, need.at('remedy'), frame);
  }
}

async function skipWithout(need: string | number, remedy: Node, frame: Frame): Promise<never> {
  throw frame.skip(`it needs ${need}`, remedy.exists ? await frame.text(remedy) : undefined);
}

/** A need that also names what it has found. */
function picking(name: string, description: string, takesAll: boolean): Primitive {
  return primitive(name, VALUE, {
    description,
    beside: {
      needs: optional(
        SENTENCE,
        'What it looks for, in words. With it, finding nothing skips the test; without, fails it.',
      ),
      remedy: optional(TEXT, 'With `needs`: what would let the test run.'),
    },
    names: 'value',
    check(step, checker) {
      if (step.at('needs').text === undefined && step.has('needs', 'remedy')) {
        const message = `beside ${name}, needs is one sentence, and a remedy goes with it`;
        checker.refuse(step, 'bad-value', message, 'write needs: what it looks for');
      }
      checker.check(TEXT, step.at('remedy'));
      return checker.value(step.at(name));
    },
    async run(step, frame) {
      const items = await frame.list(step.at(name));
      if (items.length > 0) return { value: takesAll ? items : items[0] };
      if (step.has('needs')) return skipWithout(String(step.object.needs), step.at('remedy'), frame);
      const suggestion = 'add needs, if the test does not apply without one';
      throw frame.failure(step.at(name), 'no-value', 'there is nothing to pick', suggestion);
    },
  });
}

export const pick = picking('pick', 'Names the first item of a list, or the first match of a filter.', false);
export const pickAll = picking('pick_all', 'As `pick`, but names the list of all, which has at least one.', true);

export const note = primitive('note', TEXT, {
  description: 'Adds a remark to the detail in the report.',
  async run(step, frame) {
    frame.test.record.notes.add(await frame.text(step.at('note')));
  },
});

export const untested = primitive('untested', TEXT, {
  description: 'Records what could not be tested, and goes on. The test can then no longer pass: it skips, or fails.',
  beside: { remedy: optional(TEXT, 'What would let it be tested.') },
  async run(step, frame) {
    const remedy = (await frame.text(step.at('remedy'))) || 'supply what this names';
    frame.test.record.skips.push({ reason: await frame.text(step.at('untested')), remedy });
  },
});
