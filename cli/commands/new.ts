import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { quote } from 'shlex';
import { stringify } from 'yaml';
import { areaOf } from '../../catalogue/coverage.js';
import { allRules, type Requirement, requirementOf, spelledAsId } from '../../catalogue/requirements.js';
import { editorSchema } from '../../generators/editor-schema.js';
import { lineJson } from '../../generators/line-json.js';
import { renderTemplate } from '../../generators/template.js';
import { TEST_ID } from '../../interpreter/compile/file-forms.js';
import { folderWith, SUITE_FILE, TRACEABILITY_FILE } from '../../interpreter/compile/find-files.js';
import { readLock } from '../../interpreter/compile/lock.js';
import { requirementsBeside } from '../../interpreter/compile/traceability.js';
import { checkWritable } from '../../reports/save-report.js';
import { readJsonFile, UsageError } from '../../schemas/input-file.js';
import { asObject, compareText, isObject } from '../../schemas/json.js';
import { packageFile } from '../../schemas/package-file.js';
import { suggest } from '../../schemas/suggest.js';
import { EXIT } from '../exit-codes.js';
import { sayLines, stdout } from '../terminal.js';

function citedBy(id: string, specRef: readonly string[] | undefined, home: string): Requirement[] {
  return (specRef ?? [id]).map((given) => {
    const requirement = requirementOf(spelledAsId(given), requirementsBeside(home));
    if (requirement) return requirement;
    const hint = specRef
      ? suggest(
          given,
          allRules().map((rule) => rule.id),
        )
      : 'name those that the test checks with --spec-ref';
    throw new UsageError(`the standard has no requirement ${given}${hint ? `; ${hint}` : ''}`);
  });
}

/** A test's id has no letter (CON-014), so the test of PROTO-025a takes the first free one of TPROTO-101 and on. */
function groupedId(rule: string, isTaken: (id: string) => boolean): string {
  for (let number = 101; ; number += 1) {
    const id = `T${areaOf(rule)}-${number}`;
    if (!isTaken(id)) return id;
  }
}

export async function scaffold(
  given: string,
  folder: string | undefined = 'specs',
  { specRef }: { specRef?: string[] },
): Promise<number> {
  const named = spelledAsId(given);
  if (!TEST_ID.test(named.replace(/[a-z](\.\d+)?$/, '')))
    throw new UsageError(`a test's id is of the form CAP-041 or TCAP-101, and "${given}" is not`);
  const home = folderWith(TRACEABILITY_FILE, resolve(folder)) ?? resolve(folder);
  const cited = citedBy(named, specRef, home);
  const traceabilityFile = join(home, TRACEABILITY_FILE);
  const traceability = asObject(existsSync(traceabilityFile) ? readJsonFile(traceabilityFile) : { tests: {} });
  if (!isObject(traceability.tests)) throw new UsageError(`${traceabilityFile} has no "tests"`);
  // A folder without a suite of its own will run beside the packaged one.
  const released = folderWith(SUITE_FILE, home) ? [] : readLock().tests.map((test) => test.id);
  const taken = new Set([...Object.keys(traceability.tests), ...released]);
  const id = TEST_ID.test(named) ? named : groupedId(named, (other) => taken.has(other));
  const file = join(folder, areaOf(cited[0]?.id ?? id).toLowerCase(), `${id}.yaml`);
  if (existsSync(file) || taken.has(id)) {
    throw new UsageError(
      `there is already a test ${id}; give a further one an id of the form T<AREA>-NNN, and --spec-ref ${id}`,
    );
  }
  const ids = cited.map((requirement) => requirement.id);
  const own = editorSchema(folderWith(SUITE_FILE, home) ?? home, 'spec');
  const schema = relative(dirname(file), existsSync(own) ? own : editorSchema(packageFile('specs'), 'spec')).replaceAll(
    sep,
    '/',
  );
  const name = stringify(
    cited[0]?.gist.replace(/^[A-Z](?![A-Z])/, (initial) => initial.toLowerCase()),
    { lineWidth: 0 },
  ).trim();
  const tests = Object.entries({ ...traceability.tests, [id]: ids }).sort(([a], [b]) => compareText(a, b));
  const entries = checkWritable(traceabilityFile);
  checkWritable(file);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, renderTemplate('spec.yaml', { schema, id, name, specRef: ids.join(', ') }), { flag: 'wx' });
  entries.write(lineJson({ ...traceability, tests: Object.fromEntries(tests) }));
  sayLines(stdout, [
    `wrote ${file}, and its entry in ${relative('.', traceabilityFile)}`,
    `read ${cited.map((requirement) => `${requirement.id} in ${requirement.doc}`).join(', ')} of the standard, edit the spec, then:`,
    `  mhs-run ${quote(file)} --reference conveyor`,
    `  mhs-run prove ${quote(file)}`,
  ]);
  return EXIT.ok;
}
