import { isObject } from '../../schemas/json.js';
import { suggest } from '../../schemas/suggest.js';
import { either } from '../expression/shapes/shape.js';
import { RPC_ERROR } from '../expression/shapes/wire.js';
import type { Shape } from '../expression/types.js';
import { COMMON_FIELDS, PRIMITIVES, primitivesOf } from '../steps/index.js';
import type { Primitive } from '../steps/primitive.js';
import type { Checker } from './checker.js';
import { ASSERTIONS, CONDITION } from './field.js';
import type { Node } from './node.js';

const ALL_KEYS = new Set([COMMON_FIELDS, ...[...PRIMITIVES.values()].map(({ fields }) => fields)].flatMap(Object.keys));

export function checkStep(step: Node, checker: Checker): Shape | undefined {
  const [primitive, second] = primitivesOf(step);
  const name = step.at('as');
  checker.check(CONDITION, step.at('when'));
  if (second) {
    const message = `a step does one thing, and this has both ${primitive?.name} and ${second.name}`;
    checker.refuse(step.at(second.name).keyNode, 'two-primitives', message, 'begin a new step with "- "');
  } else if (primitive) {
    checkKeys(step, primitive, checker);
  } else if (isObject(step.data) && Object.keys(step.data).every((key) => ALL_KEYS.has(key))) {
    const suggestion = `begin it with one of ${[...PRIMITIVES.keys()].join(', ')}`;
    checker.refuse(step, 'no-primitive', 'this step does nothing', suggestion);
  }
  const result = primitive && ((primitive.check ?? checkFields)(step, checker, primitive) ?? primitive.shape);
  const resultOrError = step.has('may_fail_with') ? either([result, RPC_ERROR]) : result;
  const shape = step.has('fails_with') ? RPC_ERROR : resultOrError;
  if (primitive?.sends)
    checker.context.findings.sends.push({ least: primitive.sends(step), node: step.at(primitive.name) });
  if (name.text !== undefined) checker.bind(name.text, name, shape);
  if (name.text !== undefined && (!primitive || primitive.names === 'answer')) checker.bindStep(name.text);
  if (primitive?.fields.until) checker.check(CONDITION, step.at('until'));
  checker.check(ASSERTIONS, step.at('assert'));
  return shape;
}

/** Names stay inside a list of steps. `until` and `assert` come later, as they see the step's own name. */
function checkFields(step: Node, checker: Checker, primitive: Primitive): undefined {
  for (const [key, field] of Object.entries(primitive.fields)) {
    if (key !== 'until' && key !== 'assert')
      (field.kind === 'list' ? checker.inner() : checker).check(field, step.at(key));
  }
}

function checkKeys(step: Node, { name, fields, names }: Primitive, checker: Checker): void {
  const own = [...Object.keys(fields), 'when', 'assert', ...(names ? ['as'] : [])];
  for (const member of step.members()) {
    const key = String(member.key);
    if (own.includes(key) || !ALL_KEYS.has(key)) continue;
    checker.refuse(member.keyNode, 'misplaced-key', `${key} does not go with ${name}`, suggest(key, own));
  }
  for (const [key, { required, description }] of Object.entries(fields)) {
    if (required && !step.has(key))
      checker.refuse(step.at(name).keyNode, 'missing-key', `${name} needs ${key}`, `add ${key}: ${description}`);
  }
}
