import { arch, release, type } from 'node:os';
import { manifestDigest } from '../schemas/digest.js';
import { asObject, asText, isObject, type Json } from '../schemas/json.js';
import { PACKAGE_VERSION } from '../schemas/package-file.js';
import type { Level, Profile, SuiteTable, SuiteTest, TestEntry } from '../schemas/result.js';
import { disclaimersFor } from './disclaimers.js';
import { climb } from './levels.js';
import { verdictLimitations } from './limitations.js';
import { countTests, REPORT_VERSION, type Report, reportDigest } from './report.js';
import { coverageLimitation } from './requirement-coverage.js';
import { testsOfClaim } from './suite-version.js';
import { cut } from './terminal/safe-text.js';

type ReportFacts = {
  /** The suite that ran, with its final version. */
  table: SuiteTable;
  profile: Profile;
  level: Level;
  entries: readonly TestEntry[];
  subject: { id: string; mhs_version?: string; manifests: readonly Json[]; source_commit?: string };
  /** The options of the run. */
  notes: string;
  limitations: readonly string[];
  /** Takes a secret out of what the subject says of itself. */
  conceal?(text: string): string;
};

const MAX_DETAIL = 2000;
const MAX_SPEC_REF = 200;
const SUBJECT_FORMS = { mhs_version: /^1\.[0-9]+$/, source_commit: /^[0-9a-f]{40}([0-9a-f]{24})?$/ };

/** A copy that RFC 8785 can write: a lone surrogate becomes U+FFFD and a number out of range null. */
function digestible<Value extends Json>(value: Value): Value {
  const wellFormed = (text: string): string => text.replace(/\p{Cs}/gu, '\uFFFD');
  return JSON.parse(JSON.stringify(value), (_name, member: Json) => {
    if (typeof member === 'string') return wellFormed(member);
    if (!isObject(member)) return member;
    return Object.fromEntries(Object.entries(member).map(([name, child]) => [wellFormed(name), child]));
  });
}

/** A test without a result must not vanish, or its level would be awarded without it. */
function notRun({ id, name, level, required, spec_ref }: SuiteTest): TestEntry {
  const detail = 'the test did not run';
  return { id, name, status: 'skip', level, required: required !== 'never', spec_ref, duration_ms: 0, detail };
}

/** In run order, but with the CL0 tests together at the top and the extended ones at the end. */
function reportedEntries({ table, level, entries }: ReportFacts): TestEntry[] {
  const ran = new Set(entries.map((entry) => entry.id));
  const missing = testsOfClaim(table, table.version, level).filter((test) => !ran.has(test.id));
  const extended = new Set(table.tests.filter((test) => test.extended).map((test) => test.id));
  const rank = (entry: TestEntry): number => (extended.has(entry.id) ? 2 : Number(entry.level !== 'CL0'));
  return [...entries, ...missing.map(notRun)]
    .sort((a, b) => rank(a) - rank(b))
    .map((entry) => ({
      ...entry,
      required: entry.required && !extended.has(entry.id),
      spec_ref: cut(entry.spec_ref, MAX_SPEC_REF),
      duration_ms: Math.max(0, Math.round(entry.duration_ms * 1000) / 1000),
      detail: entry.detail && cut(entry.detail, MAX_DETAIL),
    }));
}

/** A value that the schema would refuse moves from the subject into a limitation. */
function describeSubject(facts: ReportFacts['subject']): { subject: Report['subject']; omissions: string[] } {
  const manifest_digest = manifestDigest(digestible([...facts.manifests]));
  const subject: Report['subject'] = { kind: 'endpoint', id: facts.id, manifest_digest };
  const omissions: string[] = [];
  for (const name of ['mhs_version', 'source_commit'] as const) {
    const value = facts[name];
    if (value === undefined) continue;
    if (typeof value === 'string' && SUBJECT_FORMS[name].test(value)) subject[name] = value;
    else omissions.push(`subject.${name} is left out: the format does not admit ${cut(JSON.stringify(value), 80)}`);
  }
  return { subject, omissions };
}

export function buildReport(facts: ReportFacts): Report {
  const { table, profile, level, conceal = (text) => text } = facts;
  const tests = reportedEntries(facts);
  const manifests = facts.subject.manifests.map(asObject);
  const { subject, omissions } = describeSubject(facts.subject);
  const body = digestible<Omit<Report, 'report_digest'>>({
    report_version: REPORT_VERSION,
    suite_version: table.version,
    profile,
    subject: { ...subject, id: conceal(subject.id) },
    level_claimed: level,
    level_achieved: climb(tests, level),
    tests,
    environment: {
      os: `${type()} ${release()} ${arch()}`,
      date: new Date().toISOString(),
      suite: `mhs-run ${PACKAGE_VERSION}`,
      endpoint_ids: manifests.flatMap((manifest) => asText(manifest.device_id) ?? []).map(conceal),
      notes: [facts.notes, `node ${process.versions.node}`].filter(Boolean).join('; '),
    },
    coverage: countTests(tests),
    issuer: { kind: 'self', name: 'mhs-run' },
    limitations: [
      ...verdictLimitations(tests, level),
      ...omissions.map(conceal),
      ...facts.limitations,
      coverageLimitation({ suite_version: table.version, profile, tests }, table),
    ],
    disclaimers: disclaimersFor(manifests),
  });
  return { ...body, report_digest: reportDigest(body) };
}
