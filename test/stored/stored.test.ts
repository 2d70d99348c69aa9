import { expect, it } from 'vitest';
import { validateReport } from '../../interpreter/index.js';
import { callCommand } from '../support/call-command.js';
import { readJson } from '../support/command.js';

const stored = (name) => `test/stored/0.1.0/${name}`;

it.each(['conveyor-cl4.json', 'extended-report.json'])('the report %s of 0.1.0 is valid', (name) => {
  expect(validateReport(readJson(stored(name))).faults).toEqual([]);
});

it('a report of 0.1.0 verifies', async () => {
  expect((await callCommand(['verify', stored('conveyor-cl4.json'), '--reference', 'conveyor'])).code).toBe(0);
});

it('a bundle of 0.1.0 is served', async () => {
  const args = ['--reference', 'replay', '--bundle', stored('conveyor.bundle.json'), '--level', 'CL2', '--strict'];
  expect((await callCommand(args)).code).toBe(0);
});

it('specs in the words of 0.1.0 pass, on the procedures of today', async () => {
  const { stdout } = await callCommand([stored('specs'), '--reference', 'conveyor', '--json']);
  expect(JSON.parse(stdout).tests.map(({ status }) => status)).toEqual(['pass', 'pass', 'pass']);
});
