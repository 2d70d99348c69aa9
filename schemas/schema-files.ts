import { readFileSync } from 'node:fs';
import type { JsonObject } from './json.js';
import { packageFile } from './package-file.js';

/** Each is the file `schemas/NAME.schema.json`. */
export const SCHEMA_NAMES = [
  'approvals',
  'bundle',
  'capability',
  'descriptor',
  'fixtures',
  'manifest',
  'permit',
  'procedure',
  'receipt',
  'report',
  'site-limits',
  'snapshot',
  'spec',
  'suite',
  'traceability',
] as const;

/** Files that only other schemas refer to. */
export const SCHEMA_PARTS = ['common', 'device-reference', 'safety'] as const;

/** Those that restate the standard's own, and by which specs judge an endpoint. */
export const STANDARD_SCHEMAS: readonly SchemaFile[] = [
  'bundle',
  'capability',
  'descriptor',
  'manifest',
  'permit',
  'receipt',
  'report',
  'snapshot',
  ...SCHEMA_PARTS,
];

export type SchemaName = (typeof SCHEMA_NAMES)[number];
export type SchemaFile = SchemaName | (typeof SCHEMA_PARTS)[number];

const documents = new Map<SchemaFile, JsonObject>();

export function schemaDocument(name: SchemaFile): JsonObject {
  const document: JsonObject =
    documents.get(name) ?? JSON.parse(readFileSync(packageFile('schemas', `${name}.schema.json`), 'utf8'));
  documents.set(name, document);
  return document;
}
