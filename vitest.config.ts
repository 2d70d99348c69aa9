import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import { LongestFirst } from './test/support/sequencer.js';

const ROOT = import.meta.dirname;

/**
 * A test imports the source by its own path, and gets the module that the build made of it, which Node loads itself.
 * Through Vitest's module runner, a run of the suite costs several times as much.
 */
const builtModules: Plugin = {
  name: 'built-modules',
  enforce: 'pre',
  resolveId(path, importer) {
    if (!importer || !path.startsWith('.')) return undefined;
    const built = join(ROOT, '.test-modules', relative(ROOT, resolve(dirname(importer), path)));
    return existsSync(built) ? built : undefined;
  },
};

export default defineConfig({
  plugins: [builtModules],
  test: {
    include: ['test/**/*.test.ts', 'docs/example/*.test.mjs'],
    globalSetup: 'test/support/build.ts',
    server: { deps: { external: [/\/\.test-modules\//, /\/dist\//] } },
    // A worker keeps its loaded and optimised code from one file to the next.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // More than a small machine has cores, as many tests wait.
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
    // Only a hang may reach this, however busy the machine is.
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
