import { describe, expect, it } from 'vitest';
import { compareReports } from '../../reports/compare-reports.js';
import { validateAgainst } from '../../reports/validate-report.js';
import { entries, HOSTILE, resealed, sampleReport, table, tableOf, UNSEEN } from './sample-run.js';

const capped = sampleReport({ 'SAFE-011': { status: 'skip' } });
const codes = (report, against = table) => validateAgainst(report, against).faults.map(({ code }) => code);
const entry = (report, id) => report.tests.find((test) => test.id === id);
const drop = (report, id) => report.tests.splice(report.tests.indexOf(entry(report, id)), 1);
const set = (target, changes) => Object.assign(target, changes);

describe('a tampered report', () => {
  const tamperings = [
    ['wrong-level', (r) => set(r, { level_achieved: 'CL4' })],
    ['wrong-level', (r) => set(r, { level_achieved: 'CL1' })],
    ['wrong-level', (r) => set(entry(r, 'OP-003'), { status: 'warn', level: undefined })],
    ['level-above-claim', (r) => set(r, { level_claimed: 'CL1' })],
    ['suite-too-old', (r) => set(r, { suite_version: '1.1.9' })],
    ['suite-mismatch', (r) => set(r, { suite_version: '1.4.1+extended.1' })],
    ['unknown-test', (r) => r.tests.push({ id: 'MADE-001', status: 'warn', required: false })],
    ['unknown-test', (r) => r.tests.push({ id: 'SAFE-033', status: 'warn', required: false })],
    ['duplicate-test', (r) => r.tests.push(r.tests[0])],
    ['required-flag-missing', (r) => delete entry(r, 'OP-013').required],
    ['required-flag-cleared', (r) => set(entry(r, 'SAFE-014'), { required: false })],
    ['optional-flagged-required', (r) => set(entry(r, 'OP-013'), { required: true })],
    ['wrong-test-level', (r) => set(entry(r, 'SAFE-011'), { level: 'CL4' })],
    ['missing-required-test', (r) => drop(r, 'SAFE-014')],
    ['missing-conditional-test', (r) => drop(r, 'SAFE-011')],
    ['missing-optional-test', (r) => drop(r, 'OP-013')],
    ['disclaimer-missing', (r) => r.disclaimers.shift()],
    ...['required', 'passed', 'failed', 'skipped'].map((name) => ['wrong-coverage', (r) => r.coverage[name]++]),
    ['manifest-digest-missing', (r) => delete r.subject.manifest_digest],
    ['hidden-cl0-failure', (r) => set(entry(r, 'ADPT-005'), { status: 'fail' })],
    ['no-level-without-cause', (r) => r.limitations.push('NO LEVEL ACHIEVED: none')],
    ['schema', (r) => set(r.environment, { node: '20' })],
  ];

  it.each(tamperings)('is refused as %s, with or without a fresh digest (%#)', (code, change) => {
    const forged = resealed(capped, change);
    expect(validateAgainst(forged, table).valid).toBe(false);
    expect(codes(forged)).toContain(code);
    expect(codes(forged)).not.toContain('digest-mismatch');
    expect(codes({ ...forged, report_digest: capped.report_digest })).toContain(code);
  });

  it.each(['mhs://other', '\ud800'])('is refused by its digest when the subject becomes %j', (id) => {
    expect(codes({ ...capped, subject: { ...capped.subject, id } })).toEqual(['digest-mismatch']);
  });

  it.each([[null], [[]], ['text'], [{}]])('is refused when it is only %j', (value) => {
    expect(codes(value)).toContain('schema');
  });

  it('puts no control character into a message', () => {
    const [fault] = validateAgainst({ ...capped, [HOSTILE]: 1 }, table).faults;
    expect(fault.message).toContain('unknown key');
    expect(fault.message).not.toMatch(UNSEEN);
  });
});

