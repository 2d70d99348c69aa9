import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { acceptsKind, CLASSES, classOf, matchesCapability } from '../../catalogue/classes.js';
import { countCoverage, dispositionOf, levelsOf, profilesOf } from '../../catalogue/coverage.js';
import { drift } from '../../catalogue/drift.js';
import { REQUIREMENT_IDS, requirementOf } from '../../catalogue/requirements.js';
import { importCatalogue } from '../../generators/import-catalogue.js';
import { lineJson } from '../../generators/line-json.js';

it('holds 63 classes, as the importer writes them', () => {
  const file = readFileSync('catalogue/classes.json', 'utf8');
  expect(CLASSES).toHaveLength(63);
  expect(lineJson(JSON.parse(file))).toBe(file);
  expect(classOf('constructor')).toBeUndefined();
});

it('finds no drift between a class and itself', () => {
  expect(CLASSES.flatMap((entry) => drift({ class: entry, declared: entry }))).toEqual([]);
});

it('imports facts and no prose', () => {
  const input_schema = { description: 'Prose.', properties: { description: { type: 'string', title: 'Prose.' } } };
  const limits = { a: { max: 1, reason: 'Prose.' }, b: { reason: 'Prose.' } };
  const catalogue = importCatalogue({
    capabilities: [{ capability_id: 'cap.a.v1', verb: 'read', summary: 'Prose.', input_schema, limits }],
  });
  expect(lineJson(catalogue)).not.toContain('Prose');
  expect(catalogue.classes[0].limits).toEqual({ a: { max: 1 } });
  expect(catalogue.classes[0].input_schema).toEqual({ properties: { description: { type: 'string' } } });
  expect(() => importCatalogue({})).toThrow('lists no capabilities');
  expect(() => importCatalogue({ capabilities: [{ capability_id: 'cap.a.v1' }] })).toThrow('needs');
});

it('accepts a listed kind, its see-also, and any under a star', () => {
  const valve = { resource_kinds: ['actuation.valve'] };
  expect(['actuation.valve', 'fluid.valve', 'robot.arm'].map((kind) => acceptsKind(valve, kind))).toEqual([
    true,
    true,
    false,
  ]);
  expect(acceptsKind(classOf('cap.device.configure.v1'), 'robot.arm')).toBe(true);
});

it.each([
  ['cap.fluid.*', true],
  ['cap.flu.*', false],
  ['cap.*.mix.v?', true],
  ['cap.fluid.mix.v[0-2]', true],
  ['cap.fluid.mix.v[!1]', false],
  ['CAP.*', false],
  ['cap.fluid.mix', false],
  [`${'*'.repeat(5000)}x`, false],
  [7, false],
])('matches a pattern (%#)', (pattern, expected) => {
  expect(matchesCapability(pattern, 'cap.fluid.mix.v1')).toBe(expected);
});

it('counts 583 requirements, and knows the core ones besides', () => {
  expect(new Set(REQUIREMENT_IDS).size).toBe(583);
  expect(REQUIREMENT_IDS.filter((id) => profilesOf(id).length === 0)).toEqual([]);
  expect(['SAFE-014', 'CORE-060', 'SAFE-999'].map((id) => requirementOf(id) !== undefined)).toEqual([
    true,
    true,
    false,
  ]);
  expect([requirementOf('SAFE-014').doc, levelsOf('SAFE-014')]).toEqual(['04-safety.md', ['CL2', 'CL3', 'CL4']]);
});

it('gives each requirement one disposition', () => {
  const { areas, ...counts } = countCoverage({
    checked: ['SAFE-014', 'SAFE-014', 'CON-031', 'CORE-060'],
    tested: ['CON-031'],
  });
  expect(counts).toEqual({
    total: 583,
    checked: 2,
    tested: 1,
    dispositioned: 268,
    out_of_profile: 154,
    editorial: 64,
    report_process: 46,
    level_not_claimed: 4,
    not_verified: 313,
  });
  expect(areas.SAFE).toMatchObject({ total: 59, checked: 1, not_verified: 58 });
  expect(['MHS-Sim', 'MHS-Bridge'].map((profile) => dispositionOf('ADPT-001', [], profile))).toEqual([
    'out_of_profile',
    'not_verified',
  ]);
});
