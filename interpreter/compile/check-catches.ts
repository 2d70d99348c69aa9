import { suggest } from '../../schemas/suggest.js';
import { parsePath } from '../../schemas/value-path.js';
import { CATCH_VARIABLES } from '../expression/shapes/catch.js';
import { responseTo } from '../expression/shapes/wire.js';
import type { Shape } from '../expression/types.js';
import { BEFORE_FORWARDING, CATCH_RULE } from './catch-form.js';
import { methodFaults } from './check-method.js';
import { type CheckContext, Checker } from './checker.js';
import { partsOf } from './field.js';
import type { Node } from './node.js';

/** The sentences that a step asserts by itself; see steps/send.ts. */
const IMPLIED = /^\S+ is (refused with .+|answered without an error|answered)$/;

export function checkCatches(test: Node, context: CheckContext, sentences: ReadonlySet<string>): void {
  const { faults } = context.findings;
  if (test.at('catches').exists && test.at('unprovable').exists) {
    const message = 'a test with catches is not unprovable';
    faults.push({
      code: 'misplaced-key',
      message,
      node: test.at('unprovable'),
      onKey: true,
      suggestion: 'remove unprovable',
    });
  }
  for (const entry of test.at('catches').members()) {
    const fails = entry.at('fails');
    if (fails.text !== undefined && !sentences.has(fails.text) && !IMPLIED.test(fails.text)) {
      const message = 'this test asserts no such sentence';
      faults.push({ code: 'unknown-sentence', message, node: fails, suggestion: suggest(fails.text, [...sentences]) });
    }
    if (!['rules', 'really', 'idle_stop', 'forgets'].some((key) => entry.at(key).exists)) {
      faults.push({
        code: 'missing-key',
        message: 'this catch changes nothing',
        node: entry,
        onKey: true,
        suggestion: 'add rules, or really',
      });
    }
    const rules = entry.at('rules').items();
    for (const rule of rules) checkRule(rule, context);
    const patches = [
      entry.at('really'),
      entry.at('subject').at('manifest'),
      ...rules.flatMap((rule) => ['request', 'response', 'event'].map((key) => rule.at(key))),
    ];
    for (const change of patches.flatMap((patch) => patch.members())) {
      if (change.name === '.' || parsePath(change.name)) continue;
      const suggestion = "write it like result.devices[0].capabilities['cap.world.step.v1'].verb";
      faults.push({ code: 'bad-path', message: 'this is not a path', node: change, onKey: true, suggestion });
    }
  }
}

function checkRule(rule: Node, context: CheckContext): void {
  const { faults } = context.findings;
  const on = rule.at('on');
  if (!on.exists && !rule.at('when').exists) {
    faults.push({
      code: 'missing-key',
      message: 'this rule matches nothing',
      node: rule,
      suggestion: 'add on, or when',
    });
  } else if (on.exists && rule.at('exit').exists) {
    faults.push({ code: 'misplaced-key', message: 'an exit has no method', node: on, suggestion: 'use when' });
  }
  faults.push(...[on, ...on.items()].flatMap((method) => methodFaults(method, 'match it with when')));
  const response = responseTo(on.text ? [on.text] : on.texts);
  const early = BEFORE_FORWARDING.some((key) => rule.at(key).exists);
  for (const [form, part] of partsOf(CATCH_RULE, rule)) {
    const beforeAnswer = early && [...BEFORE_FORWARDING, 'when'].includes(part.name);
    const names = rule.at('event').exists
      ? ['event', 'history']
      : ['request', 'text', 'http', 'history', 'sent', ...(beforeAnswer ? [] : ['response'])];
    const shapeOf = (name: string): Shape | undefined =>
      name === 'response' && on.exists ? response : CATCH_VARIABLES[name]?.shape;
    new Checker(context, new Map(names.map((name) => [name, shapeOf(name)]))).check(form, part);
  }
}
