import { expect, test } from 'vitest';
import { callCommand } from '../../support/call-command.js';
import { mhsRun } from '../../support/command.js';
import { driver, file, HARDWARE, OWN_PROCESS, reportOn } from './driver.js';

const [TEST_HOOK, OWN_HOOK] = ['x-cap.mhs-test.set_door.v1', 'x-cap.acme.guard.v1'];

/** A conveyor whose door is worked by a command that mhs-run has never heard of. */
function ownDriver(transport, options = {}) {
  return driver(
    transport,
    async (request, { ask, send }) => {
      const reply = await ask(JSON.stringify(request).replaceAll(OWN_HOOK, TEST_HOOK));
      send(reply.replaceAll(TEST_HOOK, OWN_HOOK));
      return true;
    },
    { testProfile: true, ...options },
  );
}

function hooks(capability_id = OWN_HOOK, opens = 'open') {
  const command = (state) => ({ capability_id, input: { state } });
  const interlocks = { door_closed: { open: command(opens), close: command('closed') } };
  const capabilities = { 'cap.world.step.v1': { valid: { ticks: 1 } } };
  return ['--fixtures', file('fixtures.json', { interlocks, capabilities })];
}

const worked = (mock) => mock.sent('mhs.command').filter(({ params }) => params.capability_id === OWN_HOOK);

test('without them the level stops at CL2, and the summary points to the fixture file', async () => {
  const run = await reportOn(await ownDriver('stdio'));
  expect(run).toMatchObject({ code: 5, stdout: expect.stringContaining('achieved=CL2') });
  expect(run.stdout).toMatch(/SAFE-011 \(CL3\) skipped.*\n.*\n +to lift it: .*"interlocks" in --fixtures/);
});

test('they earn CL3, and a limitation names them', async () => {
  const run = await reportOn(await ownDriver('stdio'), hooks());
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('achieved=CL3') });
  expect(run.report.limitations).toContainEqual(expect.stringMatching(/door_closed.*x-cap\.acme\.guard\.v1/));
});

test('a hook that opens nothing earns nothing', async () => {
  const run = await reportOn(await ownDriver('http'), hooks(OWN_HOOK, 'closed'));
  expect(run.entry('SAFE-011').status).toBe('fail');
  expect(run.stdout).toContain('achieved=CL2');
});

test.each([
  ['cap.motion.stop.v1', 'x-cap'],
  ['x-cap.acme.absent.v1', 'binds x-cap.acme.absent.v1'],
])('%s is refused as a hook, before any command', async (capability, words) => {
  const mock = await ownDriver('http');
  expect(await callCommand([...mock.args, ...hooks(capability)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
  expect(mock.sent('mhs.command')).toEqual([]);
});

test('on hardware they are not used, whatever is allowed, and the report does not say that they were', async () => {
  const mock = await ownDriver('http', HARDWARE);
  const args = [...hooks(), '--profile', 'MHS-Device', '--allow-actuation'];
  const alone = await mhsRun([...mock.args, ...args, '--only', 'SAFE-011']);
  expect(alone.stdout).toMatch(/SKIP.*SAFE-011/);
  expect(alone.stdout).toMatch(/to lift it: .*simulated/);
  expect(worked(mock)).toEqual([]);
  const { report } = await reportOn(mock, [...args, '--level', 'CL0'], OWN_PROCESS);
  expect(report.limitations).toContainEqual(expect.stringMatching(/door_closed.*only on simulated devices/));
  expect(report.limitations).not.toContainEqual(expect.stringContaining('is opened by'));
});
