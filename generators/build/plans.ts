import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { SpecError } from '../../interpreter/compile/fault.js';
import { findFiles, isWithin } from '../../interpreter/compile/find-files.js';
import { meaningOf } from '../../interpreter/compile/meaning.js';
import { PRECOMPILED_FILE, type Precompiled, readSources, textHash } from '../../interpreter/compile/read-sources.js';
import { TREES_FILE, treesSoFar } from '../../interpreter/expression/parse.js';
import { digest } from '../../schemas/digest.js';

/** Specs that do not compile must not stop the build: the built command is what shows their faults. */
export async function writePlans(dist: string): Promise<void> {
  const suite = await compileSuite().catch((error) => {
    if (!(error instanceof SpecError)) throw error;
  });
  if (!suite) return;
  const sources = await readSources(findFiles([]).files, {});
  const plans: Precompiled = Object.fromEntries(
    sources.map(({ hash, node }) => [hash, { json: JSON.stringify(node.data) }]),
  );
  const settings = sources.filter(({ role }) => role === 'suite').map(({ hash }) => hash);
  for (const { node, extended } of suite.tests) {
    const written = meaningOf(node, suite.procedures);
    const used = Object.keys(written.procedures);
    const needs = [...settings, ...used.map((name) => textHash(suite.procedures.get(name)?.source.text ?? ''))];
    plans[textHash(node.source.text)] = { json: JSON.stringify(node.data), meaning: digest(written), extended, needs };
  }
  writeFileSync(join(dist, PRECOMPILED_FILE), JSON.stringify(plans));
  // The extended tests mostly wait, so their trees would cost every run more than they save.
  const standard = JSON.stringify(
    sources.filter(({ file }) => !isWithin(file, join(suite.root, 'extended'))).map(({ node }) => node.data),
  );
  const trees = treesSoFar().filter(([source]) => standard.includes(JSON.stringify(source).slice(1, -1)));
  writeFileSync(
    join(dist, TREES_FILE),
    JSON.stringify(Object.fromEntries(trees.map(([source, tree]) => [source, JSON.stringify(tree)]))),
  );
}
