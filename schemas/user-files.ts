import type { Approval, Fixtures } from './fixtures.js';
import { readJsonFile, UsageError } from './input-file.js';
import { asObject, type Json, type JsonObject } from './json.js';
import { suggest } from './suggest.js';
import { type SchemaError, type SchemaName, schemaErrors } from './validate.js';
import { formatPath, pathOfPointer, valueAt } from './value-path.js';

const MAX_FAULTS_SHOWN = 20;

function explain({ pointer, keyword, message, property, allowed = [] }: SchemaError, document: Json): string {
  const path = pathOfPointer(document, pointer);
  const word = property ?? valueAt(document, path);
  const suggestion = typeof word === 'string' ? suggest(word, allowed) : undefined;
  // The message of an `enum` lists the choices already.
  const helps = suggestion !== undefined && (keyword !== 'enum' || suggestion.endsWith('?'));
  return `${formatPath(path) || 'the top level'} ${message}${helps ? `; ${suggestion}` : ''}`;
}

function demand(name: SchemaName, document: Json, label: string): void {
  const errors = schemaErrors(name, document);
  if (errors.length === 0) return;
  const lines = errors.slice(0, MAX_FAULTS_SHOWN).map((error) => explain(error, document));
  if (errors.length > lines.length) lines.push(`and ${errors.length - lines.length} more`);
  throw new UsageError([`${label} cannot be used as ${name}:`, ...lines].join('\n  '));
}

/** Checks a fixture document, and moves the entries of its bare form under `capabilities`. */
export function parseFixtures(document: Json, label: string): Fixtures {
  demand('fixtures', document, label);
  const { $schema, probe, capabilities, devices, interlocks, safe_state, unarmed, notes, ...bare } = asObject(document);
  const members = { probe, capabilities: capabilities ?? bare, devices, interlocks, safe_state, unarmed, notes };
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined));
}

export function readFixtures(path: string): Fixtures {
  return parseFixtures(readJsonFile(path), path);
}

export function parseApprovals(document: Json, label: string): Approval[] {
  demand('approvals', document, label);
  return document as Approval[];
}

export function readApprovals(path: string): Approval[] {
  return parseApprovals(readJsonFile(path), path);
}

export function readSiteLimits(path: string): JsonObject {
  const document = readJsonFile(path);
  demand('site-limits', document, path);
  return asObject(document);
}
