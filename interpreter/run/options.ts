import { BOUNDS } from '../../schemas/bounds.js';
import type { Approval, Fixtures } from '../../schemas/fixtures.js';
import { UsageError } from '../../schemas/input-file.js';
import { type Exchange, LEVELS, type Level, PROFILES, type Profile, type TestOutcome } from '../../schemas/result.js';
import { parseApprovals, parseFixtures } from '../../schemas/user-files.js';
import type { Source } from './source.js';

export type RunOptions = {
  /** `MHS-Sim` unless given. */
  profile?: Profile;
  /** The claim; `CL3` unless given. */
  level?: Level;
  /** Lets tests move hardware. */
  allowActuation?: boolean;
  /** Sends no command at all. */
  readOnly?: boolean;
  fixtures?: Fixtures;
  approvals?: Approval[];
  sourceCommit?: string;
  /** Also runs those extended tests that are about the driver's own code and manifest. */
  driverTests?: boolean;
  /** Also runs all the extended tests. */
  extended?: boolean;
  /** Folders of specs, one of them with suite.yaml; the packaged specs unless given. */
  specs?: string[];
  /** The deadline of every request. */
  timeoutMs?: number;
  /** Aborting it ends the run as Ctrl-C does. */
  signal?: AbortSignal;
};

/** How the command line follows a run. */
export type Observers = {
  onOutcome?(outcome: TestOutcome): void;
  onExchange?(testId: string, exchange: Exchange): void;
  onProgress?(line: string): void;
  /** Once this gives true, only the run's checks of itself still run. */
  bailsAt?(entry: TestOutcome['entry']): boolean;
  /** What is amiss before the first test. */
  onWarning?(line: string): void;
};

export type Settings = RunOptions &
  Required<Pick<RunOptions, 'profile' | 'level' | 'allowActuation' | 'readOnly'>> & {
    /** The fixtures came with the subject: they are its author's word, and not the operator's. */
    bundledFixtures?: boolean;
  };

export function choose<T extends string>(what: string, given: string, choices: readonly T[]): T {
  const choice = choices.find((known) => known.toLowerCase() === String(given).trim().toLowerCase());
  if (choice === undefined) throw new UsageError(`${what} must be one of ${choices.join(', ')}, not "${given}"`);
  return choice;
}

/** A caller in plain JavaScript may pass anything, and only `true` itself allows actuation. */
export function settingsOf(options: RunOptions, source?: Source): Settings {
  const { sourceCommit, timeoutMs, approvals } = options;
  const fixtures = options.fixtures ?? (source && 'fresh' in source ? source.fixtures?.() : undefined);
  if (sourceCommit !== undefined && !/^[0-9a-f]{40}([0-9a-f]{24})?$/i.test(sourceCommit)) {
    throw new UsageError('the source commit must be a whole hash: 40 or 64 hexadecimal digits');
  }
  if (timeoutMs !== undefined && !(Number.isInteger(timeoutMs) && timeoutMs >= 1 && timeoutMs <= BOUNDS.waitMs)) {
    throw new UsageError(`the timeout must be a whole number of milliseconds, from 1 to ${BOUNDS.waitMs}`);
  }
  return {
    ...options,
    profile: choose('the profile', options.profile ?? 'MHS-Sim', PROFILES),
    level: choose('the level', options.level ?? 'CL3', LEVELS),
    allowActuation: options.allowActuation === true,
    readOnly: Boolean(options.readOnly),
    sourceCommit: sourceCommit?.toLowerCase(),
    bundledFixtures: fixtures !== options.fixtures,
    fixtures: fixtures && parseFixtures(fixtures, 'the fixtures'),
    approvals: approvals && parseApprovals(approvals, 'the approvals'),
  };
}
