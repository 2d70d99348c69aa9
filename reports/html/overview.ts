import { LEVEL_NAMES, type TestEntry } from '../../schemas/result.js';
import { NOT_CERTIFIED } from '../disclaimers.js';
import { ladder, levelAwarded, type Rung } from '../levels.js';
import { PAST_TENSE } from '../limitations.js';
import type { StoredReport } from '../report.js';
import { isLocalSuite } from '../suite-version.js';
import { safeText } from '../terminal/safe-text.js';
import { tally } from '../terminal/summary.js';

type Award = { level: string; headline: string; tone: string };
type RungView = Record<'level' | 'name' | 'state' | 'tone' | 'count', string> & {
  tests: { status: string; title: string }[];
};
type Overview = Record<'tags' | 'warnings' | 'limitations' | 'disclaimers', string[]> & {
  award: Award;
  subject: string;
  ladder: RungView[];
  facts: { label: string; value: string }[];
};

const MAX_SUBJECT = 200;
const MAX_TEXT = 4000;

const RUNG_TONES: Record<Rung['state'], string> = {
  reached: 'pass',
  stopped: 'fail',
  'held back': 'warn',
  'not claimed': 'idle',
  'no required test': 'idle',
};

function award(report: StoredReport): Award {
  const level = levelAwarded(report);
  if (level === null) return { level: 'none', headline: 'No level achieved', tone: 'fail' };
  const name = `${level} ${LEVEL_NAMES[level]}`;
  if (level === report.level_claimed) return { level, headline: `${name}, as claimed`, tone: 'pass' };
  return { level, headline: `${name}, short of the claimed ${report.level_claimed}`, tone: 'warn' };
}

function rungView({ level, state, required, passed }: Rung, report: StoredReport): RungView {
  return {
    level,
    name: LEVEL_NAMES[level],
    state,
    tone: RUNG_TONES[state],
    count: required === 0 ? '' : `${passed} of ${required} required`,
    tests: report.tests
      .filter((entry) => entry.level === level && entry.required)
      .map(({ id, status }) => ({ status, title: `${id} ${PAST_TENSE[status]}` })),
  };
}

function warnings(report: StoredReport): string[] {
  const edited = 'This run used edited specs, so it is no result of the standard suite. See the limitations.';
  const unchecked =
    'The report calls itself verified. No signature was checked, so it counts as self-tested (CON-037).';
  return [
    ...(isLocalSuite(report.suite_version) ? [edited] : []),
    ...(report.issuer?.kind === 'verified' ? [unchecked] : []),
  ];
}

function facts({ subject, environment, issuer, report_digest }: StoredReport): Overview['facts'] {
  return Object.entries({
    Devices: environment.endpoint_ids?.join(', '),
    Protocol: subject.mhs_version && `MHS ${subject.mhs_version}`,
    'Source commit': subject.source_commit,
    Date: environment.date,
    'Run by': `${environment.suite} on ${environment.os}`,
    Options: environment.notes,
    Issuer: issuer?.name,
    'Manifest digest': subject.manifest_digest,
    'Report digest': report_digest,
  }).flatMap(([label, value]) => (value ? [{ label, value: safeText(value, MAX_TEXT) }] : []));
}

/** The parts of the page that speak of the whole run. */
export function overview(report: StoredReport): Overview {
  const day = report.environment.date.slice(0, 'YYYY-MM-DD'.length);
  return {
    award: award(report),
    subject: safeText(report.subject.id, MAX_SUBJECT),
    tags: [report.profile, `suite ${report.suite_version}`, 'self-tested', day],
    warnings: warnings(report),
    ladder: ladder(report.tests, report.level_claimed).map((rung) => rungView(rung, report)),
    facts: facts(report),
    limitations: (report.limitations ?? []).map((line) => safeText(line, MAX_TEXT)),
    disclaimers: report.disclaimers.map(({ text }) => safeText(text)),
  };
}

/** A partial run awards nothing, so its page must not look like a report's. */
export function partialOverview(entries: readonly TestEntry[], notices: readonly string[]): Overview {
  return {
    award: { level: 'none', headline: 'A partial run, which awards no level', tone: 'idle' },
    subject: tally(entries),
    tags: [],
    warnings: [],
    ladder: [],
    facts: [],
    limitations: notices.map((line) => safeText(line, MAX_TEXT)),
    disclaimers: [NOT_CERTIFIED],
  };
}
