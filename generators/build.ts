// Builds dist/. `--no-types` skips the declarations; `--if-stale` does nothing when no source is newer than the build;
// `--for-tests` also builds .test-modules/.
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packageFile } from '../schemas/package-file.js';
import { type SchemaFile, schemaDocument } from '../schemas/schema-files.js';
import { buildBundles, writeBytecode } from './build/bundles.js';
import { writeDeclarations } from './build/declarations.js';
import { licenceNotices } from './build/notices.js';
import { writePlans } from './build/plans.js';
import { buildValidators } from './build/schema-plugin.js';
import { buildTestModules } from './build/test-modules.js';
import { specSchemas } from './spec-schemas.js';

const DIST = packageFile('dist');
const CODE = ['catalogue', 'cli', 'generators', 'interpreter', 'reference', 'reports', 'schemas'];
const SOURCES = [...CODE, 'specs'];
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

const { values: flags } = parseArgs({
  options: { 'no-types': { type: 'boolean' }, 'if-stale': { type: 'boolean' }, 'for-tests': { type: 'boolean' } },
});

if (!flags['if-stale'] || isStale()) {
  rmSync(DIST, { recursive: true, force: true });
  // From today's definitions, not the generated files, so that a new word needs no second build.
  for (const [name, schema] of Object.entries(specSchemas())) Object.assign(schemaDocument(name as SchemaFile), schema);
  const builds = await Promise.all([buildBundles(DIST), buildValidators(DIST)]);
  await writePlans(DIST);
  writeBytecode(DIST);
  if (!flags['no-types']) writeDeclarations(join(DIST, 'types'));
  writeFileSync(NOTICES, licenceNotices(builds.flat()));
}
if (flags['for-tests']) await buildTestModules(CODE);