describe('an honest report', () => {
  it.each([
    ['is unchanged', () => {}],
    ['has another order', (r) => r.tests.reverse()],
    ['omits what may be omitted', (r) => set(r, { coverage: undefined, issuer: undefined, limitations: undefined })],
    ['omits the levels of its entries', (r) => r.tests.map((test) => delete test.level)],
    ['claims CL5 for a host', (r) => set(r, { level_claimed: 'CL5', profile: 'MHS-Host' })],
    ...['1.2.0', '1.10.0', '1.4.1-rc.1'].map((version) => [
      `is of ${version}`,
      (r) => set(r, { suite_version: version }),
    ]),
  ])('is valid when it %s', (_case, change) => {
    expect(validateAgainst(resealed(capped, change), table)).toMatchObject({ valid: true, faults: [] });
  });

  it('counts as self-issued though it is signed, and the signature is outside the digest', () => {
    const report = resealed(capped, (r) => set(r.issuer, { kind: 'verified' }));
    report.issuer.signature = 'a..b';
    expect(validateAgainst(report, table)).toEqual({
      valid: true,
      faults: [],
      notes: [expect.stringMatching(/self-issued \(CON-037\)/)],
    });
  });
});

describe('other suites', () => {
  const local = tableOf('1.4.1+local.0a1b2c3d');

  it('accepts a local report only with its own specs', () => {
    const report = sampleReport({}, { table: local });
    expect(codes(report, local)).toEqual([]);
    for (const other of [table, tableOf('1.4.1+local.ffffffff')]) {
      expect(validateAgainst(report, other).faults).toEqual([
        { code: 'suite-mismatch', message: expect.stringContaining('--specs PATH') },
      ]);
    }
  });

  it('lets only a local suite report a deleted optional spec as a required skip', () => {
    const deleted = { 'OP-013': { status: 'skip', required: true } };
    expect(codes(sampleReport(deleted, { table: local }), local)).toEqual([]);
    expect(codes(sampleReport(deleted))).toEqual(['optional-flagged-required']);
  });

  it.each(['1.4.1+extended.1', '1.4.1+extended.1.local.0a1b2c3d'])('knows the extended tests of %s', (version) => {
    const extended = tableOf(version);
    const report = sampleReport({}, { table: extended, entries: entries({}, table.tests) });
    const without = resealed(report, (r) => drop(r, 'SAFE-033'));
    const required = resealed(report, (r) => set(entry(r, 'SAFE-033'), { required: true, status: 'skip' }));
    expect(codes(report, extended)).toEqual([]);
    expect(codes(without, extended)).toContain('missing-optional-test');
    expect(codes(required, extended)).toContain('optional-flagged-required');
  });
});

describe('comparing with a re-run', () => {
  it('ignores times and details, and notes an optional verdict', () => {
    const rerun = sampleReport({ 'OP-003': { duration_ms: 9, detail: 'other' }, 'OP-013': { status: 'fail' } });
    expect(compareReports(sampleReport(), rerun)).toEqual({
      mismatches: [],
      notes: ['OP-013 (optional) status: pass in the report, fail in the re-run'],
    });
  });

  it.each([
    ['suite_version', (r) => set(r, { suite_version: '1.4.0' })],
    ['report_version', (r) => set(r, { report_version: '1.0.0' })],
    ['profile', (r) => set(r, { profile: 'MHS-Device' })],
    ['level_claimed', (r) => set(r, { level_claimed: 'CL3' })],
    ['level_achieved', (r) => set(r, { level_achieved: 'CL3' })],
    ['whether a level is awarded', (r) => r.limitations.push('NO LEVEL ACHIEVED: none')],
    ['subject.manifest_digest: missing', (r) => delete r.subject.manifest_digest],
    ['subject.manifest_digest', (r) => set(r.subject, { manifest_digest: r.report_digest })],
    ['OP-013 required', (r) => set(entry(r, 'OP-013'), { required: true })],
    ['SAFE-011 status', (r) => set(entry(r, 'SAFE-011'), { status: 'pass' })],
    ['OP-013 is in the re-run, but not', (r) => drop(r, 'OP-013')],
    ['MADE-001 is in the report, but not', (r) => r.tests.push({ id: 'MADE-001', status: 'pass' })],
  ])('finds that %s', (words, change) => {
    expect(compareReports(resealed(capped, change), capped).mismatches).toEqual([expect.stringContaining(words)]);
  });
});
