import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { connect } from '../../interpreter/index.js';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { packageFile } from '../../schemas/package-file.js';
import { plainClient, runTrials } from '../support/interpreter.js';
import { Machine } from './machine.js';

const LIST = ['nothing', [{ call: 'mhs.devices.list' }]];
const latchOutlasts = (how) => [
  'estop',
  [
    { restart: 'anew' },
    { estop: '$probe' },
    { restart: how },
    { call: 'mhs.safety.status', to: '$probe', as: 'status', assert: { latched: '$status.estop.engaged' } },
    { reset: '$probe', as: 'reset', assert: { released: "$reset.status = 'completed'" } },
  ],
];

/** A conveyor that writes a file as it closes; `starts` has what each start was given, and found there. */
function keeping() {
  const starts = [];
  function factory(given) {
    const stateDir = given?.stateDir;
    starts.push({ stateDir, closedBefore: stateDir && readdirSync(stateDir).includes('closed') });
    const endpoint = referenceSubject('conveyor', { stateDir });
    const close = () => endpoint.close().then(() => stateDir && writeFileSync(join(stateDir, 'closed'), ''));
    return { ...endpoint, close };
  }
  return { starts, source: inProcess(Object.assign(factory, { takesStateDir: true })) };
}

it.each([
  ['cleanly', true],
  ['killed', false],
])('a factory is lent a folder only for the test that restarts it %s', async (how, closedBefore) => {
  const { starts, source } = keeping();
  const { verdicts, notices } = await runTrials([latchOutlasts(how), LIST], source);
  expect([verdicts, notices]).toEqual([['pass', 'pass'], []]);
  const { stateDir } = starts[1];
  expect(starts).toEqual([{}, { stateDir, closedBefore: false }, { stateDir, closedBefore }, {}]);
  expect(existsSync(stateDir)).toBe(false);
});

it('a command is killed, and started again on the folder that it names', async () => {
  const command = `'${process.execPath}' '${packageFile('dist', 'mhs-run.js')}' serve conveyor --stdio --state-dir={state_dir}`;
  const { verdicts, notices } = await runTrials([latchOutlasts('killed')], connect({ command }));
  expect([verdicts, notices]).toEqual([['pass'], []]);
});

it('an endpoint that the run did not start is not restarted', async () => {
  const { verdicts } = await runTrials([latchOutlasts('cleanly'), LIST], plainClient(referenceSubject('conveyor')));
  expect(verdicts).toEqual(['skip', 'pass']);
});

it('an endpoint that does not come back fails the test, and the run goes on', async () => {
  let starts = 0;
  const source = inProcess(() =>
    ++starts === 2 ? Promise.reject(new Error('no port')) : referenceSubject('conveyor'),
  );
  const { verdicts, outcomes } = await runTrials([['actuation', [{ restart: 'cleanly' }]], LIST], source);
  expect(verdicts).toEqual(['fail', 'pass']);
  expect(outcomes[0].entry.detail).toContain('it did not start again');
});

it.each(['anew', 'cleanly', 'killed'])('hardware is not restarted %s, even with --allow-actuation', async (how) => {
  const machine = new Machine();
  const source = inProcess(Object.assign(() => machine.endpoint(), { takesStateDir: true }));
  const { verdicts } = await runTrials([['estop', [{ restart: how }]]], source, { allowActuation: true });
  expect([verdicts, machine.endpoints.length]).toEqual([['skip'], 1]);
});

it('hardware is not run on a folder that is thrown away', async () => {
  const source = { ...inProcess(() => new Machine().endpoint()), state: 'needs' };
  await expect(runTrials([LIST], source)).rejects.toThrow('name a lasting one');
});

it.each(['stop_delay', 'stop_raise', 'stop_unsafe', 'reset_delay', 'deaf_delay'])(
  'hardware never gets the fault %s, whatever its harness would do',
  async (fault) => {
    const real = inProcess(() => new Machine().endpoint());
    const link = await real.open(true);
    const device_id = new Machine().endpoint().devices[0].manifest.device_id;
    expect(() => link.harness.inject({ fault, device_id, ms: 1 })).toThrow('from stopping');
    const injected = [];
    link.harness.inject = (held) => injected.push(held) && (() => true);
    const steps = [{ inject: { fault, to: '$primary' }, steps: [{ call: 'mhs.devices.list' }] }];
    const { verdicts } = await runTrials(
      [['estop', steps]],
      { ...real, open: async () => link },
      { allowActuation: true },
    );
    expect([verdicts, injected]).toEqual([['skip'], []]);
  },
);
