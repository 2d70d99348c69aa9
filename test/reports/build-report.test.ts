import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ladder, levelAwarded, reachesLevel } from '../../reports/levels.js';
import { validateAgainst } from '../../reports/validate-report.js';
import { manifestDigest } from '../../schemas/digest.js';
import { LEVELS } from '../../schemas/result.js';
import { entries, hostileRun, sampleReport, table, tableOf } from './sample-run.js';

const withManifests = (...manifests) => sampleReport({}, { subject: { id: 'mhs://a', manifests } });

describe('the level', () => {
  it.each([
    ['every test passes', {}, 'CL4'],
    ['optional tests fail', { 'CAP-016': { status: 'fail' }, 'OP-013': { status: 'fail' } }, 'CL4'],
    ['a required test fails', { 'OP-003': { status: 'fail' } }, 'CL1'],
    ['a required test warns', { 'SAFE-014': { status: 'warn' } }, 'CL2'],
    ['a required test skips', { 'EVID-010': { status: 'skip' } }, 'CL3'],
    ['a level has no required test', { 'OP-003': { status: 'skip', required: false } }, 'CL4'],
    ['a CL1 test fails', { 'PROTO-013': { status: 'fail' } }, 'CL0'],
    ['a CL0 test skips', { 'ADPT-005': { status: 'skip' } }, null],
  ])('when %s', (_case, changes, level) => {
    expect(levelAwarded(sampleReport(changes))).toBe(level);
  });

  it('stops at the claim, and at the last level that had a required test', () => {
    expect(sampleReport({}, { level: 'CL1' }).level_achieved).toBe('CL1');
    expect(sampleReport({ 'OP-003': { required: false } }, { level: 'CL2' }).level_achieved).toBe('CL1');
  });

  it('says first of all that none was achieved', () => {
    const report = sampleReport({ 'ADPT-005': { status: 'fail' } });
    expect(report.level_achieved).toBe('CL0');
    expect(report.limitations[0]).toMatch(/^NO LEVEL ACHIEVED: .*ADPT-005$/);
    expect(reachesLevel(report, 'CL0')).toBe(false);
    expect(levelAwarded({ ...report, limitations: [] })).toBeNull();
  });

  it('is not awarded while one of its tests has no result', () => {
    const report = sampleReport({}, { entries: entries().filter(({ id }) => id !== 'SAFE-011') });
    expect(report.level_achieved).toBe('CL2');
    expect(report.tests.at(-1)).toMatchObject({ id: 'SAFE-011', status: 'skip', required: true });
    expect(levelAwarded(sampleReport({}, { entries: [] }))).toBeNull();
  });

  it('is not moved by an extended test', () => {
    const all = entries({ 'SAFE-033': { status: 'fail', required: true } }, table.tests);
    expect(sampleReport({}, { table: tableOf('1.4.1+extended.1'), entries: all }).level_achieved).toBe('CL4');
  });

  it('shows on the ladder what stopped and what is only held back', () => {
    const rungs = ladder(entries({ 'OP-003': { status: 'skip' } }), 'CL3');
    expect(rungs.map(({ state }) => state)).toEqual(['reached', 'reached', 'stopped', 'held back', 'not claimed']);
  });
});

describe('a report', () => {
  it('carries the digest of everything else in it', () => {
    const { report_digest, ...body } = JSON.parse(JSON.stringify(sampleReport()));
    expect(report_digest).toBe(`sha256:${createHash('sha256').update(canonicalize(body)).digest('hex')}`);
  });

  it('names its subject and issuer, and counts optional tests among the verdicts', () => {
    const manifests = [{ device_id: 'mhs://a/b' }];
    const subject = { id: 'mhs://a', mhs_version: '1.0', source_commit: 'a'.repeat(40) };
    const changes = { 'CAP-016': { status: 'fail' }, 'OP-013': { status: 'skip' } };
    expect(sampleReport(changes, { subject: { ...subject, manifests } })).toMatchObject({
      report_version: '1.1.0',
      suite_version: '1.4.1',
      subject: { ...subject, kind: 'endpoint', manifest_digest: manifestDigest(manifests) },
      environment: { endpoint_ids: ['mhs://a/b'], suite: expect.stringMatching(/^mhs-run \d/) },
      issuer: { kind: 'self', name: 'mhs-run' },
      coverage: { required: 6, passed: 6, failed: 1, skipped: 1 },
    });
  });

  it('puts the CL0 tests first and keeps the run order otherwise', () => {
    const { tests } = sampleReport({}, { entries: entries().reverse() });
    expect(tests.slice(0, 4).map(({ id }) => id)).toEqual(['CAP-016', 'ADPT-005', 'EVID-010', 'SAFE-014']);
  });

  it('ends its limitations with requirement counts that add up', () => {
    const { limitations } = sampleReport({}, { level: 'CL1', entries: entries().slice(0, 3), limitations: ['ours'] });
    const count = (name) => Number(limitations.at(-1).match(`\\b${name}=(\\d+)`)[1]);
    expect(limitations.at(-2)).toBe('ours');
    expect([count('checked'), count('tested')]).toEqual([8, 3]);
    expect(limitations.at(-1)).toContain(` ${count('checked') + count('dispositioned') + count('not_verified')} `);
  });

  it.each([
    [{ mode: 'hardware' }, []],
    [{ mode: 'replay' }, ['simulation_only']],
    [{ mode: 'hybrid', models: ['mhs://a/real'] }, ['simulation_only']],
    [{ mode: 'simulated', models: [] }, ['simulation_only']],
    [{ mode: 'simulated', models: ['mhs://a/real'] }, ['simulation_only', 'contract_checked_only']],
    [{ mode: 'simulated', fidelity: { engine: 'fake' } }, ['simulation_only', 'contract_checked_only']],
  ])('has the disclaimers for %j', (manifest, added) => {
    const ids = withManifests(manifest).disclaimers.map(({ id }) => id);
    expect(ids).toEqual(['not_certified', 'not_affiliated', ...added, 'self_issued']);
  });

  it('cuts a long detail and spec_ref without splitting a character', () => {
    const [entry] = sampleReport({ 'ADPT-005': { detail: '😀'.repeat(2000), spec_ref: 'x'.repeat(300) } }).tests;
    expect(entry.detail).toBe(`${'😀'.repeat(999)}…`);
    expect(entry.spec_ref).toHaveLength(200);
  });

  it('is valid whatever the endpoint called itself', () => {
    const malformed = withManifests(null, 'text', [], { device_id: 5, '\ud800': Infinity, resources: [1] });
    const { report } = hostileRun();
    expect(validateAgainst(malformed, table).faults).toEqual([]);
    expect(validateAgainst(report, table).faults).toEqual([]);
    expect(report.subject).not.toHaveProperty('mhs_version');
    expect(report.limitations).toContainEqual(expect.stringContaining('subject.mhs_version is left out'));
  });

  it('is valid for any verdicts, claim and manifests', () => {
    const statuses = fc.array(fc.constantFrom('pass', 'pass', 'fail', 'skip', 'warn'), { minLength: 8 });
    const property = fc.property(
      statuses,
      fc.constantFrom(...LEVELS),
      fc.array(fc.jsonValue()),
      (all, level, manifests) => {
        const run = entries().map((entry, index) => ({ ...entry, status: all[index] }));
        const report = sampleReport({}, { level, entries: run, subject: { id: 'mhs://a', manifests } });
        expect(validateAgainst(report, table).faults).toEqual([]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
