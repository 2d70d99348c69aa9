import { join } from 'node:path';
import type { Suite } from '../interpreter/compile/plan.js';
import { type CommandLineView, renderDocs } from './docs.js';
import { buildInventory, DISPOSITIONS, INVENTORY_FILE } from './inventory.js';
import { lineJson } from './line-json.js';
import type { Scan } from './scan-standard.js';
import { specSchemas } from './spec-schemas.js';

/** Every generated file says this, which is how one is told from a file of the user's own. */
export const GENERATED_MARK = 'mhs-run generate';

/** The text of each generated file, by path. `docs/` and `schemas/` lie beside the spec folder. */
export function generatedFiles(
  suite: Suite,
  { list, duplicates, nonconforming }: Scan,
  commandLine: CommandLineView,
): Map<string, string> {
  const inventory = buildInventory(suite, list.requirements);
  const applicability = {
    artifact: 'mhs-conformance-applicability',
    version: '1.0.0',
    generated_by: GENERATED_MARK,
    generated_from: ['catalogue/requirements.json', 'specs/traceability.json', 'specs/unchecked.json'],
    counting_rules: {
      ids: 'Lines of MHS/spec/*.md that begin **AREA-NNN.**; the first occurrence counts, and CORE rules do not.',
      text: 'A model-labelled gist. The text of the standard is what binds.',
      extended: 'disposition, checks and counts are those of the standard suite; the extended_ members add --extended.',
      ...DISPOSITIONS,
    },
    duplicate_locations: duplicates,
    nonconforming_ids: nonconforming,
    ...inventory,
  };
  const beside = (folder: string, name: string): string => join(suite.root, '..', folder, name);
  return new Map([
    [join(suite.root, INVENTORY_FILE), lineJson(applicability)],
    ...Object.entries(renderDocs(suite, inventory, commandLine)).map(([name, text]): [string, string] => [
      beside('docs', `${name}.md`),
      text,
    ]),
    ...Object.entries(specSchemas()).map(([name, schema]): [string, string] => [
      beside('schemas', `${name}.schema.json`),
      `${JSON.stringify(schema, null, 2)}\n`,
    ]),
  ]);
}
