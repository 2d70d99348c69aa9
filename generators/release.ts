import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { SUITE_FILE } from '../interpreter/compile/find-files.js';
import { LOCK_FILE, type Lock, lockEntry, meant, readLock } from '../interpreter/compile/lock.js';
import type { Suite } from '../interpreter/compile/plan.js';
import { readTextFile, UsageError } from '../schemas/input-file.js';
import { compareText, type Json, jsonEquals } from '../schemas/json.js';
import { lineJson } from './line-json.js';

function withVersion(yaml: string, version: string): string {
  const document = parseDocument(yaml);
  document.set('version', version);
  return document.toString({ flowCollectionPadding: false });
}

type Tests = Lock['tests'];

const those = (tests: Tests, extended: boolean): Tests => tests.filter((test) => test.extended === extended);

/** All that a report's validity rests on. */
const table = (tests: Tests): Json => those(tests, false).map(({ id, level, required }) => [id, level, required]);

function nextLock({ earlier, ...last }: Lock, next: Lock, amend: boolean): Lock {
  const order = next.version.localeCompare(last.version, 'en', { numeric: true });
  // Of an extended test `about` counts too, as it decides what a report of `+driver.N` must hold.
  const held = ({ tests }: Pick<Lock, 'tests'>, extended: boolean): Json =>
    extended ? those(tests, true) : those(tests, false).map(meant);
  const differs = (extended: boolean): boolean => !jsonEquals(held(next, extended), held(last, extended));
  if (amend) {
    if (order === 0 && jsonEquals(table(next.tests), table(last.tests)))
      return { ...next, extended: last.extended, earlier };
    throw new UsageError(
      `--amend keeps suite ${last.version}: its version, and each standard test's id, level and weight`,
    );
  }
  if (order < 0 || (order === 0 && (differs(false) || !jsonEquals(next.groups, last.groups)))) {
    throw new UsageError(
      `suite ${last.version} is released, and other tests need a later version; mhs-run diff says which`,
    );
  }
  const isNew = order > 0 || differs(true);
  return { ...next, extended: last.extended + Number(differs(true)), earlier: isNew ? [last, ...earlier] : earlier };
}

/** The lock of a release, and suite.yaml with its version. Extended tests that differ get the next number. */
export function releaseFiles(suite: Suite, version: string, amend = false): Map<string, string> {
  if (!/^\d+\.\d+\.\d+$/.test(version))
    throw new UsageError(`--release takes a version such as 1.5.0, not "${version}"`);
  const [lockFile, suiteFile] = [join(suite.root, LOCK_FILE), join(suite.root, SUITE_FILE)];
  const tests = suite.tests.map(lockEntry).sort((a, b) => compareText(a.id, b.id));
  const first: Lock = { version, extended: 1, groups: suite.groups, tests, earlier: [] };
  const last = existsSync(lockFile) ? readLock(lockFile) : undefined;
  if (last !== undefined && ![last?.tests, last?.earlier].every(Array.isArray))
    throw new UsageError(`${lockFile} is no lock of mhs-run, and --release would write over it; move it away`);
  return new Map([
    [lockFile, lineJson(last ? nextLock(last, first, amend) : first)],
    [suiteFile, withVersion(readTextFile(suiteFile), version)],
  ]);
}
