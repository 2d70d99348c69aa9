import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { UsageError } from '../../schemas/input-file.js';
import { compareText } from '../../schemas/json.js';
import type { Shard } from '../options/fleet.js';
import { type FleetSubject, readFleetFile } from './fleet-file.js';

const FLEET_FILE = /\.(ya?ml|json)$/i;

/** A name becomes that of a file, on any system. */
const NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}_][\p{L}\p{N}_.+@ -]{0,199}$/iu;

export function isSubjectName(name: string): boolean {
  return NAME.test(name);
}

/** Each is named for its folder, and for the one above where two are called alike. */
function packagesIn(folders: readonly string[]): FleetSubject[] {
  const distinct = [...new Map(folders.map((folder) => [realpathSync(folder), folder])).values()];
  const bearers = new Map<string, number>();
  const own = (folder: string): string => basename(resolve(folder));
  for (const name of distinct.map((folder) => own(folder).toLowerCase()))
    bearers.set(name, (bearers.get(name) ?? 0) + 1);
  return distinct.map((folder) => ({
    name:
      bearers.get(own(folder).toLowerCase()) === 1 ? own(folder) : `${own(dirname(resolve(folder)))}.${own(folder)}`,
    flags: { package: folder },
    cwd: process.cwd(),
  }));
}

function refuseBadNames(subjects: readonly FleetSubject[]): void {
  const seen = new Set<string>();
  for (const { name } of subjects) {
    if (!isSubjectName(name)) {
      throw new UsageError(
        `"${name}" cannot name a subject, as it names its files: use letters, digits and _.+@-, and no path`,
      );
    }
    const folded = name.normalize().toLowerCase();
    if (seen.has(folded)) throw new UsageError(`two subjects are named ${name}; their reports would be one file`);
    seen.add(folded);
  }
}

/** In the order of their names. A glob may also match a README, which is set aside. */
export function fleetSubjects(paths: readonly string[]): { subjects: FleetSubject[]; ignored: string[] } {
  const absent = paths.find((path) => !existsSync(path));
  if (absent !== undefined) throw new UsageError(`there is no file or folder ${absent}`);
  const folders = paths.filter((path) => statSync(path).isDirectory());
  const files = paths.filter((path) => !statSync(path).isDirectory());
  const subjects = [...packagesIn(folders), ...files.filter((file) => FLEET_FILE.test(file)).flatMap(readFleetFile)];
  if (subjects.length === 0) throw new UsageError('name package folders or a fleet file (.yaml), or give --merge');
  refuseBadNames(subjects);
  return {
    subjects: subjects.sort((a, b) => compareText(a.name, b.name)),
    ignored: files.filter((file) => !FLEET_FILE.test(file)),
  };
}

/** By turns in the order of names, so every machine splits a fleet alike. */
export function inShard<T>(sorted: readonly T[], { index, of }: Shard): T[] {
  return sorted.filter((_, position) => position % of === index - 1);
}
