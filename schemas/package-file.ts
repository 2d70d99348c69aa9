import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package names itself, so that sources and bundle find the same root.
const root = dirname(createRequire(import.meta.url).resolve('mhs-run/package.json'));

export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}

export const PACKAGE_VERSION: string = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;

/** A table that the build has left beside the bundle, to save work. From source there is none. */
export function readPrebuilt<Entry>(name: string): Record<string, Entry> {
  const file = new URL(name, import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}
