import { statSync } from 'node:fs';
import { FLEET_KIND } from '../reports/fleet/json.js';
import { MARKDOWN_MARK } from '../reports/fleet/markdown.js';
import { readJsonFile, readTextFile, UsageError } from '../schemas/input-file.js';
import { asObject } from '../schemas/json.js';

export const RECORD_KIND = 'mhs-run.fleet-record';

/** How an earlier output, of this release or any before it, is told from every other file. */
const KINDS = {
  report: (file) => {
    const { report_digest, suite_version, tests } = asObject(readJsonFile(file));
    return typeof report_digest === 'string' && typeof suite_version === 'string' && Array.isArray(tests);
  },
  page: (file) => /^<!doctype html>.{0,4000} · mhs-run<\/title>/s.test(readTextFile(file)),
  'JUnit file': (file) => /^<\?xml [^>]*>\s*<testsuites name="mhs-run"/.test(readTextFile(file)),
  badge: (file) => /^<svg [^>]* aria-label="MHS CL\d .* Report sha256:/s.test(readTextFile(file)),
  'fleet result': (file) => asObject(readJsonFile(file)).kind === FLEET_KIND,
  'fleet record': (file) => asObject(readJsonFile(file)).kind === RECORD_KIND,
  'fleet summary': (file) => readTextFile(file).startsWith(MARKDOWN_MARK),
  // The recording of any other device cannot be made again.
  recording: (file) => {
    const { kind, device } = asObject(readJsonFile(file));
    return kind === 'mhs.reference.replay-bundle' && asObject(asObject(device).vendor).name === 'mhs-run';
  },
} satisfies Record<string, (file: string) => boolean>;

export type OutputKind = keyof typeof KINDS;

/** An empty file is a place kept for an output, as by mktemp, unless it is code such as `__init__.py`. */
const CODE = /\.(py|[cm]?[jt]s|ya?ml)$/i;

function isOfKind(file: string, kind: OutputKind): boolean {
  try {
    return KINDS[kind](file);
  } catch {
    return false;
  }
}

/**
 * Whether `file` holds an earlier output of this kind. Anything else there is refused: nobody can list all that a
 * driver imports or reads, so a file is judged by what it holds.
 */
export function holdsEarlier(kind: OutputKind, file: string, flag: string): boolean {
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined || (size === 0 && !CODE.test(file))) return false;
  if (isOfKind(file, kind)) return true;
  throw new UsageError(
    `${flag} would write over ${file}, which is no earlier ${kind} of mhs-run; name another file, or remove that one`,
  );
}
