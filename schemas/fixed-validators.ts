import type { Ajv2020, ValidateFunction } from 'ajv/dist/2020.js';
import { createFixedCompiler } from './fixed-compiler.js';
import type { SchemaName } from './schema-files.js';

let compiler: Ajv2020 | undefined;

/** Compiles on first use. The build replaces this module with one that has the validators ready made. */
export function validatorOf(name: SchemaName): ValidateFunction {
  compiler ??= createFixedCompiler();
  return compiler.getSchema(`${name}.schema.json`) as ValidateFunction;
}
