import { type Breadth, breadthOf, isInBreadth } from '../../reports/suite-version.js';
import { digest, without } from '../../schemas/digest.js';
import { readJsonFile, readTextFile } from '../../schemas/input-file.js';
import { compareText, type JsonObject, jsonEquals } from '../../schemas/json.js';
import { packageFile } from '../../schemas/package-file.js';
import type { SuiteTable, SuiteTest } from '../../schemas/result.js';
import type { Suite } from './plan.js';

export const LOCK_FILE = 'lock.json';

/** The meaning of each released test. `extended` is the N of `+extended.N` and of `+driver.N`. */
type Release = { version: string; extended: number; groups: string[]; tests: SuiteTest[] };

/** Earlier releases stay, newest first, so that their reports still validate. */
export type Lock = Release & { earlier: Release[] };

/** The package's own is spared the checks of a user's file, which take longer than reading it. */
export function readLock(file?: string): Lock {
  return file === undefined ? JSON.parse(readTextFile(packageFile('specs', LOCK_FILE))) : (readJsonFile(file) as Lock);
}

export function lockEntry(test: SuiteTest): SuiteTest {
  const { id, name, level, required, extended, about, spec_ref, requirements, meaning } = test;
  return { id, name, level, required, extended, ...(about && { about }), spec_ref, requirements, meaning };
}

/** `about` changes no verdict, so it makes a suite an edited one only by changing which tests run. */
export const meant = (test: SuiteTest): JsonObject => without(test, 'about');

function tableOf(release: Release, breadth: Breadth): SuiteTable {
  const version = breadth === 'standard' ? release.version : `${release.version}+${breadth}.${release.extended}`;
  return { version, tests: release.tests.filter((test) => isInBreadth(test, breadth)) };
}

/** The released suite that a report names, or else the latest; `validate` needs no more, and compiles nothing. */
export function releasedTable(suiteVersion: string, lock: Lock = readLock()): SuiteTable {
  const breadth = breadthOf(suiteVersion);
  const named = [lock, ...lock.earlier]
    .filter(({ tests }) => breadth !== 'driver' || tests.some((test) => test.about))
    .find((release) => tableOf(release, breadth).version === suiteVersion);
  return tableOf(named ?? lock, breadth);
}

/** `missing` are released tests that have no spec here; `differences` is empty for the released specs. */
type Standing = { table: SuiteTable; missing: SuiteTest[]; differences: string[] };

/** Sets a suite against the installed package's lock, so that an edited one cannot pass for the standard one. */
export function standingOf(suite: Suite, breadth: Breadth, lock: Lock = readLock()): Standing {
  const released = tableOf(lock, breadth);
  const locked = new Map(released.tests.map((test) => [test.id, meant(test)]));
  const tests = suite.tests
    .filter((test) => isInBreadth(test, breadth))
    .map(lockEntry)
    .sort((a, b) => compareText(a.id, b.id));
  const here = new Map(tests.map((test) => [test.id, test]));
  const missing = released.tests.filter(({ id }) => !here.has(id));
  const kinds = {
    added: tests.filter(({ id }) => !locked.has(id)),
    changed: tests.filter((test) => locked.has(test.id) && !jsonEquals(meant(test), locked.get(test.id))),
    missing,
  };
  const differences = Object.entries(kinds)
    .filter(([, some]) => some.length > 0)
    .map(([kind, some]) => `${kind} ${some.map(({ id }) => id).join(', ')}`);
  if (!jsonEquals(suite.groups, lock.groups)) differences.push('changed the groups of suite.yaml');
  const local = `${breadth === 'standard' ? '+' : '.'}local.${digest([suite.groups, tests.map(meant)]).slice(7, 15)}`;
  const version = released.version + (differences.length > 0 ? local : '');
  return { table: { version, tests: [...tests, ...missing] }, missing, differences };
}
