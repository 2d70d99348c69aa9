import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readJsonFile, readTextFile, UsageError } from '../../schemas/input-file.js';
import {
  parseApprovals,
  parseFixtures,
  readApprovals,
  readFixtures,
  readSiteLimits,
} from '../../schemas/user-files.js';

const folder = mkdtempSync(join(tmpdir(), 'mhs-run-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(content) {
  const path = join(folder, 'file.json');
  writeFileSync(path, content);
  return path;
}

const entries = { 'cap.world.step.v1': { valid: { ticks: 1 }, out_of_envelope: [{ ticks: 0 }], notes: 'small' } };
const door = { capability_id: 'x-cap.lab.door.v1', input: { open: true } };

describe('fixtures', () => {
  it('reads the bare form as the full one, with a byte order mark and CRLF', () => {
    const rest = {
      probe: 'cap.world.step.v1',
      notes: { by: 'us' },
      interlocks: { door: [{ open: door, close: door }] },
    };
    const text = `\ufeff${JSON.stringify({ ...rest, ...entries }, null, 1).replaceAll('\n', '\r\n')}`;
    expect(readFixtures(saved(text))).toStrictEqual({ ...rest, capabilities: entries });
  });

  it.each([
    [{ capabilites: entries }, 'the top level has the unknown key "capabilites"; did you mean capabilities?'],
    [{ 'cap.a.v1': { vaild: {} } }, `['cap.a.v1'] has the unknown key "vaild"; did you mean valid?`],
    [{ capabilities: {}, ...entries }, 'an entry belongs inside it'],
    [{ capabilities: { step: {} } }, 'capabilities has the key "step"'],
    [{ devices: { 'mhs://h/a': { 'cap.a.v1': { out_of_envelope: {} } } } }, 'out_of_envelope must be a list'],
    [{ interlocks: { door: { open: { capability_id: 'cap.a.v1' }, close: door } } }, 'x-cap.NAME.vN'],
    [[], 'the top level must be an object'],
  ])('refuses %j', (document, message) => {
    expect(() => parseFixtures(document, 'mine.json')).toThrow(UsageError);
    expect(() => parseFixtures(document, 'mine.json')).toThrow(message);
  });
});

it('reads approvals unchanged, and refuses none or a misspelt method', () => {
  const approvals = [{ principal: 'operator', method: 'human_click' }];
  expect(readApprovals(saved(JSON.stringify(approvals)))).toEqual(approvals);
  expect(() => parseApprovals([], 'a.json')).toThrow('a.json cannot be used as approvals');
  expect(() => parseApprovals([{ principal: 'o', method: 'human-click' }], 'a')).toThrow('did you mean human_click?');
});

it('reads site limits, and refuses a rule that bounds nothing', () => {
  const limits = (rule) => saved(JSON.stringify({ devices: { bath: { setpoint: rule } } }));
  expect(readSiteLimits(limits({ max: 9 }))).toEqual({ devices: { bath: { setpoint: { max: 9 } } } });
  expect(() => readSiteLimits(limits({ unit: 'Cel' }))).toThrow('must have at least one of min, max, allowed');
});

it.each([
  ['{', 'is not JSON'],
  [Buffer.from([0xff, 0xfe, 0x7b, 0]), 'save it as UTF-8'],
  [`${'['.repeat(129)}${']'.repeat(129)}`, 'limit of 128 levels'],
])('names what is wrong with file %#', (content, message) => {
  expect(() => readJsonFile(saved(content))).toThrow(message);
});

it('refuses a missing or an oversized file', () => {
  expect(() => readJsonFile(join(folder, 'absent.json'))).toThrow(UsageError);
  expect(() => readTextFile(saved('x'.repeat(2 ** 20 + 1)), 2 ** 20)).toThrow('limit of 1 MiB');
});
