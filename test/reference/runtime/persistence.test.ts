import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ulid } from 'ulid';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createEndpoint } from '../../../reference/index.js';
import { codeOf, HOLD, MOVE, POUR, reasonOf, rig, rigDevice, STOP } from './rig.js';

function newFolder() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'mhs-run-state-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function started(stateDir = newFolder()) {
  const client = await rig({ stateDir });
  /** What a kill at this instant would leave. */
  const remains = () => {
    const copy = newFolder();
    fs.cpSync(stateDir, copy, { recursive: true });
    return copy;
  };
  return Object.assign(client, { stateDir, remains, estop: async () => (await client.call('safety.status')).estop });
}

const edit = (folder, name, change) =>
  fs.writeFileSync(join(folder, name), change(fs.readFileSync(join(folder, name), 'utf8')));
const start = (stateDir, more) => () => createEndpoint({ devices: [rigDevice()], stateDir, ...more });

test('a latch outlasts a kill, unconfirmed, and so does its reset', async () => {
  const first = await started();
  expect(first.hello.limits.receipt_store).toBe('state_dir');
  expect((await first.call('safety.estop')).output.latch_persisted).toBe(true);
  const second = await started(first.remains());
  expect(await second.estop()).toMatchObject({ engaged: true, restored: true, confirmed: false, persisted: true });
  expect(codeOf(await second.command(MOVE, { to: 1 }))).toBe('MHS.SAFETY.ESTOP_ENGAGED');
  expect((await second.call('safety.reset')).status).toBe('completed');
  expect((await (await started(second.remains())).estop()).engaged).toBe(false);
});

test('the latch is on the disk before the driver is called', async () => {
  const first = await started();
  let remains = '';
  first.bridge.estop = () => {
    remains = first.remains();
  };
  await first.call('safety.estop');
  expect((await (await started(remains)).estop()).engaged).toBe(true);
});

test.each([
  ['missing', false, (folder) => fs.rmSync(join(folder, 'latch.json'))],
  ['unreadable', false, (folder) => edit(folder, 'latch.json', () => '{')],
  ['behind the evidence', true, (folder) => edit(folder, 'latch.json', (text) => text.replace(/\[.*\]/, '[]'))],
])('a latch file that is %s starts the device latched', async (how, stopped, spoil) => {
  const first = await started();
  await (stopped ? first.call('safety.estop') : first.command(MOVE, { to: 1 }));
  const remains = first.remains();
  spoil(remains);
  expect((await (await started(remains)).estop()).engaged).toBe(true);
  expect(fs.readdirSync(remains).some((name) => name.startsWith('latch.json.unreadable-'))).toBe(how === 'unreadable');
});

test('command ids, budgets and revisions go on from where they were', async () => {
  const first = await started();
  const pour = async (client, ml) =>
    client.command(POUR, { ml }, { permit_id: (await client.permit(POUR, { ml })).permit_id });
  const [command_id, refused_id] = [ulid(), ulid()];
  const moved = await first.command(MOVE, { to: 1 }, { command_id });
  await first.command(MOVE, { to: 99 }, { command_id: refused_id });
  await pour(first, 8);
  const second = await started((await started(first.remains())).remains());
  expect(await second.command(MOVE, { to: 1 }, { command_id })).toEqual({ ...moved, replayed: true });
  expect(await second.call('operations.get', { operation_id: moved.operation_id })).toEqual(moved);
  expect(codeOf(await second.command(MOVE, { to: 2 }, { command_id }))).toBe('MHS.CONFLICT.COMMAND_ID_REUSE');
  expect((await pour(second, 3)).error.details.used).toBe(8);
  expect(second.world.calls).toEqual([]);
  const next = await second.command(MOVE, { to: 2 }, { command_id: refused_id });
  expect(next).toMatchObject({ status: 'completed', state_revision_before: moved.state_revision_after + 2 });
});

test('a draw leaves its window across a restart too', async () => {
  const first = await started();
  await first.command(POUR, { ml: 8 }, { permit_id: (await first.permit(POUR, { ml: 8 })).permit_id });
  const remains = first.remains();
  edit(remains, 'journal.jsonl', (text) => text.replace(/"at":\d+/, `"at":${Date.now() - 3_601_000}`));
  expect((await (await started(remains)).call('safety.status')).cumulative[0].used).toBe(0);
});

test('a command in flight is unknown for good', async () => {
  const first = await started();
  const { command_id } = await first.hold();
  const second = await started(first.remains());
  const outcome = await second.command(HOLD, {}, { command_id });
  expect([outcome.status, reasonOf(outcome), second.world.calls]).toEqual(['unknown', 'endpoint_restarted', []]);
  expect(await (await started(second.remains())).command(HOLD, {}, { command_id })).toEqual(outcome);
});

test('a torn last receipt is moved aside, and named as lost', async () => {
  const warned = vi.spyOn(process, 'emitWarning').mockImplementationOnce(() => {});
  const first = await started();
  const { command_id, receipt_id } = await first.command(MOVE, { to: 1 });
  const remains = first.remains();
  edit(remains, 'evidence.jsonl', (text) => text.slice(0, -20));
  const outcome = await (await started(remains)).command(MOVE, { to: 1 }, { command_id });
  expect(outcome.error.details).toEqual({ reason: 'endpoint_restarted', lost_receipt_id: receipt_id });
  expect(outcome.state_revision_after).toBe(2);
  expect(warned.mock.calls[0][0]).toContain('evidence.jsonl.torn-');
});

test('a folder that is in use, foreign or damaged refuses the start', async () => {
  const first = await started();
  await first.command(MOVE, { to: 1 });
  const spoiled = (name, change) => {
    const remains = first.remains();
    edit(remains, name, change);
    return start(remains);
  };
  expect(start(first.stateDir)).toThrow('another endpoint of this process');
  expect(spoiled('lock', () => String(process.ppid))).toThrow(`process ${process.ppid} uses it`);
  expect(start(first.remains(), { endpointId: 'mhs://other' })).toThrow('it belongs to mhs://localhost:7400');
  expect(spoiled('evidence.jsonl', (text) => text.replace('completed', 'cancelled'))).toThrow('does not verify');
  expect(spoiled('journal.jsonl', (text) => text.replace('begin', 'began'))).toThrow('line 2 of journal.jsonl');
  expect(spoiled('journal.jsonl', () => '')).toThrow('no journal.jsonl');
  expect(start(join(first.stateDir, 'lock'))).toThrow('cannot be used');
});

test('a folder that cannot be written refuses commands, and never a stop', async () => {
  const client = await started();
  fs.rmSync(client.stateDir, { recursive: true });
  expect(reasonOf(await client.command(MOVE, { to: 1 }))).toBe('journal_write_failed');
  expect((await client.command(STOP, {})).status).toBe('completed');
  expect((await client.call('safety.estop')).output).toMatchObject({ latched: true, latch_persisted: false });
  expect(client.world.calls).toEqual([STOP, 'estop', STOP]);
});
