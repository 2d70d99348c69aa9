import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { matchesCapability } from '../../catalogue/classes.js';
import { BOUNDS } from '../../schemas/bounds.js';
import type { Diagnostic } from '../../schemas/diagnostic.js';
import { readJsonFile, readTextFile } from '../../schemas/input-file.js';
import { SUITE_FILE, TRACEABILITY_FILE } from './find-files.js';
import { Node } from './node.js';

/** What the build found in the packaged specs, by the hash of each file's text, so that an edit can never meet it. */
export type Precompiled = Record<string, { json: string; meaning?: string; extended?: boolean; needs?: string[] }>;

export const PRECOMPILED_FILE = 'plans.json';

export function textHash(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}

export type SpecFile = {
  file: string;
  role: 'suite' | 'traceability' | 'procedure' | 'test';
  node: Node;
  hash: string;
  /** Why YAML could not read it. */
  unreadable: Diagnostic[];
};

export async function readSources(
  files: readonly string[],
  precompiled: Precompiled,
  only?: readonly string[],
): Promise<SpecFile[]> {
  const sources: SpecFile[] = [];
  const texts = files.map((file) => ({ file, text: readTextFile(file, BOUNDS.specFileBytes).replace(/\r\n?/g, '\n') }));
  for (const { file, text } of only ? narrowed(texts, only) : texts) {
    const hash = textHash(text);
    const known = precompiled[hash];
    // JSON is YAML too, and read as such a repeated test id is noticed.
    if (!known && basename(file) === TRACEABILITY_FILE) readJsonFile(file);
    const { data = null, diagnostics } = known
      ? { data: JSON.parse(known.json), diagnostics: [] }
      : (await import('./parse-yaml.js')).parseYaml(file, text);
    const node = new Node({ file, text, data }, data);
    sources.push({ file, role: roleOf(file, node), node, hash, unreadable: diagnostics });
  }
  return sources;
}

function roleOf(file: string, { object, source }: Node): SpecFile['role'] {
  if (basename(file) === SUITE_FILE) return 'suite';
  if (basename(file) === TRACEABILITY_FILE) return 'traceability';
  return object.procedure !== undefined || /^procedure:/m.test(source.text) ? 'procedure' : 'test';
}

const NAME = /^(id|procedure): *["']?([\w-]+)["']?\s*(?:#|$)/m;

/**
 * The files that the tests named by `only` can come to use, told from their text alone: a file is kept if a kept one
 * mentions its name, or if it shows none. If a pattern names no test, all are kept, for the message.
 */
function narrowed<File extends { text: string }>(files: File[], only: readonly string[]): File[] {
  const heads = files.map((file) => {
    const [, key, name] = NAME.exec(file.text) ?? [];
    return { file, key, name };
  });
  const named = only.map((pattern) =>
    heads.filter(({ key, name = '' }) => key === 'id' && matchesCapability(pattern.trim().toUpperCase(), name)),
  );
  if (named.some((tests) => tests.length === 0)) return files;
  const unnamed = heads.filter(({ name }) => name === undefined);
  const kept = new Set([...named.flat(), ...unnamed.filter(({ file }) => /\bsteps\b|\bafter\b/.test(file.text))]);
  for (const { file } of kept) {
    const words = new Set(file.text.match(/[\w-]+/g));
    for (const head of heads) if (words.has(head.name ?? '')) kept.add(head);
  }
  return heads.filter((head) => kept.has(head) || head.name === undefined).map(({ file }) => file);
}
