import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REQUIREMENT_LIST, type RequirementList } from '../../catalogue/requirements.js';
import { readJsonFile, UsageError } from '../../schemas/input-file.js';
import { asObject } from '../../schemas/json.js';

export function requirementsFile(root: string): string {
  return join(root, '..', 'catalogue', 'requirements.json');
}

/** The package's requirements, unless `generate --spec-dir` has left a newer list beside this spec folder. */
export function requirementsBeside(root: string): RequirementList {
  const file = requirementsFile(root);
  if (!existsSync(file)) return REQUIREMENT_LIST;
  const list = { further: REQUIREMENT_LIST.further, ...asObject(readJsonFile(file)) } as Record<string, unknown>;
  const isEntry = (entry: unknown): boolean =>
    ['id', 'doc', 'gist'].every((key) => typeof asObject(entry)[key] === 'string');
  if ([list.requirements, list.core, list.further].every((entries) => Array.isArray(entries) && entries.every(isEntry)))
    return list as RequirementList;
  throw new UsageError(`${file} must list "requirements" and "core", each entry with an id, a doc and a gist`);
}
