import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { packageFile } from '../../schemas/package-file.js';
import { REQUIRE_BANNER, readyDigests } from './bundles.js';
import { schemaPlugin } from './schema-plugin.js';
import { steadySpreads } from './steady-spreads.js';

const MODULES = packageFile('.test-modules');
const FINISHED = join(MODULES, 'finished');
const LIBRARY = packageFile('dist', 'index.js');

/** Each source file as a module that Node can load, for vitest.config.ts. They share what dist/ keeps for speed. */
export async function buildTestModules(folders: readonly string[]): Promise<void> {
  if (existsSync(FINISHED) && statSync(FINISHED).mtimeMs > statSync(LIBRARY).mtimeMs) return;
  rmSync(MODULES, { recursive: true, force: true });
  await build({
    entryPoints: folders.map((folder) => `${folder}/**/*.ts`),
    absWorkingDir: packageFile(),
    outbase: '.',
    outdir: MODULES,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    packages: 'external',
    sourcemap: true,
    sourcesContent: false,
    banner: REQUIRE_BANNER,
    // What the build keeps is looked for beside the module that asks.
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(LIBRARY)) },
    plugins: [schemaPlugin, readyDigests, steadySpreads],
  });
  writeFileSync(FINISHED, '');
}
