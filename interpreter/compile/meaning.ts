import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { expressions } from '../expression/expressions.js';
import { mapValues } from '../expression/shapes/shape.js';
import { stepForm } from '../steps/index.js';
import { type Form, formOf, isExpression, partsOf, placeholders, record } from './field.js';
import { PROCEDURE_FIELDS, TEST_FIELDS } from './file-forms.js';
import type { Node, Procedures } from './node.js';

type Meaning = { test: Json; procedures: JsonObject };

/** These change no verdict. */
const UNMEANT = ['catches', 'unprovable', 'about'];

/** A checked test with its procedures, free of comments and layout. */
export function meaningOf(test: Node, procedures: Procedures): Meaning {
  const used: Meaning['procedures'] = {};

  function normalise(declared: Form, node: Node): Json {
    const form = formOf(declared, node);
    if (form.kind === 'step') return normaliseStep(node);
    if (form.kind === 'condition' && node.text !== undefined) return expressions.normalise(node.text);
    if (form.kind === 'text') return normaliseText(node.text ?? '');
    if (form.kind === 'value') return normaliseValue(node.data ?? null);
    if (form.kind === 'literal' || form.kind === 'condition') return node.data ?? null;
    const meant = partsOf(form, node).filter(([, { name }]) => form.kind !== 'record' || !UNMEANT.includes(name));
    const parts = meant.map(([part, child]): [string, Json] => [String(child.key), normalise(part, child)]);
    if (form.kind === 'list') return parts.map(([, part]) => part);
    // The first unmet need ends the test, so their order counts.
    if (form.kind === 'map' && form.role === 'needs') return parts;
    const members = Object.fromEntries(parts);
    return form.kind === 'record' && parts.length === 1 && members.that !== undefined ? members.that : members;
  }

  function normaliseStep(step: Node): Json {
    const name = step.at('use').text ?? '';
    const procedure = procedures.get(name);
    if (procedure && !Object.hasOwn(used, name)) used[name] = normalise(record(PROCEDURE_FIELDS), procedure);
    return normalise(stepForm(step), step);
  }

  return { test: normalise(record(TEST_FIELDS), test), procedures: used };
}

function normaliseValue(value: Json): Json {
  if (isExpression(value)) return `$value(${expressions.normalise(value)})`;
  if (Array.isArray(value)) return value.map(normaliseValue);
  return isObject(value) ? mapValues(value, (member) => normaliseValue(member ?? null)) : value;
}

function normaliseText(text: string): string {
  return placeholders(text)
    .reduce((result, { whole, source }) => result.replace(whole, () => `{{ ${expressions.normalise(source)} }}`), text)
    .trim();
}
