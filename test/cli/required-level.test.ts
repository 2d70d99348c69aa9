import { expect, it } from 'vitest';
import { requiredLevel } from '../../cli/required-level.js';

const capped = (...statuses) => ({
  level_claimed: 'CL3',
  level_achieved: 'CL2',
  tests: statuses.map((status) => ({ level: 'CL3', required: true, status })),
});

it.each([
  ['CL2', 'a package without any limit', { package: 'p' }, capped('pass', 'skip'), false],
  ['CL3', 'one with a limit', { package: 'p' }, capped('skip'), true],
  ['CL3', 'one that skips another test too', { package: 'p' }, capped('skip', 'skip'), false],
  ['CL3', 'one that fails', { package: 'p' }, capped('fail'), false],
  ['CL3', 'one of which CL3 is asked', { package: 'p', level: 'CL3' }, capped('skip'), false],
  ['CL3', 'any other subject', {}, capped('skip'), false],
])('%s is required of %s', (level, _, flags, report, limited) => {
  expect(requiredLevel(flags, report, { bindings: [{ limited }] }).level).toBe(level);
});
