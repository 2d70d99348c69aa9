import { BOUNDS } from '../../schemas/bounds.js';
import type { Json } from '../../schemas/json.js';
import { faultAt } from '../compile/fault.js';
import { FLAG, NAME, optional, required, STEPS, TEXT, VALUE } from '../compile/field.js';
import { SpecFailure, wrongType } from '../frame/evaluator.js';
import type { Primitive } from './primitive.js';

export const forEach: Primitive = {
  name: 'for_each',
  fields: {
    for_each: required(
      VALUE,
      'Runs its steps for each item of a list, or each match of a filter. Names stay inside the loop.',
    ),
    each: required(NAME, 'The name of the item.'),
    label: optional(TEXT, 'What failures, skips and notes call the item.'),
    steps: required(STEPS, 'The steps for one item.'),
    gives: optional(VALUE, 'A value for each item, evaluated after its steps; `as` names the list of them.'),
    may_be_empty: optional(FLAG, 'Without it, an empty list fails the test: a loop that never ran has shown nothing.'),
  },
  names: 'value',
  check(step, checker) {
    const inner = checker.inner();
    const item = checker.value(step.at('for_each'));
    if (step.at('each').text) inner.bind(step.at('each').text ?? '', step.at('each'), item);
    inner.check(TEXT, step.at('label'));
    inner.check(STEPS, step.at('steps'));
    if (step.has('as') && !step.has('gives'))
      checker.refuseKey(step.at('as'), 'missing-key', 'this loop gives nothing to name', 'add gives');
    return inner.value(step.at('gives'));
  },
  async run(step, frame) {
    const node = step.at('for_each');
    const items = await frame.list(node);
    if (items.length > BOUNDS.loopItems)
      throw wrongType(node, `within the limit of ${BOUNDS.loopItems} items`, items.length);
    if (items.length === 0 && step.object.may_be_empty !== true) {
      const suggestion = 'add a need, or may_be_empty: true';
      throw new SpecFailure(faultAt(node, 'empty-loop', 'this list is empty, so nothing was checked', suggestion));
    }
    const [label, steps, gives] = [step.at('label'), step.at('steps'), step.at('gives')];
    const given: Json[] = [];
    for (const item of items) {
      let inner = frame.inner();
      inner.scope.bind(String(step.object.each), item);
      if (label.exists) inner = inner.inner({ labels: [...frame.trail.labels, await inner.text(label)] });
      await inner.run(steps);
      if (gives.exists) given.push(await inner.present(gives));
    }
    return { value: given };
  },
};
