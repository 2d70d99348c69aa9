import { required } from '../compile/field.js';
import type { Node } from '../compile/node.js';
import { NEEDS } from '../compile/sentence-forms.js';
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
      checker.fault({ code: 'bad-value', message: 'this need has no condition', node, suggestion });
    }
    checker.check(NEEDS, node);
    return undefined;
  },
  async run(step, frame) {
    await requireAll(step.at('needs'), frame);
    return undefined;
  },
};

export async function requireAll(sentences: Node, frame: Frame): Promise<void> {
  for (const need of sentences.members()) {
    if ((await frame.judgeSentence(need)).holds) continue;
    const remedy = need.at('remedy');
    throw frame.skip(`it needs ${need.key}`, remedy.exists ? await frame.text(remedy) : undefined);
  }
}
