// Builds dist/. `--no-types` skips the declarations; `--if-stale` does nothing when no source is newer than the build.
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build, type Metafile } from 'esbuild';
import { packageFile } from '../schemas/package-file.js';
import { writeDeclarations } from './build/declarations.js';
import { licenceNotices } from './build/notices.js';
import { writePlans } from './build/plans.js';
import { buildValidators, schemaPlugin } from './build/schema-plugin.js';

const DIST = packageFile('dist');
const ENTRIES = { 'mhs-run': 'cli/main.ts', index: 'interpreter/index.ts', reference: 'reference/index.ts' };
const SOURCES = ['catalogue', 'cli', 'generators', 'interpreter', 'reference', 'reports', 'schemas', 'specs'];
/** Written last, so that its time is that of the last build that finished. */
const NOTICES = join(DIST, 'THIRD-PARTY-NOTICES.txt');

function isStale(): boolean {
  if (!existsSync(NOTICES)) return true;
  const files = SOURCES.flatMap((folder) =>
    readdirSync(packageFile(folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  const builtAt = statSync(NOTICES).mtimeMs;
  return ['package.json', ...SOURCES, ...files].some((file) => statSync(packageFile(file)).mtimeMs > builtAt);
}

async function bundle(): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packageFile(),
    entryPoints: ENTRIES,
    outdir: DIST,
    bundle: true,
    // Each `import()` becomes a chunk, so a command loads only what it uses.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // The bundled CommonJS packages require Node's own modules.
    banner: {
      js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
    },
    plugins: [schemaPlugin],
    metafile: true,
  });
  return metafile;
}

function makeExecutable(path: string): void {
  const code = readFileSync(path, 'utf8');
  if (!code.startsWith('#!')) writeFileSync(path, `#!/usr/bin/env node\n${code}`);
  chmodSync(path, 0o755);
}

const { values: flags } = parseArgs({ options: { 'no-types': { type: 'boolean' }, 'if-stale': { type: 'boolean' } } });

if (!flags['if-stale'] || isStale()) {
  rmSync(DIST, { recursive: true, force: true });
  const [main, validators] = await Promise.all([bundle(), buildValidators(DIST)]);
  await writePlans(DIST);
  makeExecutable(join(DIST, 'mhs-run.js'));
  if (!flags['no-types']) writeDeclarations(join(DIST, 'types'));
  writeFileSync(NOTICES, licenceNotices([main, ...validators]));
}
