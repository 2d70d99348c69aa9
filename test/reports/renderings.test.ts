import { describe, expect, it } from 'vitest';
import { renderBadge } from '../../reports/badge.js';
import { renderHtml } from '../../reports/html.js';
import { renderJunit } from '../../reports/junit.js';
import { requirementStates } from '../../reports/requirement-coverage.js';
import { UsageError } from '../../schemas/input-file.js';
import { cappedRun, entries, exchange, hostileRun, sampleReport, table, tableOf, UNSEEN } from './sample-run.js';

const dated = (report) => ({
  ...report,
  environment: { ...report.environment, date: '2026-10-20T07:40:00Z' },
  report_digest: `sha256:${'0'.repeat(64)}`,
});
const edited = () => sampleReport({}, { table: tableOf('1.4.1+local.0a1b2c3d') });

describe('JUnit', () => {
  it('has a case for each test', () => {
    const { report, outcomes } = cappedRun();
    return expect(renderJunit(dated(report), outcomes)).toMatchFileSnapshot('golden/junit.xml');
  });

  it('counts the warning of a required test as a failure', () => {
    expect(renderJunit(sampleReport({ 'OP-003': { status: 'warn' } }))).toMatch(/failures="1".*<failure /s);
  });

  it("keeps an endpoint's text as text", () => {
    const { report, outcomes } = hostileRun();
    const xml = renderJunit(report, outcomes);
    expect(xml).toContain('&lt;script&gt;');
    expect(xml).not.toMatch(/<script|<img|]]>|&(?!amp;|lt;|gt;|quot;|apos;)/);
    expect(xml).not.toMatch(UNSEEN);
  });
});

describe('the badge', () => {
  const words = (report, now = '2026-12-01') => renderBadge(dated(report), new Date(now)).match(/>([^<]*)<\/text>/)[1];

  it('uses the forms of CON-043 for the level achieved', () => {
    const report = sampleReport({ 'EVID-010': { status: 'fail' } });
    expect(words(report, '2028-04-19')).toBe('MHS CL3 · MHS-Sim · self-tested · 2026-10-20');
    expect(words(report, '2028-04-21')).toBe('MHS CL3 · MHS-Sim · self-tested · stale');
    expect(words(sampleReport({}, { level: 'CL0' }))).toBe('MHS CL0 · declared');
  });

  it('does not take "verified" on trust', () => {
    expect(words({ ...sampleReport(), issuer: { kind: 'verified', name: 'a lab' } })).toContain('self-tested');
  });

  it('is refused for an edited suite and for no level', () => {
    expect(() => renderBadge(edited())).toThrow(UsageError);
    expect(() => renderBadge(sampleReport({ 'ADPT-005': { status: 'fail' } }))).toThrow(/awards no level/);
  });

  it('keeps text as text', () => {
    expect(words({ ...hostileRun().report, profile: '<b>&' })).toContain('&lt;b&gt;&amp;');
  });
});

describe('the page', () => {
  it('shows what caps the level, the failure and the exchanges of a run', () => {
    const { report, outcomes } = cappedRun();
    const html = renderHtml(report, { table, outcomes });
    expect(html).toContain('<h1>CL1 Observable, short of the claimed CL4</h1>');
    expect(html).toMatch(/To lift it:.*interlock commands/);
    expect(html).toContain('specs/op/OP-003.yaml:27:35');
    expect(html).toContain('state_revision_after');
  });

  it('renders a stored report that has only what the schema demands', () => {
    const { coverage, issuer, limitations, ...report } = sampleReport();
    const tests = report.tests.map(({ id, status, required }) => ({ id, status, required }));
    const html = renderHtml({ ...report, tests }, { table, sentences: { 'OP-003': ['it replays'] } });
    expect(html).toContain('it replays');
    expect(html.match(/<b>reached<\/b>/g)).toHaveLength(5);
    expect(html).not.toMatch(/undefined|Requests and replies|What caps/);
  });

  it('says when no level was achieved, and when the specs were edited', () => {
    expect(renderHtml(sampleReport({ 'ADPT-005': { status: 'fail' } }), { table })).toContain('<h1>No level achieved');
    expect(renderHtml(edited(), { table })).toContain('no result of the standard suite');
  });

  it('stays small after a long conversation of large frames', () => {
    const { report, outcomes } = cappedRun();
    outcomes[0].exchanges = Array(5000).fill({ ...exchange, reply: { result: 'x'.repeat(100_000) } });
    const html = renderHtml(report, { table, outcomes });
    expect(html).toContain('the first and the last 20 of 5000 requests');
    expect(html.length).toBeLessThan(500_000);
  });

  it("keeps an endpoint's text as text", () => {
    const { report, outcomes } = hostileRun();
    const html = renderHtml(report, { table, outcomes });
    expect(html).toContain('&lt;script&gt;');
    expect(html).not.toMatch(/<script|<img/);
    expect(html).not.toMatch(UNSEEN);
  });

  it('colours a requirement by the worst verdict of its tests', () => {
    const tests = table.tests.map((test) => ({ ...test, requirements: [test.id, 'OP-001'] }));
    const run = entries({ 'OP-003': { status: 'fail' }, 'OP-013': { status: 'skip' } }).slice(0, 5);
    const report = sampleReport({}, { level: 'CL2', entries: run });
    const states = requirementStates(report, { ...table, tests });
    expect(Object.fromEntries(states.map(({ id, state }) => [id, state]))).toMatchObject({
      'PROTO-013': 'pass',
      'OP-001': 'fail',
      'OP-013': 'skip',
      'SAFE-014': 'idle',
      'SAFE-033': 'unverified',
      'GOV-026': 'elsewhere',
    });
  });
});
