import { UsageError } from '../schemas/input-file.js';
import { NOT_CERTIFIED } from './disclaimers.js';
import { levelAwarded } from './levels.js';
import type { StoredReport } from './report.js';
import { isLocalSuite } from './suite-version.js';
import { xmlText } from './xml-text.js';

/** CON-042 */
const STALE_AFTER_MONTHS = 18;
const NEUTRAL = '#334155';
const MUTED = '#6b7280';
const CHARACTER_WIDTH = 6.2;
const PADDING = 8;

function isStale(date: string, now: Date): boolean {
  const expiry = new Date(date);
  expiry.setUTCMonth(expiry.getUTCMonth() + STALE_AFTER_MONTHS);
  return expiry < now;
}

/** The forms of CON-043. We check no signature, so every report counts as self-tested (CON-037). */
function claimOf(report: StoredReport, now: Date): { text: string; colour: string } {
  if (isLocalSuite(report.suite_version)) {
    throw new UsageError(
      `no badge: suite ${report.suite_version} has edited specs, and a badge claims the standard ones`,
    );
  }
  const level = levelAwarded(report);
  if (level === null) throw new UsageError('no badge: the report awards no level');
  if (level === 'CL0') return { text: 'MHS CL0 · declared', colour: MUTED };
  const { date } = report.environment;
  const claim = `MHS ${level} · ${report.profile} · self-tested`;
  if (isStale(date, now)) return { text: `${claim} · stale`, colour: MUTED };
  return { text: `${claim} · ${date.slice(0, 'YYYY-MM-DD'.length)}`, colour: NEUTRAL };
}

/** An SVG badge. Whoever shows it must link it to the report (CON-044). */
export function renderBadge(report: StoredReport, now: Date = new Date()): string {
  const { text, colour } = claimOf(report, now);
  const textWidth = Math.round(text.length * CHARACTER_WIDTH);
  const width = textWidth + 2 * PADDING;
  const label = xmlText(text);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" viewBox="0 0 ${width} 20" role="img" aria-label="${label}">
  <title>${label}</title>
  <desc>${xmlText(`${NOT_CERTIFIED} Report ${report.report_digest}`)}</desc>
  <rect width="${width}" height="20" rx="3" fill="${colour}"/>
  <text x="${PADDING}" y="14" textLength="${textWidth}" lengthAdjust="spacingAndGlyphs" fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">${label}</text>
</svg>
`;
}
