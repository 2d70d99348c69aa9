import { expect, it } from 'vitest';
import { ChildTransport } from '../../interpreter/endpoint/transports/child.js';
import { Loopback } from '../../interpreter/endpoint/transports/loopback.js';
import { simulator } from '../suite/rig.js';
import { runTrials } from '../support/interpreter.js';
import { Machine } from './machine.js';

const TRIALS = [
  ['estop', [{ hang_up: 1000 }]],
  ['nothing', [{ call: 'mhs.devices.list' }]],
];

function started(machine, hangUps) {
  const hangUp = async () => ({ exited: hangUps.push('hang-up') > 0, status: 0 });
  const open = async () => ({
    transport: Object.assign(new Loopback(machine.endpoint()), { hangUp }),
    close: async () => undefined,
  });
  return { fresh: false, open };
}

it('an endpoint that serves hardware is not ended, even with --allow-actuation', async () => {
  const [machine, hangUps] = [new Machine(), []];
  const { verdicts } = await runTrials(TRIALS, started(machine, hangUps), { allowActuation: true });
  expect(verdicts).toEqual(['skip', 'pass']);
  expect(hangUps).toEqual([]);
  expect(machine.endpoints).toHaveLength(1);
});

it('a simulator is ended, and started again for the next test', async () => {
  const machine = simulator();
  const { verdicts, notices } = await runTrials(TRIALS, started(machine, []));
  expect(verdicts).toEqual(['pass', 'pass']);
  expect(machine.endpoints).toHaveLength(2);
  expect(notices).toEqual([]);
});

it.each([
  ['process.stdin.resume()', 20_000, { exited: true, status: 0 }],
  ['process.stdin.resume().on("end", () => process.exit(3))', 20_000, { exited: true, status: 3 }],
  ['setInterval(() => {}, 1000)', 50, { exited: false, status: null }],
])('a hang-up tells how the child %s ends', async (script, patienceMs, exit) => {
  const child = new ChildTransport(`'${process.execPath}' -e '${script}'`);
  expect(await child.hangUp(patienceMs)).toEqual(exit);
  await child.close();
});
