import { type Changes, describeChanges } from '../changes.js';
import { safeText } from './safe-text.js';
import { palette, type Style } from './style.js';

const LONGEST_LINE = 400;

/** What got worse comes last, where a terminal leaves it in view. */
export function renderChanges(changes: Changes, baseline: string, style: Style): string {
  const paint = palette(style);
  const than = `than in ${safeText(baseline)}`;
  const indented = (which: 'worse' | 'better'): string[] =>
    describeChanges(changes, which).map((line) => `  ${safeText(line, LONGEST_LINE)}`);
  const [better, worse, { length: left }] = [indented('better'), indented('worse'), changes.not_compared];
  return [
    ...(better.length > 0 ? [paint.green(`Better ${than}`), ...better] : []),
    ...(left > 0 ? [paint.dim(`${left} test(s) of that report did not run here`)] : []),
    ...(worse.length > 0 ? [paint.red(`Worse ${than}`), ...worse] : [`Nothing is worse ${than}.`]),
  ].join('\n');
}
