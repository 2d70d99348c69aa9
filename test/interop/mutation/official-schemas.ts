import { Ajv2020 } from 'ajv/dist/2020.js';
import { asObject, type Json, type JsonObject } from '../../../schemas/json.js';
import { pathOfPointer, valueAt } from '../../../schemas/value-path.js';
import type { OfficialFile } from '../official-data.js';

/** An address is a file's `$id`, `#` and a JSON Pointer. */
export type OfficialSchemas = {
  addressOf(fileName: string): string;
  schemaAt(address: string): JsonObject;
  validatorAt(address: string): (value: Json) => boolean;
};

/** The official schemas on a stock Ajv, which shares no option or code with the product. `format` only annotates. */
export function officialSchemas(files: readonly OfficialFile[]): OfficialSchemas {
  const ajv = new Ajv2020({ strict: false, validateFormats: false, code: { optimize: false } });
  ajv.addSchema(files.map(({ json }) => json));
  return {
    addressOf(fileName) {
      const file = files.find(({ name }) => name.endsWith(`/${fileName}.schema.json`));
      if (file === undefined) throw new Error(`there is no ${fileName}.schema.json`);
      return `${file.json.$id}#`;
    },
    schemaAt(address) {
      const [id, pointer = ''] = decodeURIComponent(address).split('#');
      const document = files.find(({ json }) => json.$id === id)?.json;
      return asObject(valueAt(document, pathOfPointer(document, pointer)));
    },
    validatorAt(address) {
      const validate = ajv.getSchema(address);
      if (validate === undefined) throw new Error(`there is no schema at ${address}`);
      return (value) => validate(value) === true;
    },
  };
}
