import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratch, start } from '../../support/command.js';
import { driver, HARDWARE, TRANSPORTS } from './driver.js';

const CONVEYOR = 'mhs://localhost:7400/lab/conveyor-workcell';

/** Starts a run, and resolves when it waits for the first request that `holds` picks, which is never answered. */
async function heldRun(transport, holds, args, { silentAfter = false, ...options } = {}) {
  let heldAt = 0;
  const events = new EventEmitter();
  const mock = await driver(
    transport,
    (request) => {
      if (heldAt > 0) return silentAfter;
      if (!holds(request, mock)) return false;
      heldAt = mock.requests.length;
      events.emit('held', request);
      return true;
    },
    options,
  );
  const run = start([...mock.args, ...args]);
  const [request] = await Promise.race([
    once(events, 'held'),
    run.ended.then(({ output }) => Promise.reject(new Error(output))),
  ]);
  return { ...run, mock, request, later: () => mock.requests.slice(heldAt) };
}

async function interrupt({ child, ended }, signal = 'SIGINT') {
  child.kill(signal);
  const run = await ended;
  expect(run.code).toBe(130);
  expect(run.stdout).toMatch(/\nachieved=none.*\n$/);
  return run;
}

const afterEstop = ({ method }, mock) => method !== 'mhs.safety.estop' && mock.sent('mhs.safety.estop').length > 0;
const methods = (requests) => requests.map(({ method }) => method);

test.each([
  ['http', 'SIGINT'],
  ['stdio', 'SIGTERM'],
])('over %s, %s cancels our operation, closes the session and writes no report', async (transport, signal) => {
  const out = join(scratch(), 'report.json');
  const cancel = ({ method }, mock) =>
    method === 'mhs.operations.cancel' && mock.requests.some(({ params }) => params.input?.ms);
  const run = await heldRun(transport, cancel, ['--out', out], { testProfile: true });
  const { stdout } = await interrupt(run, signal);
  const { operation_id, session_id } = run.request.params;
  expect(run.later()).toContainEqual(
    expect.objectContaining({ method: 'mhs.operations.cancel', params: expect.objectContaining({ operation_id }) }),
  );
  expect(run.later().at(-1)).toMatchObject({ method: 'mhs.session.close', params: { session_id } });
  expect(stdout).toContain(`${CONVEYOR} is not latched, at revision`);
  expect(stdout).not.toMatch(/PASS.*OP-011|SAFE-014/);
  expect(existsSync(out)).toBe(false);
  await run.mock.ended();
});

test('an interlock that a test opened is closed again, and its latch reset', async () => {
  const step = ({ params }) => params.capability_id === 'cap.world.step.v1';
  const run = await heldRun('http', step, ['--only', 'SAFE-011'], { testProfile: true });
  const { stdout } = await interrupt(run, 'SIGHUP');
  const acts = run.later().filter(({ params }) => params.command_id);
  expect(acts).toMatchObject([{ params: { input: { state: 'closed' } } }, { method: 'mhs.safety.reset' }]);
  expect(stdout).toContain(`${CONVEYOR} is not latched`);
});

test("a test's finally resets the simulator that it stopped", async () => {
  const run = await heldRun('stdio', afterEstop, ['--only', 'TSAFE-001']);
  const { stdout } = await interrupt(run);
  expect(methods(run.later())).toContain('mhs.safety.reset');
  expect(stdout).toContain(`${CONVEYOR} is not latched`);
});

test('hardware that was stopped is not reset, and is named last', async () => {
  const args = ['--only', 'SAFE-028', '--profile', 'MHS-Device', '--allow-actuation'];
  const localPrincipal = { id: 'operator:bench', kind: 'operator' };
  const run = await heldRun('stdio', afterEstop, args, { name: 'lab', ...HARDWARE, localPrincipal });
  const { stdout } = await interrupt(run);
  expect(methods(run.later())).not.toContain('mhs.safety.reset');
  expect(stdout.match(/^mhs:.*/gm)).toEqual([
    expect.stringContaining('plate-reader is not latched'),
    expect.stringContaining('sample-mover is not latched'),
    expect.stringMatching(/liquid-handler is in its declared safe state.*LATCHED by this run's stop in SAFE-028/),
  ]);
});

test('one Ctrl-C that a parent passes on as well still cleans up', async () => {
  const run = await heldRun('http', afterEstop, ['--only', 'TSAFE-001']);
  for (const signal of ['SIGSTOP', 'SIGINT', 'SIGTERM']) run.child.kill(signal);
  await interrupt(run, 'SIGCONT');
  expect(methods(run.later())).toContain('mhs.safety.reset');
});

test('a child that ignores its input and TERM, and has a child of its own, is ended whole', async () => {
  const run = await heldRun('stdio', ({ method }) => method === 'mhs.session.open', [], {
    role: 'stubborn',
  });
  await expect.poll(() => run.mock.lifelines, { timeout: 60_000 }).toHaveLength(3);
  await interrupt(run);
  await run.mock.ended();
});

test('a second Ctrl-C ends at once, and the process group with it', async () => {
  const options = { role: 'stubborn', silentAfter: true };
  const run = await heldRun('stdio', afterEstop, ['--only', 'TSAFE-001'], options);
  await expect.poll(() => run.mock.lifelines, { timeout: 60_000 }).toHaveLength(3);
  run.child.kill('SIGINT');
  await run.until(/press Ctrl-C again/);
  const pressing = setInterval(() => run.child.kill('SIGINT'), 100);
  onTestFinished(() => clearInterval(pressing));
  const { code, output } = await run.ended;
  expect(code).toBe(130);
  expect(output).not.toContain('achieved=');
  await run.mock.ended();
});

test('an endpoint that dies during the clean-up leaves its devices in doubt', async () => {
  const run = await heldRun('http', afterEstop, ['--only', 'TSAFE-001'], { silentAfter: true });
  run.child.kill('SIGINT');
  await run.until(/cleaning up/);
  run.mock.stop();
  const { code, stdout } = await run.ended;
  expect(code).toBe(130);
  expect(stdout).toContain(`${CONVEYOR} does not say what state it is in: go and look`);
});

test.each(TRANSPORTS)('over %s, an interrupt before the tests exits 130 too', async (transport) => {
  const run = await heldRun(transport, () => true, []);
  run.child.kill('SIGINT');
  expect(await run.ended).toMatchObject({ code: 130, stdout: '', stderr: expect.stringMatching(/interrupted\n$/) });
  await run.mock.ended();
});
