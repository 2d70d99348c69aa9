// The build replaces this module with its result, so the installed package needs neither esbuild nor these sources.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { digest } from '../../schemas/digest.js';
import { asObject, type Json } from '../../schemas/json.js';
import { packageFile } from '../../schemas/package-file.js';
import { STANDARD_SCHEMAS, schemaDocument } from '../../schemas/schema-files.js';
import * as facts from '../expression/functions/facts.js';

const FOLDER = packageFile('interpreter', 'expression', 'functions');

/** The text of a source file, by its path. */
type Reader = (path: string) => string;

/** One bundle for each function, which holds what it can reach and nothing else. A package stands as its version. */
function reachableCode(read: Reader): Plugin {
  const versions = asObject(JSON.parse(read(packageFile('package.json'))).dependencies);
  return {
    name: 'reachable-code',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ kind, path, resolveDir }) => {
        if (kind === 'entry-point') return { path, namespace: 'function' };
        if (path.startsWith('.')) return { path: join(resolveDir, path.replace(/\.js$/, '.ts')), sideEffects: false };
        return { path: `${path}@${versions[path.replace(/\/.*/, '')] ?? ''}`, external: true, sideEffects: false };
      });
      bundler.onLoad({ filter: /./, namespace: 'function' }, ({ path }) => ({
        contents: `export { ${path} } from './facts.js';`,
        resolveDir: FOLDER,
      }));
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: read(path), loader: 'ts' }));
    },
  };
}

const withoutProse = (key: string, value: Json): Json | undefined =>
  key === 'description' && typeof value === 'string' ? undefined : value;

export async function digestCode(read: Reader): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    entryPoints: Object.keys(facts).sort(),
    outdir: FOLDER,
    write: false,
    bundle: true,
    format: 'esm',
    minifyWhitespace: true,
    plugins: [reachableCode(read)],
  });
  // Our schemas are read as the program runs, so no bundle holds them.
  const schemas = JSON.stringify(STANDARD_SCHEMAS.map(schemaDocument), withoutProse);
  const digestOf = (text: string): string => digest([text, text.includes(schemaDocument.name) ? schemas : null]);
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path, '.js'), digestOf(text)]));
}

let digests: ReturnType<typeof digestCode> | undefined;

/** For each function that knows the standard, a digest of its code. Comments, types and layout do not count. */
export function codeDigests(): Promise<Record<string, string>> {
  digests ??= digestCode((path) => readFileSync(path, 'utf8'));
  return digests;
}
