import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { codeDigests } from '../../interpreter/compile/code-digests.js';
import { packageFile } from '../../schemas/package-file.js';
import { schemaPlugin } from './schema-plugin.js';
import { steadySpreads } from './steady-spreads.js';

const BIN = 'mhs-run.js';

/** Between them they call most of what any command needs. Bytecode is kept only for what has been called. */
const WARM_UPS = [
  ['--reference', 'conveyor', '--level', 'CL4'],
  // Compiles a spec from its text, and ends at the bad URL.
  ['test/bench/specs', '--endpoint', 'none'],
];

/** For ES modules: the CommonJS code bundled into them requires Node's own modules. */
export const REQUIRE_BANNER = {
  js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
};

const hostImport: Plugin = {
  name: 'host-import',
  setup(bundler) {
    bundler.onLoad({ filter: /cli[\\/]options[\\/]import-module\.ts$/ }, () => ({
      contents: 'export const importModule = hostImport;',
    }));
  },
};

export const readyDigests: Plugin = {
  name: 'code-digests',
  setup(bundler) {
    bundler.onResolve({ filter: /\/code-digests\.js$/ }, () => ({ path: 'code-digests', namespace: 'ready' }));
    bundler.onLoad({ filter: /./, namespace: 'ready' }, async () => ({
      contents: `export const codeDigests = async () => (${JSON.stringify(await codeDigests())});`,
    }));
  },
};

async function bundle(outdir: string, options: BuildOptions): Promise<Metafile> {
  const common = { absWorkingDir: packageFile(), outdir, bundle: true, platform: 'node', target: 'node20.19' } as const;
  return (await build({ ...common, ...options, metafile: true })).metafile;
}

/** The library as ES modules, and the command as the script that cli/bin.ts runs. Each `import()` stays lazy. */
export async function buildBundles(dist: string): Promise<Metafile[]> {
  const builds = await Promise.all([
    bundle(dist, {
      entryPoints: { index: 'interpreter/index.ts', reference: 'reference/index.ts' },
      format: 'esm',
      splitting: true,
      banner: REQUIRE_BANNER,
      plugins: [schemaPlugin, readyDigests, steadySpreads],
    }),
    bundle(dist, {
      entryPoints: { command: 'cli/main.ts' },
      format: 'cjs',
      minifyWhitespace: true,
      banner: { js: '(function (require, hostUrl, hostImport) {' },
      footer: { js: '})' },
      define: { 'import.meta.url': 'hostUrl' },
      plugins: [schemaPlugin, readyDigests, hostImport, steadySpreads],
    }),
    bundle(dist, {
      entryPoints: [{ in: 'cli/bin.ts', out: 'mhs-run' }],
      format: 'esm',
      banner: { js: '#!/usr/bin/env node' },
    }),
  ]);
  chmodSync(join(dist, BIN), 0o755);
  return builds;
}

/** Runs the built command, and keeps what V8 has compiled by its end. Each run adds to the one before. */
export function writeBytecode(dist: string): void {
  const keeper = `
    import { writeFileSync } from 'node:fs';
    import v8 from 'node:v8';
    // Bytecode is refused under other flags than it was kept with, and it is loaded under the default ones.
    v8.setFlagsFromString = () => undefined;
    const { bytecodeFile, script } = await import(${JSON.stringify(pathToFileURL(join(dist, BIN)))});
    process.on('exit', () => writeFileSync(bytecodeFile, script.createCachedData()));`;
  for (const args of WARM_UPS) {
    spawnSync(process.execPath, ['--input-type=module', '-e', keeper, '--', ...args], {
      cwd: packageFile(),
      stdio: 'ignore',
    });
  }
}
