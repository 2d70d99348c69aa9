import { isObject } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { either } from '../expression/shapes/shape.js';
import { RPC_ERROR } from '../expression/shapes/wire.js';
import type { Shape } from '../expression/types.js';
import { checkSentences } from '../steps/assert.js';
import { COMMON_FIELDS, PRIMITIVES } from '../steps/index.js';
import type { Primitive } from '../steps/primitive.js';
import type { Checker } from './checker.js';
import { CONDITION } from './field.js';
import type { Node } from './node.js';
import { primitivesOf } from './step-form.js';

const ALL_KEYS = new Set([COMMON_FIELDS, ...[...PRIMITIVES.values()].map(({ fields }) => fields)].flatMap(Object.keys));

export function checkStep(step: Node, checker: Checker): Shape | undefined {
  const [primitive, second] = primitivesOf(step);
  const name = step.at('as');
  checker.check(CONDITION, step.at('when'));
  if (second) {
    const message = `a step does one thing, and this has both ${primitive?.name} and ${second.name}`;
    checker.fault({
      code: 'two-primitives',
      message,
      node: step.at(second.name),
      onKey: true,
      suggestion: 'begin a new step with "- "',
    });
  } else if (primitive) {
    checkKeys(step, primitive, checker);
  } else if (isObject(step.data) && Object.keys(step.data).every((key) => ALL_KEYS.has(key))) {
    const suggestion = `begin it with one of ${[...PRIMITIVES.keys()].join(', ')}`;
    checker.fault({ code: 'no-primitive', message: 'this step does nothing', node: step, suggestion });
  }
  const result = primitive && ((primitive.check ?? checkFields)(step, checker, primitive) ?? primitive.shape);
  const shape = step.at('fails_with').exists
    ? RPC_ERROR
    : step.at('may_fail_with').exists
      ? either([result, RPC_ERROR])
      : result;
  if (primitive?.sends)
    checker.context.findings.sends.push({ least: primitive.sends(step), node: step.at(primitive.name) });
  if (name.text !== undefined) {
    if (primitive?.names === 'answer' || !primitive) checker.bindStep(name.text, name, shape);
    else checker.bind(name.text, name, shape);
  }
  checkSentences(step.at('assert'), checker);
  return shape;
}

function checkFields(step: Node, checker: Checker, primitive: Primitive): undefined {
  for (const [key, field] of Object.entries(primitive.fields)) {
    if (key !== 'assert') checker.check(field, step.at(key));
  }
}

function checkKeys(step: Node, primitive: Primitive, checker: Checker): void {
  const own = [...Object.keys(primitive.fields), 'when', 'assert', ...(primitive.names ? ['as'] : [])];
  for (const member of step.members()) {
    const key = String(member.key);
    if (own.includes(key) || !ALL_KEYS.has(key)) continue;
    const message = `${key} does not go with ${primitive.name}`;
    checker.fault({ code: 'misplaced-key', message, node: member, onKey: true, suggestion: suggest(key, own) });
  }
  for (const [key, field] of Object.entries(primitive.fields)) {
    if (!field.required || step.at(key).exists) continue;
    const message = `${primitive.name} needs ${key}`;
    checker.fault({
      code: 'missing-key',
      message,
      node: step.at(primitive.name),
      onKey: true,
      suggestion: `add ${key}: ${field.description}`,
    });
  }
}
