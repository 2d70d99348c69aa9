import type { SuiteTable, SuiteTest } from '../schemas/result.js';
import { isAtOrBelow } from './levels.js';

/** What follows the `+` of `1.4.1+extended.1.local.0a1b2c3d`; empty for a plain version. */
export function buildSuffix(version: string): string {
  return version.split('+')[1] ?? '';
}

export function isExtendedSuite(version: string): boolean {
  return buildSuffix(version).startsWith('extended.');
}

/** True when the tests differed from the released ones. */
export function isLocalSuite(version: string): boolean {
  return buildSuffix(version).split('.').includes('local');
}

/** The tests that a report of this suite version may hold. */
export function testsOfVersion(table: SuiteTable, version: string): SuiteTest[] {
  return table.tests.filter((test) => !test.extended || isExtendedSuite(version));
}

/** The tests that a report of this suite version and claim must hold. */
export function testsOfClaim(table: SuiteTable, version: string, claim: string): SuiteTest[] {
  return testsOfVersion(table, version).filter((test) => isAtOrBelow(test.level, claim));
}
