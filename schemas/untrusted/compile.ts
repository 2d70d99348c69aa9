import type { Ajv2020, FuncKeywordDefinition, ValidateFunction } from 'ajv/dist/2020.js';
import { compareText, isObject, type Json, type JsonObject, jsonEquals } from '../json.js';
import { createAjv } from '../lazy-ajv.js';
import { pythonPattern } from './patterns.js';
import { quoted } from './unusable.js';

/** Equal values, and only those, have equal keys. */
function keyOf(value: Json): string {
  return JSON.stringify(value, (_, member: Json) =>
    isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => compareText(a, b))) : member,
  );
}

/** Ajv's own refuse 0.3 as a multiple of 0.1, trip over a member named `valueOf`, or take quadratic time. */
const REPLACED: (FuncKeywordDefinition & { keyword: string })[] = [
  {
    keyword: 'multipleOf',
    type: 'number',
    validate: (step: number, value: number) => Math.abs(value / step - Math.round(value / step)) <= 1e-9,
    error: { message: ({ schema }) => `must be a multiple of ${schema}` },
  },
  {
    keyword: 'const',
    validate: (wanted: Json, value: Json) => jsonEquals(wanted, value),
    error: { message: ({ schema }) => `must be ${quoted(schema)}` },
  },
  {
    keyword: 'enum',
    validate: (choices: Json[], value: Json) => choices.some((choice) => jsonEquals(choice, value)),
    error: { message: ({ schema }) => `must be one of ${quoted(schema)}` },
  },
  {
    keyword: 'uniqueItems',
    type: 'array',
    validate: (unique: boolean, items: Json[]) => !unique || new Set(items.map(keyOf)).size === items.length,
    error: { message: 'must not repeat an item' },
  },
];

let shared: Ajv2020 | undefined;

function createCompiler(): Ajv2020 {
  const ajv = createAjv({
    ownProperties: true,
    code: { regExp: Object.assign(pythonPattern, { code: 'pythonPattern' }) },
  });
  for (const definition of REPLACED) ajv.removeKeyword(definition.keyword).addKeyword({ ...definition, errors: false });
  // Nothing uses what was evaluated, and tracking it lengthens the code.
  ajv.opts.unevaluated = false;
  return ajv;
}

/** One compiler serves all devices: a translated schema has no `$id`, so none can reach another. */
export function compileTranslated(schema: JsonObject): ValidateFunction {
  shared ??= createCompiler();
  return shared.compile(schema);
}
