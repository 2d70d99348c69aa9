import type { ErrorObject } from 'ajv/dist/2020.js';
import { validatorOf } from './fixed-validators.js';
import { asList, asObject, asText, type Json } from './json.js';
import type { SchemaName } from './schema-files.js';

export { SCHEMA_NAMES, type SchemaName, schemaDocument } from './schema-files.js';

export type SchemaError = {
  /** The JSON Pointer of the value at fault. For an unknown, misnamed or missing key, that of its object. */
  pointer: string;
  keyword: string;
  /** Reads on from the pointer: "must be a string". */
  message: string;
  /** The key that is unknown, misnamed or missing. */
  property?: string;
  /** The keys, or the words of an `enum`, to choose from. */
  allowed?: string[];
};

type Wording = Pick<SchemaError, 'message' | 'property' | 'allowed'>;

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  object: 'an object',
  integer: 'an integer',
  null: 'null',
};

/** The keys that a subschema requires, when that is all it says. */
function requiredKeys(schema: unknown): Json[] {
  return Object.keys(asObject(schema)).length === 1 ? asList(asObject(schema).required) : [];
}

function choiceOfKeys({ keyword, schema }: ErrorObject): string | undefined {
  const choices = asList(schema).map((branch) => requiredKeys(branch).join(' and '));
  if (choices.includes('')) return undefined;
  return `must have ${keyword === 'oneOf' ? 'exactly' : 'at least'} one of ${choices.join(', ')}`;
}

function wordingOf(error: ErrorObject): Wording {
  const { params, message = 'is not valid' } = error;
  const parent = asObject(error.parentSchema);
  const description = asText(parent.description);
  const hint = description === undefined ? '' : ` (${description.replace(/\.$/, '')})`;
  switch (error.keyword) {
    case 'additionalProperties': {
      const property: string = params.additionalProperty;
      const allowed = Object.keys(asObject(parent.properties));
      return { message: `has the unknown key ${JSON.stringify(property)}`, property, allowed };
    }
    case 'required':
      return { message: `lacks the key ${JSON.stringify(params.missingProperty)}`, property: params.missingProperty };
    case 'type': {
      const names = [params.type].flat().map((type: string) => TYPE_NAMES[type] ?? `a ${type}`);
      return { message: `must be ${names.join(' or ')}` };
    }
    case 'enum': {
      const allowed = asList(params.allowedValues).map(String);
      return { message: `must be one of ${allowed.join(', ')}`, allowed };
    }
    case 'const':
      return { message: `must be ${JSON.stringify(params.allowedValue)}` };
    case 'pattern':
      return { message: `must match ${params.pattern}${hint}` };
    case 'contains':
      return { message: `lacks a required item${hint}` };
    case 'anyOf':
    case 'oneOf':
      return { message: choiceOfKeys(error) ?? `has none of the allowed forms${hint}` };
    case 'not':
    case 'false schema': {
      const keys = requiredKeys(error.schema);
      return { message: keys.length > 0 ? `must not have ${keys.join(' with ')}` : `is not allowed here${hint}` };
    }
    default:
      return { message: message.replace('NOT', 'not') };
  }
}

function describe(error: ErrorObject): SchemaError {
  const { instancePath: pointer, keyword, propertyName: property } = error;
  const wording = wordingOf(error);
  if (property === undefined) return { pointer, keyword, ...wording };
  const message = `has the key ${JSON.stringify(property)}, which ${wording.message}`;
  return { pointer, keyword: 'propertyNames', ...wording, message, property };
}

/** Ajv reports a misnamed key twice: why, without the name when a `$ref` lies between, and then the name. */
function withKeyNames(errors: readonly ErrorObject[]): ErrorObject[] {
  const named = [...errors];
  for (const [index, { keyword, params, instancePath }] of errors.entries()) {
    if (keyword !== 'propertyNames') continue;
    for (let before = index - 1; before >= 0; before--) {
      const error = errors[before];
      if (error?.instancePath !== instancePath || error.data !== params.propertyName) break;
      named[before] = { ...error, propertyName: params.propertyName };
    }
  }
  return named;
}

/** Not an error that only says that others follow, nor why one branch of a choice did not fit. */
function isInformative({ keyword, schemaPath }: ErrorObject): boolean {
  return (
    keyword !== 'if' &&
    keyword !== 'propertyNames' &&
    !/(?<!\/properties)\/(?:(?:anyOf|oneOf)\/\d+|contains)\//.test(schemaPath)
  );
}

/** What is wrong with a value by one of our own schemas; nothing when it is valid. */
export function schemaErrors(name: SchemaName, value: Json | undefined): SchemaError[] {
  const validate = validatorOf(name);
  try {
    if (validate(value)) return [];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [{ pointer: '', keyword: 'limit', message: `cannot be checked: ${error.message}` }];
  }
  const all = withKeyNames(validate.errors ?? []);
  // An empty list means valid, so the filter must never leave one.
  const errors = all.some(isInformative) ? all.filter(isInformative) : all;
  return [...new Map(errors.map(describe).map((error) => [`${error.pointer} ${error.message}`, error])).values()];
}
