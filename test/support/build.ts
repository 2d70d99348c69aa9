import { execFileSync } from 'node:child_process';

/** Vitest's global setup: what is under test is always built from today's source. */
export default function buildOnce() {
  execFileSync(
    process.execPath,
    ['--import', 'tsx', 'generators/build.ts', '--if-stale', '--no-types', '--for-tests'],
    {
      stdio: 'inherit',
    },
  );
}
