import { digest } from '../../schemas/digest.js';
import { readJsonFile } from '../../schemas/input-file.js';
import { compareText, jsonEquals } from '../../schemas/json.js';
import { packageFile } from '../../schemas/package-file.js';
import type { SuiteTable, SuiteTest } from '../../schemas/result.js';
import type { Suite } from './plan.js';

export const LOCK_FILE = 'lock.json';

/** The meaning of each released test. `extended` is the N of `+extended.N`. */
export type Lock = { version: string; extended: number; groups: string[]; tests: SuiteTest[] };

export function readLock(file: string = packageFile('specs', LOCK_FILE)): Lock {
  return readJsonFile(file) as Lock;
}

export function lockEntry({
  id,
  name,
  level,
  required,
  extended,
  spec_ref,
  requirements,
  meaning,
}: SuiteTest): SuiteTest {
  return { id, name, level, required, extended, spec_ref, requirements, meaning };
}

/** The released suite, as `validate` knows it without compiling anything. */
export function releasedTable(extended: boolean, lock: Lock = readLock()): SuiteTable {
  const version = extended ? `${lock.version}+extended.${lock.extended}` : lock.version;
  return { version, tests: lock.tests.filter((test) => extended || !test.extended) };
}

export type Standing = {
  table: SuiteTable;
  /** Released tests that have no spec here. */
  missing: SuiteTest[];
  /** How these specs differ from the released ones; empty when they do not. */
  differences: string[];
};

/** Sets a suite against the installed package's lock, so that an edited one cannot pass for the standard one. */
export function standingOf(suite: Suite, extended: boolean, lock: Lock = readLock()): Standing {
  const released = releasedTable(extended, lock);
  const locked = new Map(released.tests.map((test) => [test.id, test]));
  const tests = suite.tests
    .filter((test) => extended || !test.extended)
    .map(lockEntry)
    .sort((a, b) => compareText(a.id, b.id));
  const here = new Map(tests.map((test) => [test.id, test]));
  const missing = released.tests.filter(({ id }) => !here.has(id));
  const kinds = {
    added: tests.filter(({ id }) => !locked.has(id)),
    changed: tests.filter((test) => locked.has(test.id) && !jsonEquals(test, locked.get(test.id))),
    missing,
  };
  const differences = Object.entries(kinds)
    .filter(([, some]) => some.length > 0)
    .map(([kind, some]) => `${kind} ${some.map(({ id }) => id).join(', ')}`);
  if (!jsonEquals(suite.groups, lock.groups)) differences.push('changed the groups of suite.yaml');
  const local = `${extended ? '.' : '+'}local.${digest([suite.groups, tests]).slice(7, 15)}`;
  const version = released.version + (differences.length > 0 ? local : '');
  return { table: { version, tests: [...tests, ...missing] }, missing, differences };
}
