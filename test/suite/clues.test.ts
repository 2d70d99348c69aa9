import { expect, it, vi } from 'vitest';
import { connect } from '../../interpreter/index.js';
import { inProcess } from '../../interpreter/run/source.js';
import { referenceSubject } from '../../reference/subjects.js';
import { renderJunit } from '../../reports/junit.js';
import { renderSummary } from '../../reports/terminal/summary.js';
import { factoryNamed, STAND_IN } from '../python/support.js';
import { runOnly, runStandard } from '../support/interpreter.js';

function armWith(spoil) {
  return inProcess(() => {
    const endpoint = referenceSubject('arm');
    spoil(endpoint.devices[0].bridge);
    return endpoint;
  });
}

const summaryOf = (run) => renderSummary({ ...run, rerun: () => '' }, { colour: false });

it("a read with a side effect is shown once, as the driver's, with its field", async () => {
  let reads = 0;
  const run = await runStandard(
    armWith((bridge) => {
      const read = bridge.read.bind(bridge);
      bridge.read = async (...args) => ({ ...(await read(...args)), reads: reads++ });
    }),
    { level: 'CL2' },
  );
  const summary = summaryOf(run);
  expect(run.entries['PROTO-024'].detail).toMatch(/between two reads of \S+ of \S+: \/reads \d+ → \d+/);
  expect(summary).toMatch(/The driver's own code and manifest:\n\nFAIL /);
  expect(summary).toMatch(/likewise: .*OP-003, OP-004/);
  expect(renderJunit(run.report, run.outcomes, run)).toMatch(/name="PROTO-024[^>]*classname="mhs\.driver\.CL1/);
});

it('a hanging action costs one deadline', async () => {
  const calls = [];
  const hang = (capability) => new Promise(() => calls.push(capability));
  const run = await runStandard(
    armWith((bridge) => Object.assign(bridge, { call: hang })),
    { level: 'CL2', timeoutMs: 1500 },
  );
  expect(run.entries['OP-001'].detail).toContain('did not end within 1500 ms');
  expect(run.entries['OP-003'].detail).toContain('so it is not sent again');
  expect(calls.filter((capability) => capability === run.stage.subject.probe.capability_id)).toHaveLength(1);
  expect(summaryOf(run).match(/^FAIL /gm)).toHaveLength(1);
});

it('names the command, and the line at which a Python driver raised', async () => {
  for (const [name, value] of Object.entries(STAND_IN)) vi.stubEnv(name, value);
  const { detail } = await runOnly('TCAP-001', connect({ factory: factoryNamed('typo') }));
  expect(detail).toMatch(/it sent x-cap\.trial\.heat\.v1 \{"celsius":\d+\} to mhs:\/\/localhost\/heater/);
  expect(detail).toMatch(/the driver raised KeyError: 'celsisu', at test\/python\/drivers\.py:\d+/);
});
