import { digest, without } from '../schemas/digest.js';
import type { Level, Profile, TestEntry, Verdict } from '../schemas/result.js';

export const REPORT_VERSION = '1.1.0';

export type Disclaimer = {
  id: 'not_certified' | 'not_affiliated' | 'simulation_only' | 'contract_checked_only' | 'self_issued';
  text: string;
};

type TestCounts = { required: number; passed: number; failed: number; skipped: number };

/** A conformance report as mhs-run issues it. */
export type Report = {
  report_version: string;
  suite_version: string;
  profile: Profile;
  subject: { kind: 'endpoint'; id: string; mhs_version?: string; manifest_digest: string; source_commit?: string };
  level_claimed: Level;
  /** CL0 also where no level was achieved, as the format has no word for that. Use `levelAwarded`. */
  level_achieved: Level;
  tests: TestEntry[];
  environment: { os: string; date: string; suite: string; endpoint_ids: string[]; notes: string };
  coverage: TestCounts;
  issuer: { kind: 'self'; name: string };
  limitations: string[];
  disclaimers: Disclaimer[];
  report_digest: string;
};

export type StoredEntry = Pick<TestEntry, 'id' | 'status'> & Partial<TestEntry>;

/** Whatever the report schema admits, whoever issued it. Every `Report` is one. */
export type StoredReport = {
  report_version: string;
  suite_version: string;
  profile: string;
  subject: { kind: string; id: string; mhs_version?: string; manifest_digest?: string; source_commit?: string };
  level_claimed: Level | 'CL5';
  level_achieved: Level | 'CL5';
  tests: StoredEntry[];
  environment: { os: string; date: string; suite: string; python?: string; endpoint_ids?: string[]; notes?: string };
  coverage?: Partial<TestCounts>;
  issuer?: { kind: 'self' | 'verified'; name?: string; key_id?: string; signature?: string };
  limitations?: string[];
  disclaimers: Disclaimer[];
  report_digest: string;
};

/** CON-035: over everything but the digest itself and the signature. */
export function reportDigest(report: Omit<StoredReport, 'report_digest'>): string {
  const body = without(report, 'report_digest');
  return digest(report.issuer ? { ...body, issuer: without(report.issuer, 'signature') } : body);
}

export function withStatus<Entry extends StoredEntry>(entries: readonly Entry[], status: Verdict): Entry[] {
  return entries.filter((entry) => entry.status === status);
}

/** `required` counts the required tests; the other three count every test, optional ones too. */
export function countTests(entries: readonly StoredEntry[]): TestCounts {
  return {
    required: entries.filter((entry) => entry.required).length,
    passed: withStatus(entries, 'pass').length,
    failed: withStatus(entries, 'fail').length,
    skipped: withStatus(entries, 'skip').length,
  };
}

export function idsOf(tests: readonly { id: string }[]): string {
  return tests.map((test) => test.id).join(', ');
}
