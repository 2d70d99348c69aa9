import { levelAwarded, runSuiteInProcess } from 'mhs-run';
import { expect, test } from 'vitest';
import createBath from './bath.mjs';

test('the bath achieves CL3', async () => {
  const report = await runSuiteInProcess(createBath, { level: 'CL3' });
  expect(report.tests.filter(({ status }) => status === 'fail')).toEqual([]);
  expect(levelAwarded(report)).toBe('CL3');
});
