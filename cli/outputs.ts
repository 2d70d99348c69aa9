import { existsSync, lstatSync, realpathSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { PageSources } from '../reports/html.js';
import { strictFailures } from '../reports/known-failures.js';
import type { StoredReport } from '../reports/report.js';
import { checkWritable, reportText, writeAtomically } from '../reports/save-report.js';
import { UsageError } from '../schemas/input-file.js';
import type { TestEntry } from '../schemas/result.js';
import { EXIT } from './exit-codes.js';
import type { OutputFlags } from './options/groups.js';
import { flagOf } from './options/parsers.js';
import { type Output, say } from './terminal.js';

export const OUTPUT_KEYS = ['out', 'html', 'junit', 'badge'] as const;

type Flags = OutputFlags & { out?: string };

/** Before anything is sent, so that no run is spent to learn of a bad path, and no input is written over. */
export function checkOutputs(flags: Flags, inputs: readonly (string | undefined)[]): void {
  const identity = (path: string): string =>
    existsSync(path) && statSync(path).isFile() ? realpathSync(path) : resolve(path);
  const taken = new Set(inputs.flatMap((path) => (path === undefined ? [] : identity(path))));
  for (const key of OUTPUT_KEYS) {
    const path = flags[key];
    if (path === undefined) continue;
    if (taken.has(identity(path)))
      throw new UsageError(`${flagOf(key)} would write over ${path}, which this command also uses`);
    taken.add(identity(path));
    checkWritable(path);
  }
}

export async function writeOutputs(
  report: StoredReport,
  sources: PageSources,
  flags: Flags,
  output: Output,
): Promise<void> {
  const renderings = {
    out: async () => reportText(report),
    html: async () => (await import('../reports/html.js')).renderHtml(report, sources),
    junit: async () => (await import('../reports/junit.js')).renderJunit(report, sources.outcomes),
    badge: async () => (await import('../reports/badge.js')).renderBadge(report),
  };
  for (const key of OUTPUT_KEYS) {
    const path = flags[key];
    if (path === undefined) continue;
    writeAtomically(path, await renderings[key]());
    say(output, `saved ${path}`);
  }
}

/** The badge of an earlier run would be taken for this one's. */
export function withdrawBadge(path: string, output: Output): void {
  const stale = lstatSync(path, { throwIfNoEntry: false })?.isFile();
  if (stale) rmSync(path);
  say(output, `no level was achieved, so ${path} was ${stale ? 'removed' : 'not written'}`);
}

/** What --strict and --known-failures make of the verdicts; they change none. */
export function strictExit(
  entries: readonly TestEntry[],
  known: readonly string[],
  { strict }: OutputFlags,
  output: Output,
): number {
  const { failing, errors } = strictFailures(entries, known);
  for (const error of errors) say(output, `--known-failures: ${error}`);
  const objects = strict === true && failing.length > 0;
  if (objects) say(output, `--strict: ${failing.join(', ')} failed`);
  return objects || errors.length > 0 ? EXIT.belowLevel : EXIT.ok;
}
