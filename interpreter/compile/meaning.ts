import { without } from '../../schemas/digest.js';
import { isObject, type Json, type JsonObject } from '../../schemas/json.js';
import { expressions } from '../expression/language.js';
import { primitivesOf, stepForm } from '../steps/index.js';
import { type Form, formOf, isExpression, partsOf, placeholders, record } from './field.js';
import { PROCEDURE_FIELDS, TEST_FIELDS } from './file-forms.js';
import type { Node } from './node.js';
import type { Procedures } from './plan.js';

type Meaning = { test: JsonObject; procedures: Record<string, JsonObject> };

/** A checked test with its procedures, free of comments and layout. Its catches change no verdict, so they are left out. */
export function meaningOf(test: Node, procedures: Procedures): Meaning {
  const used: Meaning['procedures'] = {};

  function normalise(declared: Form, node: Node): Json {
    const form = formOf(declared, node);
    if (form.kind === 'step') return normaliseStep(node);
    if (form.kind === 'condition' && node.text !== undefined) return expressions.normalise(node.text);
    if (form.kind === 'text') return normaliseText(node.text ?? '');
    if (form.kind === 'value') return normaliseValue(node.data ?? null);
    if (form.kind === 'literal' || form.kind === 'condition') return node.data ?? null;
    const meant = partsOf(form, node).filter(([, { name }]) => form.kind !== 'record' || name !== 'unprovable');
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
    if (procedure && !Object.hasOwn(used, name)) used[name] = normaliseFile(PROCEDURE_FIELDS, procedure);
    const [primitive] = primitivesOf(step);
    return primitive ? normalise(stepForm(primitive), step) : null;
  }

  function normaliseFile(fields: typeof TEST_FIELDS, root: Node): JsonObject {
    const parts = partsOf(record(fields), root).filter(([, part]) => part.name !== 'catches');
    return Object.fromEntries(parts.map(([form, part]) => [part.name, normalise(form, part)]));
  }

  return { test: without(normaliseFile(TEST_FIELDS, test), 'unprovable', 'about'), procedures: used };
}

function normaliseValue(value: Json): Json {
  if (isExpression(value)) return `$value(${expressions.normalise(value)})`;
  if (Array.isArray(value)) return value.map(normaliseValue);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, normaliseValue(member ?? null)]));
}

function normaliseText(text: string): string {
  return placeholders(text)
    .reduce((result, { whole, source }) => result.replace(whole, () => `{{ ${expressions.normalise(source)} }}`), text)
    .trim();
}
