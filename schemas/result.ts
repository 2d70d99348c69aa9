import type { Diagnostic } from './diagnostic.js';
import type { Json } from './json.js';

export const LEVELS = ['CL0', 'CL1', 'CL2', 'CL3', 'CL4'] as const;
export const PROFILES = ['MHS-Sim', 'MHS-Device', 'MHS-Bridge'] as const;
export type Level = (typeof LEVELS)[number];
export type Profile = (typeof PROFILES)[number];
export type Verdict = 'pass' | 'fail' | 'skip' | 'warn';

export const LEVEL_NAMES: Record<Level, string> = {
  CL0: 'Declared',
  CL1: 'Observable',
  CL2: 'Actuating',
  CL3: 'Governed',
  CL4: 'Reproducible',
};

/** A test's entry in a report. */
export type TestEntry = {
  id: string;
  name: string;
  status: Verdict;
  level: Level;
  required: boolean;
  spec_ref: string;
  duration_ms: number;
  detail?: string;
  mhs_code?: string;
  evidence?: { request_digest?: string; response_digest?: string; note?: string };
};

/** An exception in the driver's own code, as a host saw it. */
export type Raised = { error: string; file: string; line: number };

/** One frame and what came of it. A frame that is not JSON is kept as text. */
export type Exchange = {
  request: Json;
  reply?: Json;
  http_status?: number;
  /** Why there is no reply: withheld by the gate, timed out, connection lost. */
  problem?: string;
  raised?: Raised;
  elapsed_ms: number;
};

/** A test's failure, with the exchanges that it rests on. Failures whose `causes` are the same are shown once. */
export type Failure = Diagnostic & { exchanges?: Exchange[]; causes?: string[] };

/** All that a run knows of a test; `entry` is the part that the report keeps. */
export type TestOutcome = {
  entry: TestEntry;
  /** Each distinct sentence that was asserted, and whether it held every time. */
  sentences: { sentence: string; held: boolean }[];
  failures: Failure[];
  /** Why it skipped. Without a `remedy` the test does not apply; with one it could not be run. */
  skips: { reason: string; remedy?: string }[];
  exchanges: Exchange[];
};

export const ABOUTS = ['driver', 'runtime'] as const;

/** Whose work a test judges: the driver's own code and manifest, or the runtime that serves it. */
export type About = (typeof ABOUTS)[number];

/** What reports need to know of a suite's test, without compiling it. */
export type SuiteTest = {
  id: string;
  name: string;
  level: Level;
  required: 'always' | 'conditional' | 'never';
  extended: boolean;
  /** Absent where the spec does not say. */
  about?: About;
  /** As a report gives it. */
  spec_ref: string;
  /** The numbered requirements that it checks. */
  requirements: string[];
  /** A digest of what the test means, blind to comments and layout. */
  meaning: string;
};

/** The tests of one suite, and the `suite_version` that its reports carry. */
export type SuiteTable = { version: string; tests: SuiteTest[] };
