import type { ErrorObject } from 'ajv/dist/2020.js';
import { BOUNDS } from './bounds.js';
import { messageOf } from './input-file.js';
import { isObject, type Json, type JsonObject, nestsDeeperThan } from './json.js';
import { compileTranslated } from './untrusted/compile.js';
import { guarded, pythonPattern } from './untrusted/patterns.js';
import { refuseReferenceLoops } from './untrusted/reference-loops.js';
import { translate } from './untrusted/translate.js';
import { quoted, Unusable } from './untrusted/unusable.js';
import { formatPath, pathOfPointer } from './value-path.js';

export type ValueError = {
  /** As `formatPath` writes it, and empty for the value itself. A missing or unknown member is named by its own path. */
  path: string;
  keyword: string;
  message: string;
};

/** `unusable` says why the schema could not be applied; the value then counts as invalid, with no `errors`. */
type ValueCheck = { valid: boolean; errors: ValueError[]; unusable?: string };

type Checker = (value: Json) => ValueCheck;

/** Without patterns and references, a schema shorter than this is quick, and spared the cost of a timer. */
const QUICK_SCHEMA_LENGTH = 20_000;
const MAX_ERRORS = 1000;

const byIdentity = new WeakMap<JsonObject, Checker>();
const byText = new Map<string, Checker>();

function refusing(error: unknown): Checker {
  return () => ({ valid: false, errors: [], unusable: messageOf(error) });
}

function describe({ instancePath, keyword, message = 'is not valid', params }: ErrorObject, value: Json): ValueError {
  const path = pathOfPointer(value, instancePath);
  const member = (name: string): string => formatPath([...path, name]);
  if (keyword === 'required') return { path: member(params.missingProperty), keyword, message: 'is required' };
  if (keyword === 'additionalProperties') {
    return { path: member(params.additionalProperty), keyword, message: 'is not a declared property' };
  }
  const said = keyword === 'pattern' ? `must match ${quoted(params.pattern)}` : message;
  return { path: formatPath(path), keyword, message: said };
}

/** The reasons why single branches failed are noise beside the error of the keyword that holds them. */
function isOwnError({ keyword, schemaPath }: ErrorObject): boolean {
  return keyword !== 'if' && !/(?<!\/properties)\/(?:(?:anyOf|oneOf)\/\d+|contains|propertyNames)\//.test(schemaPath);
}

function compile(text: string, canBeSlow: boolean): Checker {
  const isLarge = text.length > QUICK_SCHEMA_LENGTH;
  const build = (): ReturnType<typeof compileTranslated> => compileTranslated(JSON.parse(text));
  const validate = isLarge ? guarded(build) : build();
  let refusal: Checker | undefined;
  return (value) => {
    if (refusal !== undefined) return refusal(value);
    try {
      if (canBeSlow || isLarge ? guarded(() => validate(value)) : validate(value)) return { valid: true, errors: [] };
      const errors = (validate.errors ?? []).filter(isOwnError).slice(0, MAX_ERRORS);
      validate.errors = null;
      return { valid: false, errors: errors.map((error) => describe(error, value)) };
    } catch (error) {
      // Anything else, such as a value too deep for the stack, says nothing about the next value.
      if (error instanceof Unusable) refusal = refusing(error);
      return refusing(error)(value);
    }
  };
}

function cached(text: string, create: () => Checker): Checker {
  let checker = byText.get(text);
  if (checker !== undefined) return checker;
  try {
    checker = create();
  } catch (error) {
    checker = refusing(error);
  }
  byText.set(text, checker);
  return checker;
}

function checkerOf(schema: Json): Checker {
  try {
    if (nestsDeeperThan(schema, BOUNDS.nesting)) {
      throw new Unusable(`it nests deeper than the limit of ${BOUNDS.nesting} levels`);
    }
    const translated = translate(schema);
    refuseReferenceLoops(translated);
    const { root, definitions, hasPatterns } = translated;
    // The translation is the key, so schemas that differ only in their annotations are compiled once.
    const text = JSON.stringify({ ...root, $defs: { ...definitions } });
    return cached(text, () => compile(text, hasPatterns || definitions.length > 0));
  } catch (error) {
    return refusing(error);
  }
}

/**
 * Applies a schema that an endpoint served, as the OpenMHS SDK would. Never throws.
 * A schema object is remembered, so it must not be changed afterwards.
 */
export function checkValue(schema: Json, value: Json): ValueCheck {
  if (!isObject(schema)) return checkerOf(schema)(value);
  const checker = byIdentity.get(schema) ?? checkerOf(schema);
  byIdentity.set(schema, checker);
  return checker(value);
}

/** Python's `re.search`; undefined when the pattern cannot be used. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  try {
    return guarded(() => pythonPattern(pattern).test(text));
  } catch {
    return undefined;
  }
}
