import { optional, required, SENTENCE, TEXT, VALUE } from '../compile/field.js';
import { SpecFailure } from '../frame/evaluator.js';
import type { Primitive } from './primitive.js';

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
      if (step.at('needs').text === undefined && (step.at('needs').exists || step.at('remedy').exists)) {
        const message = `beside ${name}, needs is one sentence, and a remedy goes with it`;
        checker.fault({ code: 'bad-value', message, node: step, suggestion: 'write needs: what it looks for' });
      }
      checker.check(TEXT, step.at('remedy'));
      return checker.value(step.at(name));
    },
    async run(step, frame) {
      const [node, need, remedy] = [step.at(name), step.at('needs'), step.at('remedy')];
      const items = await frame.list(node);
      if (items.length > 0) return { value: takesAll ? items : items[0] };
      if (need.exists) throw frame.skip(`it needs ${need.text}`, remedy.exists ? await frame.text(remedy) : undefined);
      const suggestion = 'add needs, if the test does not apply without one';
      throw new SpecFailure({ code: 'no-value', message: 'there is nothing to pick', node, suggestion });
    },
  };
}

export const pick = picking('pick', 'Names the first item of a list, or the first match of a filter.', false);
export const pickAll = picking('pick_all', 'As `pick`, but names the list of all, which has at least one.', true);
