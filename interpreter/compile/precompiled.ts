import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { Json } from '../../schemas/json.js';

/** What the build found in the packaged specs, by the hash of each file's text, so that an edit can never meet it. */
export type Precompiled = Record<string, { data: Json; meaning?: string; extended?: boolean; needs?: string[] }>;

/** It lies beside the bundle. From source there is none, and every file is parsed and checked. */
export const PRECOMPILED_FILE = 'plans.json';

export function textHash(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}

export function loadPrecompiled(): Precompiled {
  const file = new URL(PRECOMPILED_FILE, import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}
