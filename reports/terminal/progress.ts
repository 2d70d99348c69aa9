import type { TestOutcome } from '../../schemas/result.js';
import { safeText } from './safe-text.js';
import { palette, type Style, verdictWord } from './style.js';

const ID_WIDTH = 10;
const MAX_REASON = 120;
const SLOW_MS = 250;

/** The line for a test that has finished. A failure is explained later, in the summary. */
export function renderProgress({ entry, skips }: TestOutcome, style: Style): string {
  const reason = entry.status === 'skip' ? (skips[0]?.reason ?? entry.detail) : undefined;
  const remarks = [
    ...(entry.required ? [] : ['optional']),
    ...(entry.duration_ms >= SLOW_MS ? [`${(entry.duration_ms / 1000).toFixed(1)} s`] : []),
    ...(reason ? [safeText(reason, MAX_REASON)] : []),
  ];
  const aside = remarks.length === 0 ? '' : palette(style).dim(` (${remarks.join('; ')})`);
  const verdict = verdictWord(entry.status, style);
  return `  ${verdict}  ${entry.level}  ${entry.id.padEnd(ID_WIDTH)}  ${safeText(entry.name)}${aside}`;
}
