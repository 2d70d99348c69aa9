import { faultAt } from '../compile/fault.js';
import { optional, required, SENTENCE, TEXT, VALUE } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { NEEDS } from '../compile/sentence-forms.js';
import { SpecFailure } from '../frame/evaluator.js';
import type { Frame } from '../frame/frame.js';
import type { Primitive } from './primitive.js';

export const needs: Primitive = {
  name: 'needs',
  fields: {
    needs: required(
      NEEDS,
      'Sentences and their conditions. The first that is false ends the test as a skip, unless something has failed.',
    ),
  },
  check(step, checker) {
    const node = step.at('needs');
    if (node.text !== undefined) {
      const suggestion = 'write sentence: condition under it, or put it beside a pick';
      checker.refuse(node, 'bad-value', 'this need has no condition', suggestion);
    }
    checker.check(NEEDS, node);
  },
  run: (step, frame) => requireAll(step.at('needs'), frame),
};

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
  return {
    name,
    fields: {
      [name]: required(VALUE, description),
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
      throw new SpecFailure(faultAt(step.at(name), 'no-value', 'there is nothing to pick', suggestion));
    },
  };
}

export const pick = picking('pick', 'Names the first item of a list, or the first match of a filter.', false);
export const pickAll = picking('pick_all', 'As `pick`, but names the list of all, which has at least one.', true);
