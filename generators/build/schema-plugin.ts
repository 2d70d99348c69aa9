import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import standalone from 'ajv/dist/standalone/index.js';
import { build, type Metafile, type Plugin } from 'esbuild';
import { withBoundedErrors } from '../../schemas/bounded-errors.js';
import { createFixedCompiler } from '../../schemas/fixed-compiler.js';
import { packageFile } from '../../schemas/package-file.js';
import { SCHEMA_NAMES } from '../../schemas/schema-files.js';

const FOLDER = 'validators';
const OWN_REQUIRE = 'const require = createRequire(import.meta.url);';

/** Writes one ready-made validator for each of our schemas. CommonJS, so that each can be loaded at its first use. */
export async function buildValidators(outdir: string): Promise<Metafile[]> {
  const ajv = createFixedCompiler({ source: true, optimize: 1 });
  const builds = SCHEMA_NAMES.map((name) =>
    build({
      stdin: {
        contents: withBoundedErrors(standalone.default(ajv, ajv.getSchema(`${name}.schema.json`))),
        resolveDir: packageFile(),
      },
      absWorkingDir: packageFile(),
      outfile: join(outdir, FOLDER, `${name}.cjs`),
      bundle: true,
      minify: true,
      format: 'cjs',
      platform: 'node',
      metafile: true,
    }),
  );
  return (await Promise.all(builds)).map(({ metafile }) => metafile);
}

/** Points the bundle at those validators, and keeps Ajv's compiler unevaluated until a device's schema needs it. */
export const schemaPlugin: Plugin = {
  name: 'schemas',
  setup(bundler) {
    bundler.onLoad({ filter: /schemas[\\/]fixed-validators\.ts$/ }, () => ({
      contents: `
        import { createRequire } from 'node:module';
        const load = createRequire(import.meta.url);
        const loaded = {};
        export const validatorOf = (name) => (loaded[name] ??= load('./${FOLDER}/' + name + '.cjs'));`,
    }));
    bundler.onLoad({ filter: /schemas[\\/]lazy-ajv\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!source.includes(OWN_REQUIRE)) throw new Error(`${path} no longer has the line ${OWN_REQUIRE}`);
      return { contents: source.replace(OWN_REQUIRE, ''), loader: 'ts' };
    });
  },
};
