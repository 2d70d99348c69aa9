import { BOUNDS } from '../../schemas/bounds.js';
import type { Json } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { CONDITION, FLAG, NAME, optional, required, SENTENCE, STEPS, TEXT, VALUE, VALUES } from '../compile/field.js';
import { Scope } from '../frame/evaluator.js';
import { primitive } from './primitive.js';

export const letValues = primitive('let', VALUES, {
  description: 'Names values. One may use those above it.',
  check: (step, checker) => void checker.bindEach(step.at('let')),
  async run(step, frame) {
    for (const named of step.at('let').members()) frame.scope.bind(named.name, await frame.value(named));
  },
});

export const branch = primitive('if', CONDITION, {
  description: 'Takes one of two branches. Names stay inside their branch.',
  beside: {
    // biome-ignore lint/suspicious/noThenProperty: a key of the language, and no function
    then: required(STEPS, 'The steps for when it holds.'),
    else: optional(STEPS, 'The steps for when it does not.'),
  },
  async run(step, frame) {
    await frame.inner().run(step.at((await frame.holds(step.at('if'))) ? 'then' : 'else'));
  },
});

const IF_EMPTY = 'add a need, or may_be_empty: true';

export const forEach = primitive('for_each', VALUE, {
  description: 'Runs its steps for each item of a list, or each match of a filter. Names stay inside the loop.',
  beside: {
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
      checker.refuse(step.at('as').keyNode, 'missing-key', 'this loop gives nothing to name', 'add gives');
    return inner.value(step.at('gives'));
  },
  async run(step, frame) {
    const node = step.at('for_each');
    const items = await frame.list(node);
    if (items.length > BOUNDS.loopItems)
      throw frame.wrongType(node, `within the limit of ${BOUNDS.loopItems} items`, items.length);
    if (items.length === 0 && step.object.may_be_empty !== true)
      throw frame.failure(node, 'empty-loop', 'this list is empty, so nothing was checked', IF_EMPTY);
    const [label, steps, gives] = [step.at('label'), step.at('steps'), step.at('gives')];
    const given: Json[] = [];
    for (const item of items) {
      let inner = frame.inner({}, new Scope({ [String(step.object.each)]: item }, frame.scope));
      if (label.exists) inner = inner.under(await inner.text(label));
      await inner.run(steps);
      if (gives.exists) given.push(await inner.present(gives));
    }
    return { value: given };
  },
});

export const cleanup = primitive('finally', STEPS, {
  description: 'Registers steps that run when the test ends, however it ends; the last registered runs first.',
  async run(step, frame) {
    frame.test.cleanups.push(() => frame.under('cleanup').run(step.at('finally')));
  },
});

export const use = primitive('use', SENTENCE, {
  description: 'Runs a procedure; `as` names what it gives.',
  beside: { with: optional(VALUES, 'Its arguments.') },
  names: 'value',
  check(step, checker) {
    const { procedures, findings } = checker.context;
    const node = step.at('use');
    const name = node.text ?? '';
    const procedure = procedures.get(name);
    const given = step.at('with').members();
    const shapes = checker.members(step.at('with'));
    findings.uses.push(node);
    if (!procedure) {
      const suggestion = suggest(name, [...procedures.keys()]) ?? 'see the folder procedures/';
      return checker.refuse(node, 'unknown-procedure', `there is no procedure ${name}`, suggestion);
    }
    const takes = procedure.at('takes').texts;
    for (const extra of given.filter((argument) => !takes.includes(argument.name))) {
      const suggestion = suggest(extra.name, takes) ?? 'remove it';
      checker.refuse(extra.keyNode, 'unknown-key', `${name} takes no ${extra.name}`, suggestion);
    }
    for (const lacking of takes.filter((taken) => !given.some((argument) => argument.name === taken)))
      checker.refuse(node, 'missing-key', `${name} takes ${lacking}`, 'give it under "with"');
    if (step.has('as') && !procedure.has('gives'))
      checker.refuse(step.at('as').keyNode, 'misplaced-key', `${name} gives nothing to name`, 'remove as');
    const { faults, gives } = checker.context.checkUse(procedure, shapes);
    for (const fault of faults) checker.add({ ...fault, callers: [...(fault.callers ?? []), node] });
    return gives;
  },
  async run(step, frame) {
    const { procedures, globals } = frame.test;
    const procedure = procedures.get(step.at('use').text ?? '');
    if (!procedure) throw new Error(`there is no procedure ${step.object.use}`);
    const scope = new Scope(await frame.object(step.at('with')), globals);
    const inner = frame.inner({ callers: [step.at('use'), ...frame.trail.callers] }, scope);
    await inner.run(procedure.at('steps'));
    return { value: await inner.value(procedure.at('gives')) };
  },
});
