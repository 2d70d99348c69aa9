import type { Report } from '../reports/report.js';
import { type Validation, validateAgainst } from '../reports/validate-report.js';
import { UsageError } from '../schemas/input-file.js';
import { asObject, type Json } from '../schemas/json.js';
import { compileSuite } from './compile/compile-suite.js';
import { releasedTable } from './compile/lock.js';
import { Interrupted } from './endpoint/errors.js';
import type { Loopback } from './endpoint/transports/loopback.js';
import { describeEndState, NotSafe, withEndStates } from './run/end-state.js';
import { type RunOptions, settingsOf } from './run/options.js';
import { runWhole } from './run/run-report.js';
import { type EndpointFactory, type EndpointSource, inProcess } from './run/source.js';

export { levelAwarded } from '../reports/levels.js';
export type { Report } from '../reports/report.js';
export { saveReport } from '../reports/save-report.js';
export type { Approval, Fixtures } from '../schemas/fixtures.js';
export type { Level, Profile } from '../schemas/result.js';
export { Harness } from './endpoint/harness/harness.js';
export { Loopback } from './endpoint/transports/loopback.js';
export { type ConnectOptions, connect } from './run/connect.js';
export type { RunOptions } from './run/options.js';
export type { EndpointFactory, EndpointSource as Connection } from './run/source.js';

/** Tests the endpoint that `connect` names. A `Loopback` is used as a plain client, and left open. */
export async function runSuite(connection: EndpointSource | Loopback, options: RunOptions = {}): Promise<Report> {
  const source: EndpointSource =
    'fresh' in connection
      ? connection
      : { fresh: false, open: async () => ({ transport: connection, shared: true, close: async () => undefined }) };
  const settings = settingsOf(options, source);
  const suite = await compileSuite(options.specs);
  if (!suite.whole) throw new UsageError('these paths leave out suite.yaml, and only a whole suite makes a report');
  const { report, interrupted = [], endStates } = await runWhole(suite, source, settings);
  if (!report) throw withEndStates(new Interrupted(['the run was interrupted', ...interrupted].join('; ')), endStates);
  if (endStates.every(({ safe }) => safe)) return report;
  throw Object.assign(new NotSafe(endStates.map(describeEndState).join('\n')), { report });
}

/** Tests fresh endpoints from `factory`, one for each group, with the harness on their bridges. */
export function runSuiteInProcess(factory: EndpointFactory, options: RunOptions = {}): Promise<Report> {
  return runSuite(inProcess(factory), options);
}

/** Checks a report offline against the released suite. */
export function validateReport(report: unknown): Validation {
  return validateAgainst(report as Json, releasedTable(String(asObject(report).suite_version)));
}
