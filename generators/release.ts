import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { SUITE_FILE } from '../interpreter/compile/find-files.js';
import { LOCK_FILE, type Lock, lockEntry, readLock } from '../interpreter/compile/lock.js';
import type { Suite } from '../interpreter/compile/plan.js';
import { readTextFile, UsageError } from '../schemas/input-file.js';
import { compareText, jsonEquals } from '../schemas/json.js';
import { lineJson } from './line-json.js';

function withVersion(yaml: string, version: string): string {
  const document = parseDocument(yaml);
  document.set('version', version);
  return document.toString({ flowCollectionPadding: false });
}

/** The lock of a new release, and suite.yaml with its version. Extended tests that differ get the next number. */
export function releaseFiles(suite: Suite, version: string): Map<string, string> {
  if (!/^\d+\.\d+\.\d+$/.test(version))
    throw new UsageError(`--release takes a version such as 1.5.0, not "${version}"`);
  const [lockFile, suiteFile] = [join(suite.root, LOCK_FILE), join(suite.root, SUITE_FILE)];
  const { groups } = suite;
  const tests = suite.tests.map(lockEntry).sort((a, b) => compareText(a.id, b.id));
  let lock: Lock = { version, extended: 1, groups, tests, earlier: [] };
  if (existsSync(lockFile)) {
    const { earlier, ...last } = readLock(lockFile);
    const differs = (extended: boolean): boolean =>
      !jsonEquals(
        tests.filter((test) => test.extended === extended),
        last.tests.filter((test) => test.extended === extended),
      );
    const order = version.localeCompare(last.version, 'en', { numeric: true });
    if (order < 0 || (order === 0 && (differs(false) || !jsonEquals(groups, last.groups)))) {
      throw new UsageError(
        `suite ${last.version} is released, and other tests need a later version; mhs-run diff says which`,
      );
    }
    const isNew = order > 0 || differs(true);
    lock = { ...lock, extended: last.extended + Number(differs(true)), earlier: isNew ? [last, ...earlier] : earlier };
  }
  return new Map([
    [lockFile, lineJson(lock)],
    [suiteFile, withVersion(readTextFile(suiteFile), version)],
  ]);
}
