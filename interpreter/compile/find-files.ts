import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { UsageError } from '../../schemas/input-file.js';
import { packageFile } from '../../schemas/package-file.js';

export const SUITE_FILE = 'suite.yaml';
export const TRACEABILITY_FILE = 'traceability.json';

const LENT = ['procedures', join('extended', 'procedures'), SUITE_FILE];

export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** A path chooses tests; the folders around it supply the suite, the procedures and the traceability. */
export function findFiles(given: readonly string[]) {
  const packaged = realpathSync(packageFile('specs'));
  const paths = given.length > 0 ? given.map(resolveSpecPath) : [packaged];
  const homes = paths.map((path) => folderWith(SUITE_FILE, path) ?? folderWith(TRACEABILITY_FILE, path) ?? path);
  const own = [...new Set([...new Set(homes)].flatMap((home) => filesUnder(home)))];
  const suites = own.filter((file) => basename(file) === SUITE_FILE);
  if (suites.length > 1) throw new UsageError(`these paths hold more than one suite: ${suites.join(' and ')}`);
  const root = suites[0] ? dirname(suites[0]) : packaged;
  const whole = suites.some((suite) => paths.some((path) => isWithin(suite, path)));
  return {
    /** The folder that holds suite.yaml. */
    root,
    /** The packaged suite lends its groups and procedures to paths that have no suite of their own. */
    borrowed: suites.length === 0,
    whole,
    /** Every YAML file and traceability.json of the folders in play. */
    files: suites.length > 0 ? own : [...own, ...LENT.flatMap((path) => filesUnder(join(packaged, path)))],
    isChosen: (file: string) => paths.some((path) => isWithin(file, path)),
    namesExtended: !whole && paths.some((path) => isWithin(path, join(root, 'extended'))),
  };
}

function resolveSpecPath(path: string): string {
  if (!existsSync(path))
    throw new UsageError(`there is no file or folder ${path}; with no path, the packaged specs are used`);
  if (statSync(path).isFile() && !isYaml(path)) throw new UsageError(`${path} is no spec: a spec's name ends in .yaml`);
  return realpathSync(path);
}

function isYaml(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}

/** The nearest folder, from `path` upward, that holds a file of this name. */
export function folderWith(name: string, path: string): string | undefined {
  if (existsSync(join(path, name))) return path;
  return dirname(path) === path ? undefined : folderWith(name, dirname(path));
}

function filesUnder(path: string, followed = new Set<string>()): string[] {
  if (statSync(path).isFile()) return [path];
  if (followed.has(realpathSync(path))) return [];
  followed.add(realpathSync(path));
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => {
      const child = join(path, entry.name);
      const target = entry.isSymbolicLink() ? statSync(child, { throwIfNoEntry: false }) : entry;
      if (target?.isDirectory()) return filesUnder(child, followed);
      return isYaml(entry.name) || entry.name === TRACEABILITY_FILE ? [child] : [];
    })
    .sort();
}
