import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Command } from 'commander';
import { requirementOf } from '../../catalogue/requirements.js';
import { catalogueChanges } from '../../generators/catalogue-changes.js';
import { generatedFiles, isGenerated } from '../../generators/generated-files.js';
import { importCatalogue } from '../../generators/import-catalogue.js';
import { lineJson } from '../../generators/line-json.js';
import { releaseFiles } from '../../generators/release.js';
import { CLAUSES_FILE, staleNotes, unjudgedRules } from '../../generators/rule-notes.js';
import { scanStandard } from '../../generators/scan-standard.js';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import type { Suite } from '../../interpreter/compile/plan.js';
import { requirementsBeside, requirementsFile } from '../../interpreter/compile/traceability.js';
import { checkWritable } from '../../reports/save-report.js';
import { readJsonFile, readTextFile, UsageError } from '../../schemas/input-file.js';
import { commandLineView } from '../command-line-view.js';
import { EXIT } from '../exit-codes.js';
import { sayLines, stdout } from '../terminal.js';

type GenerateFlags = { check?: boolean; release?: string; amend?: boolean; specDir?: string; catalogue?: string };

/** What is to be said and written. With `orphans`, nothing is written. */
type Plan = { changes: string[]; orphans: string[]; files: Map<string, string> };

function inventoryAndDocs(suite: Suite, specDir: string | undefined, program: Command): Plan {
  const known = requirementsBeside(suite.root);
  const scan =
    specDir === undefined ? { list: known, changes: [], duplicates: [] } : scanStandard(specDir, known, suite.tests);
  const files = generatedFiles(suite, scan, commandLineView(program));
  const foreign = [...files.keys()].find((file) => existsSync(file) && !isGenerated(readTextFile(file)));
  if (foreign)
    throw new UsageError(
      `${relative('.', foreign)} was not written by generate, which would write over it; move it away`,
    );
  if (specDir !== undefined) files.set(requirementsFile(suite.root), lineJson(scan.list));
  const orphans = suite.tests.flatMap(({ id, requirements }) =>
    requirements
      .filter((cited) => !requirementOf(cited, scan.list))
      .map((cited) => `orphaned ${id}, which cites ${cited}`),
  );
  return { changes: scan.changes, orphans, files };
}

/** The classes are built into the command, so only a checkout has a file of them to rewrite. */
function newerClasses(suite: Suite, file: string): Plan {
  const catalogue = importCatalogue(readJsonFile(file));
  const { changes, orphans } = catalogueChanges(catalogue, suite);
  const target = join(suite.root, '..', 'catalogue', 'classes.json');
  const isCheckout = existsSync(target) && existsSync(join(target, '..', 'classes.ts'));
  const advice = isCheckout
    ? 'the next build takes in these classes'
    : 'only a checkout of mhs-run can take in these classes';
  return {
    changes: changes.length > 0 ? [...changes, `note: ${advice}`] : ['no class differs'],
    orphans,
    files: new Map(isCheckout ? [[target, lineJson(catalogue)]] : []),
  };
}

export async function generate(
  paths: string[],
  { check, release, amend, specDir, catalogue }: GenerateFlags,
  command: Command,
): Promise<number> {
  if (check && release !== undefined) throw new UsageError('--check writes nothing, so --release cannot go with it');
  if (amend && release === undefined) throw new UsageError('--amend goes only with --release');
  if (paths.length === 0 && !existsSync('specs'))
    throw new UsageError('there is no folder specs here; name the folder that holds suite.yaml');
  const suite = await compileSuite(paths.length > 0 ? paths : ['specs']);
  if (!suite.whole) throw new UsageError('generate needs a whole suite: name the folder that holds suite.yaml');
  const plans = [
    inventoryAndDocs(suite, specDir, command.parent ?? command),
    { ...staleNotes(suite), orphans: [] },
    ...(catalogue === undefined ? [] : [newerClasses(suite, catalogue)]),
    ...(release === undefined ? [] : [{ changes: [], orphans: [], files: releaseFiles(suite, release, amend) }]),
  ];
  const orphans = plans.flatMap((plan) => plan.orphans);
  const stale = plans
    .flatMap(({ files }) => [...files])
    .filter(([file, text]) => !existsSync(file) || readTextFile(file).replaceAll('\r\n', '\n') !== text);
  const said = [...plans.flatMap((plan) => plan.changes), ...orphans];
  if (orphans.length > 0) {
    sayLines(stdout, [...said, 'nothing was written: retire or mend the orphaned tests first']);
    return EXIT.refuted;
  }
  // Every path is checked first, so that one bad path leaves all as they were.
  const writes = (check ? [] : stale).map(([file, text]) => ({ ...checkWritable(file), text }));
  for (const { write, text } of writes) write(text);
  const named = stale.map(([file]) => `${check ? 'stale' : 'wrote'} ${relative('.', file)}`);
  const unjudged = check ? unjudgedRules(suite) : [];
  if (unjudged.length > 0) said.push(`note: ${CLAUSES_FILE} does not judge ${unjudged.join(', ')}`);
  sayLines(stdout, [...said, ...(named.length > 0 ? named : ['all generated files are up to date'])]);
  return check && stale.length > 0 ? EXIT.refuted : EXIT.ok;
}
