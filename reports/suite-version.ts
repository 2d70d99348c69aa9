import type { SuiteTable, SuiteTest } from '../schemas/result.js';
import { isAtOrBelow } from './levels.js';

/** What follows the `+` of `1.4.1+extended.1.local.0a1b2c3d`; empty for a plain version. */
export function buildSuffix(version: string): string {
  return version.split('+')[1] ?? '';
}

/** Which extended tests join the standard ones: none, those about the driver, or all. */
export type Breadth = 'standard' | 'driver' | 'extended';

export type BreadthOptions = { extended?: boolean; driverTests?: boolean };

export function breadthAsked({ extended, driverTests }: BreadthOptions): Breadth {
  return extended ? 'extended' : driverTests ? 'driver' : 'standard';
}

export function breadthOf(version: string): Breadth {
  const [word] = buildSuffix(version).split('.');
  return word === 'extended' || word === 'driver' ? word : 'standard';
}

export function isInBreadth(test: SuiteTest, breadth: Breadth): boolean {
  return !test.extended || breadth === 'extended' || (breadth === 'driver' && test.about === 'driver');
}

/** True when the tests differed from the released ones. */
export function isLocalSuite(version: string): boolean {
  return buildSuffix(version).split('.').includes('local');
}

/** The tests that a report of this suite version may hold. */
export function testsOfVersion(table: SuiteTable, version: string): SuiteTest[] {
  return table.tests.filter((test) => isInBreadth(test, breadthOf(version)));
}

/** The tests that a report of this suite version and claim must hold. */
export function testsOfClaim(table: SuiteTable, version: string, claim: string): SuiteTest[] {
  return testsOfVersion(table, version).filter((test) => isAtOrBelow(test.level, claim));
}
