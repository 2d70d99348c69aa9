import { describe, expect, it } from 'vitest';
import { BIN, mhsRun, nodeCommand, served } from '../support/command.js';

const SUBJECTS = [
  'conveyor',
  'conveyor --test-profile',
  'lab',
  'arm --noise',
  'bench --test-profile',
  'replay --bundle reports/conveyor.bundle.json',
];

const TRANSPORTS = {
  'in-process': (subject) => ['--reference', ...subject],
  stdio: (subject) => ['--command', nodeCommand(BIN, 'serve', ...subject, '--stdio')],
  HTTP: async (subject) => ['--endpoint', await served(...subject)],
};

describe.each(SUBJECTS)('%s', (subject) => {
  it('fails no extended test on any transport, and its standard verdicts stay as they are', async () => {
    const report = async (reach, ...flags) =>
      JSON.parse((await mhsRun([...(await reach(subject.split(' '))), '--level', 'CL4', '--json', ...flags])).stdout);
    const standing = ({ level_achieved, tests }) => [
      level_achieved,
      tests.slice(0, 48).map(({ id, status }) => [id, status]),
    ];
    const runs = Object.entries(TRANSPORTS).map(async ([transport, reach]) => {
      const [plain, extended] = [await report(reach), await report(reach, '--extended')];
      const troubled = extended.tests.filter(({ status }) => status === 'fail' || status === 'warn');
      expect(troubled, transport).toEqual([]);
      expect(extended.tests.slice(48).filter(({ status }) => status === 'pass').length).toBeGreaterThan(40);
      expect(standing(extended), transport).toEqual(standing(plain));
    });
    await Promise.all(runs);
  });
});
