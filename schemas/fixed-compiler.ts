import type { Ajv2020, Options } from 'ajv/dist/2020.js';
import { createAjv } from './lazy-ajv.js';
import { SCHEMA_NAMES, SCHEMA_PARTS, schemaDocument } from './schema-files.js';

/** Knows each of our schemas by its file name. `verbose` gives an error the schema that it came from. */
export function createFixedCompiler(code: Options['code'] = {}): Ajv2020 {
  const ajv = createAjv({ verbose: true, code });
  for (const name of [...SCHEMA_NAMES, ...SCHEMA_PARTS]) ajv.addSchema(schemaDocument(name), `${name}.schema.json`);
  return ajv;
}
