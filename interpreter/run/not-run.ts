import type { SuiteTest, TestOutcome } from '../../schemas/result.js';

/** The outcome of a test that did not run. Nothing has shown that it does not apply, so `required` errs high. */
export function notRun(
  { id, name, level, spec_ref }: SuiteTest,
  required: boolean,
  reason: string,
  remedy: string,
): TestOutcome {
  const entry = { id, name, level, spec_ref, status: 'skip', required, duration_ms: 0, detail: reason } as const;
  return { entry, sentences: [], failures: [], skips: [{ reason, remedy }], exchanges: [] };
}
