import { suggest } from '../../schemas/suggest.js';
import { parsePath } from '../../schemas/value-path.js';
import { CATCH_VARIABLES } from '../expression/shapes/catch.js';
import { responseTo } from '../expression/shapes/wire.js';
import type { Shape } from '../expression/types.js';
import { BEFORE_FORWARDING, CATCH_RULE } from './catch-form.js';
import { methodFaults } from './check-method.js';
import { Checker } from './checker.js';
import { partsOf } from './field.js';
import type { Node } from './node.js';

/** The sentences that a step asserts by itself; see steps/send.ts. */
const IMPLIED = /^\S+ is (refused with .+|answered without an error|answered)$/;

export function checkCatches(test: Node, checker: Checker, sentences: ReadonlySet<string>): void {
  if (test.at('catches').exists && test.at('unprovable').exists) {
    const message = 'a test with catches is not unprovable';
    checker.refuseKey(test.at('unprovable'), 'misplaced-key', message, 'remove unprovable');
  }
  for (const entry of test.at('catches').members()) {
    const fails = entry.at('fails');
    if (fails.text !== undefined && !sentences.has(fails.text) && !IMPLIED.test(fails.text))
      checker.refuse(
        fails,
        'unknown-sentence',
        'this test asserts no such sentence',
        suggest(fails.text, [...sentences]),
      );
    if (!entry.has('rules', 'really', 'idle_stop', 'forgets'))
      checker.refuseKey(entry, 'missing-key', 'this catch changes nothing', 'add rules, or really');
    const rules = entry.at('rules').items();
    for (const rule of rules) checkRule(rule, checker);
    const patches = [
      entry.at('really'),
      entry.at('subject').at('manifest'),
      ...rules.flatMap((rule) => ['request', 'response', 'event'].map((key) => rule.at(key))),
    ];
    for (const change of patches.flatMap((patch) => patch.members())) {
      if (change.name === '.' || parsePath(change.name)) continue;
      const suggestion = "write it like result.devices[0].capabilities['cap.world.step.v1'].verb";
      checker.refuseKey(change, 'bad-path', 'this is not a path', suggestion);
    }
  }
}

function checkRule(rule: Node, checker: Checker): void {
  const on = rule.at('on');
  if (!rule.has('on', 'when')) checker.refuse(rule, 'missing-key', 'this rule matches nothing', 'add on, or when');
  if (on.exists && rule.has('exit')) checker.refuse(on, 'misplaced-key', 'an exit has no method', 'use when');
  checker.add(...[on, ...on.items()].flatMap((method) => methodFaults(method, 'match it with when')));
  const response = responseTo(on.text ? [on.text] : on.texts);
  const early = rule.has(...BEFORE_FORWARDING);
  for (const [form, part] of partsOf(CATCH_RULE, rule)) {
    const beforeAnswer = early && [...BEFORE_FORWARDING, 'when'].includes(part.name);
    const names = rule.at('event').exists
      ? ['event', 'history']
      : ['request', 'text', 'http', 'history', 'sent', ...(beforeAnswer ? [] : ['response'])];
    const shapeOf = (name: string): Shape | undefined =>
      name === 'response' && on.exists ? response : CATCH_VARIABLES[name]?.shape;
    new Checker(checker.context, new Map(names.map((name) => [name, shapeOf(name)]))).check(form, part);
  }
}
