import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Fixtures } from '../../schemas/fixtures.js';
import { UsageError } from '../../schemas/input-file.js';
import { packageFile } from '../../schemas/package-file.js';
import { readFixtures, readSiteLimits } from '../../schemas/user-files.js';

/** `python` is the interpreter: the active virtual environment's unless given, else `python3`. */
export type PythonSubject = { python?: string } & ({ factory: string } | { package: string; siteLimits?: string });

const PACKAGE_MARKS = ['driver.py', 'mhs-adapter.json'];

function usualPython(): string {
  const environment = process.env.VIRTUAL_ENV;
  if (!environment) return 'python3';
  return join(environment, ...(process.platform === 'win32' ? ['Scripts', 'python.exe'] : ['bin', 'python']));
}

export function isPackage(folder: string): boolean {
  return PACKAGE_MARKS.some((name) => existsSync(join(folder, name)));
}

function subjectWords(subject: PythonSubject): string[] {
  if ('factory' in subject) {
    if (/^.+:[\p{L}\p{N}_.]+$/u.test(subject.factory)) return [`--factory=${subject.factory}`];
    throw new UsageError(`a Python factory is MODULE:ATTR or FILE.py:ATTR, as in ${subject.factory}:build_server`);
  }
  const { package: folder, siteLimits } = subject;
  if (!isPackage(folder)) {
    const why = existsSync(folder) ? `it holds no ${PACKAGE_MARKS.join(' or ')}` : 'there is no such folder';
    throw new UsageError(`${folder} is no driver package: ${why}`);
  }
  const words = [`--package=${resolve(folder)}`];
  if (siteLimits === undefined) return words;
  readSiteLimits(siteLimits);
  return [...words, `--site-limits=${resolve(siteLimits)}`];
}

/** The command that serves this subject behind the harness protocol. */
export function hostCommand(subject: PythonSubject): string[] {
  return [subject.python ?? usualPython(), packageFile('python', 'host.py'), ...subjectWords(subject)];
}

export function packageFixtures(folder: string): Fixtures | undefined {
  const file = join(folder, 'fixtures', 'conformance.json');
  return existsSync(file) ? readFixtures(file) : undefined;
}
