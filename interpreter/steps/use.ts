import { suggest } from '../../schemas/suggest.js';
import { optional, required, SENTENCE, VALUES } from '../compile/field.js';
import { Scope } from '../frame/scope.js';
import type { Primitive } from './primitive.js';

export const use: Primitive = {
  name: 'use',
  fields: {
    use: required(SENTENCE, 'Runs a procedure; `as` names what it gives.'),
    with: optional(VALUES, 'Its arguments.'),
  },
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
      checker.refuseKey(extra, 'unknown-key', `${name} takes no ${extra.name}`, suggestion);
    }
    for (const lacking of takes.filter((taken) => !given.some((argument) => argument.name === taken)))
      checker.refuse(node, 'missing-key', `${name} takes ${lacking}`, 'give it under "with"');
    if (step.has('as') && !procedure.has('gives'))
      checker.refuseKey(step.at('as'), 'misplaced-key', `${name} gives nothing to name`, 'remove as');
    const { faults, gives } = checker.context.checkUse(procedure, shapes);
    for (const fault of faults) checker.add({ ...fault, callers: [...(fault.callers ?? []), node] });
    return gives;
  },
  async run(step, frame) {
    const { procedures, globals } = frame.test;
    const procedure = procedures.get(step.at('use').text ?? '');
    if (!procedure) throw new Error(`there is no procedure ${step.object.use}`);
    const scope = new Scope(globals);
    for (const [name, value] of Object.entries(await frame.object(step.at('with')))) scope.bind(name, value);
    const inner = frame.inner({ callers: [step.at('use'), ...frame.trail.callers] }, scope);
    await inner.run(procedure.at('steps'));
    return { value: await inner.value(procedure.at('gives')) };
  },
};
