import { expect, it } from 'vitest';
import { compileSuite } from '../../interpreter/compile/compile-suite.js';
import { readLock, standingOf } from '../../interpreter/compile/lock.js';
import { runSuiteInProcess, validateReport } from '../../interpreter/index.js';
import { referenceSubject } from '../../reference/subjects.js';

const codes = (report) => validateReport(report).faults.map(({ code }) => code);

it('every packaged test says whose work it judges', () => {
  expect(readLock().tests.filter(({ about }) => !about)).toEqual([]);
});

it('driverTests adds the tests about the driver, in a report that says so', async () => {
  const report = await runSuiteInProcess(() => referenceSubject('arm', {}), { level: 'CL4', driverTests: true });
  const { tests, extended } = readLock();
  const wanted = tests.filter((test) => !test.extended || test.about === 'driver').map(({ id }) => id);
  expect(report.tests.map(({ id }) => id).sort()).toEqual(wanted.sort());
  expect(report.suite_version).toBe(`1.4.1+driver.${extended}`);
  expect(codes(report)).toEqual([]);
  expect(codes({ ...report, suite_version: `1.4.1+extended.${extended}` })).toContain('missing-optional-test');
  expect(codes({ ...report, suite_version: '1.4.1' })).toContain('unknown-test');
  expect(codes({ ...report, suite_version: '1.4.1+driver.1' })).toContain('suite-mismatch');
});

it('about makes a suite an edited one only where it changes which tests run', async () => {
  const suite = await compileSuite();
  const silent = { ...suite, tests: suite.tests.map((test) => ({ ...test, about: undefined })) };
  expect(standingOf(silent, 'extended').differences).toEqual([]);
  expect(standingOf(silent, 'driver').table.version).toMatch(/\+driver\.\d+\.local\./);
});
