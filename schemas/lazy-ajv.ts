import { createRequire } from 'node:module';
import type { Ajv2020, Options } from 'ajv/dist/2020.js';
import { withBoundedErrors } from './bounded-errors.js';

// The build drops this line, so that esbuild bundles the `require` below and it stays lazy.
const require = createRequire(import.meta.url);

/** Loading Ajv's compiler costs more than some whole commands, so it waits for the first schema. */
export function createAjv(options: Options): Ajv2020 {
  const ajv: typeof import('ajv/dist/2020.js') = require('ajv/dist/2020.js');
  return new ajv.Ajv2020({
    allErrors: true,
    meta: false,
    validateSchema: false,
    // As in JSON Schema 2020-12 and the OpenMHS SDK, `format` only annotates.
    validateFormats: false,
    strict: false,
    strictNumbers: true,
    inlineRefs: false,
    ...options,
    code: { optimize: false, process: withBoundedErrors, ...options.code },
  });
}
