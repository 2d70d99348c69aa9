import { createHash } from 'node:crypto';
import type { Json } from '../../schemas/json.js';

/** What the build found in the packaged specs, by the hash of each file's text, so that an edit can never meet it. */
export type Precompiled = Record<string, { data: Json; meaning?: string; extended?: boolean; needs?: string[] }>;

export const PRECOMPILED_FILE = 'plans.json';

export function textHash(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}
