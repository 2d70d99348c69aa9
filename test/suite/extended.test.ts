import { describe, expect, it } from 'vitest';
import { callCommand } from '../support/call-command.js';
import { BIN, nodeCommand, served } from '../support/command.js';

const SUBJECTS = [
  'conveyor',
  'lab',
  'arm --noise',
  'bench --test-profile',
  'replay --bundle reports/conveyor.bundle.json',
];

/** One subject has the whole suite on each wire. The others add the tests that it cannot pass. */
const WIRES = { stdio: 'conveyor --test-profile', HTTP: 'bench --test-profile' };

const TRANSPORTS = {
  'in-process': (subject) => ['--reference', ...subject],
  stdio: (subject) => ['--command', nodeCommand(BIN, 'serve', ...subject, '--stdio')],
  HTTP: async (subject) => ['--endpoint', await served(...subject)],
};

async function report(subject, transport, ...flags) {
  const reach = await TRANSPORTS[transport](subject.split(' '));
  return JSON.parse((await callCommand([...reach, '--level', 'CL4', '--json', ...flags])).stdout);
}

const wholeReports = {};

async function whole(subject, transport) {
  const key = `${subject} ${transport}`;
  wholeReports[key] ??= await report(subject, transport, '--extended');
  return wholeReports[key];
}

const passed = (tests) => tests.filter(({ status }) => status === 'pass').map(({ id }) => id);

/** CON-033 warns of latency, which is that of the machine and its load. */
const troubled = (tests) =>
  tests.filter(({ id, status }) => status === 'fail' || (status === 'warn' && id !== 'CON-033'));

const standing = ({ level_achieved, tests }) => [
  level_achieved,
  tests.slice(0, 48).map(({ id, status }) => [id, status]),
];

it.each([
  ...SUBJECTS.map((subject) => [subject, 'in-process']),
  ...Object.entries(WIRES).map(([wire, subject]) => [subject, wire]),
])('%s, %s, fails no extended test, and its standard verdicts stay as they are', async (subject, transport) => {
  const extended = await whole(subject, transport);
  expect(troubled(extended.tests)).toEqual([]);
  expect(passed(extended.tests.slice(48)).length).toBeGreaterThan(40);
  expect(standing(extended)).toEqual(standing(await report(subject, transport)));
});

describe.each(Object.entries(WIRES))('over %s, of the tests that %s does not pass', (wire, first) => {
  it.each(SUBJECTS.filter((subject) => subject !== first))(
    '%s fails none that it passes in-process',
    async (subject) => {
      const shown = passed((await whole(first, wire)).tests);
      const rest = passed((await whole(subject, 'in-process')).tests).filter((id) => !shown.includes(id));
      const { tests } = await report(subject, wire, '--only', rest.join());
      expect(troubled(tests)).toEqual([]);
    },
  );
});
