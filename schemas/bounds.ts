const MIB = 1024 * 1024;

/** What mhs-run itself will take on. Past one of these it refuses, and names the bound. */
export const BOUNDS = {
  /** The size of one reply or event, and of a text that an expression makes. */
  replyBytes: 128 * MIB,
  /** The values in one reply or JSON file: parsed, `[[],[],…]` takes many times the room of its text. */
  replyValues: 4_000_000,
  /** The members of one object in either. */
  objectMembers: 500_000,
  /** The size of a report, manifest, bundle, fixture or other data file. */
  dataFileBytes: 64 * MIB,
  /** The size of one spec or procedure. */
  specFileBytes: MIB,
  /** The depth of a reply, a file, a schema, or a chain of `$ref`s. */
  nesting: 128,
  /** The items of a loop or a range, and the events that one listener keeps. */
  loopItems: 100_000,
  /** The time of one expression. */
  expressionMs: 20_000,
  /** The items of all lists that one expression makes. An object counts as 32, and a text as one for 8 characters. */
  expressionItems: 32_000_000,
  /** The parts of one expression that are under way at once, which ends a runaway recursion. */
  expressionDepth: 20_000,
  /** The time of one schema check or regular expression. */
  schemaCheckMs: 2_000,
  /** The faults that one schema check collects. */
  schemaErrors: 100_000,
  /** The subschemas that `$ref`s may apply to one value. */
  refExpansions: 10_000,
  /** The characters of a pattern in an endpoint's schema. */
  patternLength: 10_000,
  /** The longest deadline, `--timeout`, `wait` or `within_ms`. */
  waitMs: 600_000,
  /** The time for an in-process endpoint to start, or to close, unless `--timeout` sets another. */
  inProcessMs: 30_000,
  /** The time for a live process to load its code. */
  startMs: 300_000,
  /** How often a request that was refused as too fast is sent again. */
  rateRetries: 5,
  /** The longest wait that an endpoint may ask for before such a retry. */
  rateWaitMs: 60_000,
  /** The time-outs in a row after which a method is no longer tried. */
  silences: 2,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
