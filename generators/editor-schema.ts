import { join } from 'node:path';

/** The schema that a file's first line names. It lies within the spec folder, so that a copy of the folder has it. */
export function editorSchema(root: string, name: string): string {
  return join(root, 'schemas', `${name}.schema.json`);
}
