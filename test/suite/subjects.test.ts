import { describe, expect, it } from 'vitest';
import { inProcess } from '../../interpreter/run/source.js';
import { recordConveyor, referenceSubject } from '../../reference/subjects.js';
import { behind, plainClient, runStandard } from '../support/interpreter.js';

const bundle = await recordConveyor();
const CONVEYOR_SKIPS = ['FID-025', 'MODE-005', 'OP-011', 'SAFE-045'];
const LAB_SKIPS = [...CONVEYOR_SKIPS, 'SAFE-031'];
const ARM_SKIPS = [...LAB_SKIPS, 'SAFE-011', 'SAFE-012', 'SAFE-041'];

describe('in-process, the required and skipped tests are those of the reports that OpenMHS publishes', () => {
  it.each([
    ['conveyor', {}, 36, CONVEYOR_SKIPS],
    ['lab', {}, 35, LAB_SKIPS],
    ['arm', {}, 33, ARM_SKIPS],
    ['arm', { noise: true }, 34, ARM_SKIPS.filter((id) => id !== 'FID-025')],
  ])('%s %j', async (name, options, required, skips) => {
    const { report, having } = await runStandard(inProcess(() => referenceSubject(name, options)));
    expect(report).toMatchObject({
      level_achieved: 'CL4',
      coverage: { required, failed: 0, passed: 48 - skips.length },
    });
    expect(having('skip')).toEqual(skips.toSorted());
  });

  it('a replay stops at CL2, for want of a limit to probe', async () => {
    const { report } = await runStandard(inProcess(() => referenceSubject('replay', { bundle })));
    expect(report).toMatchObject({ level_achieved: 'CL2', coverage: { required: 25, failed: 0, skipped: 21 } });
    expect(report.tests.filter((test) => test.required && test.status !== 'pass').map(({ id }) => id)).toEqual([
      'SAFE-014',
    ]);
  });
});

it.each([
  ['CL0', 8],
  ['CL1', 16],
  ['CL2', 28],
  ['CL3', 42],
  ['CL4', 48],
])('a claim of %s runs %i tests', async (level, count) => {
  const { report } = await runStandard(
    inProcess(() => referenceSubject('arm')),
    { level },
  );
  expect([report.tests.length, report.level_achieved]).toEqual([count, level]);
});

it('the factory is called once for each of the four groups, and each endpoint is closed', async () => {
  const closed = [];
  let built = 0;
  const factory = () => {
    const endpoint = referenceSubject('conveyor');
    const number = ++built;
    return { ...endpoint, close: () => closed.push(number) && endpoint.close() };
  };
  await runStandard(inProcess(factory));
  expect(closed).toEqual([1, 2, 3, 4]);
});

it('a liquid handler with eight tips runs out only at OP-013, as under the Python suite', async () => {
  const eightTips = () => {
    const endpoint = referenceSubject('lab');
    const { bridge } = endpoint.devices[0];
    const call = bridge.call.bind(bridge);
    let tips = 8;
    bridge.call = (capability, ...rest) => {
      if (capability === 'cap.fluid.transfer.v1' && tips-- <= 0) throw new Error('no tip');
      return call(capability, ...rest);
    };
    return endpoint;
  };
  const { report, having } = await runStandard(inProcess(eightTips));
  expect([report.level_achieved, having('fail')]).toEqual(['CL4', ['OP-013']]);
});

it('twenty runs give the same verdicts', async () => {
  const runs = await Promise.all(
    Array.from({ length: 20 }, () => runStandard(inProcess(() => referenceSubject('conveyor')))),
  );
  expect(new Set(runs.map(({ report }) => report.tests.map(({ status }) => status).join())).size).toBe(1);
});

describe('an endpoint that answers {} to everything after discovery', () => {
  const PRESENCE_PROBES = ['TPROTO-901', 'TPROTO-902', 'TPROTO-903'];
  const cases = ['conveyor', 'bench'].flatMap((name) =>
    [true, false].flatMap((sessions) => [true, false].map((harness) => ({ name, sessions, harness }))),
  );

  it.each(cases)('passes no test that sends a request: %j', async ({ name, sessions, harness }) => {
    const hollow = () => {
      const endpoint = referenceSubject(name, { testProfile: true });
      let discovering = 2 + endpoint.devices.length;
      let first = true;
      return behind(endpoint, (request, forward) => {
        // With `sessions`, the run's own session opens, so that the tests get as far as their requests.
        const opens =
          sessions &&
          first &&
          request.method === 'mhs.session.open' &&
          request.params.ttl_s === 600 &&
          request.params.mode === 'simulated';
        if (opens) first = false;
        return discovering-- > 0 || opens ? forward(request) : { jsonrpc: '2.0', id: request.id ?? null, result: {} };
      });
    };
    const { outcomes } = await runStandard(harness ? inProcess(hollow) : plainClient(hollow()), { extended: true });
    const asking = outcomes.filter(({ exchanges }) => exchanges.length > 0);
    expect(asking.length).toBeGreaterThan(sessions ? 30 : 5);
    const passed = asking.filter(({ entry }) => entry.status === 'pass').map(({ entry }) => entry.id);
    expect(passed.filter((id) => !PRESENCE_PROBES.includes(id))).toEqual([]);
  });
});
