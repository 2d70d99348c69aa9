const MIB = 1024 * 1024;

/** What mhs-run itself will take on. Past one of these it refuses, and names the bound. */
export const BOUNDS = {
  replyBytes: 64 * MIB,
  dataFileBytes: 64 * MIB,
  specFileBytes: MIB,
  nesting: 128,
  loopItems: 100_000,
  expressionMs: 20_000,
  schemaCheckMs: 2_000,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
