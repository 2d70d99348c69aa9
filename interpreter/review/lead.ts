import type { Explanation } from './explain.js';
import { flattened, type Line } from './outline.js';

const LINES = 10;
const WIDTH = 120;
const LABEL = 12;

const labelled = (label: string, text: string): string => `${label.padEnd(LABEL)}${text}`;

/** As many whole items as fit on one line, and always the first. */
export function listed(label: string, items: readonly string[], separator = '; '): string[] {
  const line = (count: number): string =>
    labelled(
      label,
      [...items.slice(0, count), ...(count < items.length ? [`and ${items.length - count} more`] : [])].join(separator),
    );
  const fitting = items.findLastIndex((_, index) => line(index + 1).length <= WIDTH);
  return items.length > 0 ? [line(Math.max(fitting, 0) + 1)] : [];
}

function withoutCleanup(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => (line.cleanup ? [] : { ...line, parts: withoutCleanup(line.parts) }));
}

/**
 * Ten lines at most: the head, what is sent, when it skips, and what must hold. The sentences that its catches break
 * come first, as they are what the test is for; the others mostly set the scene.
 */
export function lead(
  head: readonly string[],
  { steps, needs, catches = [] }: Pick<Explanation, 'steps' | 'needs'> & Partial<Pick<Explanation, 'catches'>>,
  gateSkips: string,
): string[] {
  const lines = flattened(withoutCleanup(steps));
  const methods = [...new Set(lines.flatMap(({ method }) => method ?? []))];
  const top = [
    ...head,
    ...listed('Sends', methods.length > 0 ? methods : ['no request of its own'], ', '),
    ...listed('Skips', [...needs.map((need) => `without ${need}`), gateSkips].filter(Boolean)),
  ];
  const isCaught = ({ sentence }: Line): number => Number(catches.some(({ fails }) => fails === sentence));
  const demands = lines.filter(({ kind, says }) => kind === 'assertion' && !says.startsWith('is remarked'));
  const sentences = [
    ...new Set(
      demands
        .toSorted((a, b) => isCaught(b) - isCaught(a))
        .map(({ sentence, says }) => `${sentence}${says.startsWith('should') ? ' (or it warns)' : ''}`),
    ),
  ];
  const shown = sentences.slice(0, LINES - top.length - 1);
  const rest = sentences.length - shown.length;
  return [
    ...top,
    ...shown.map((sentence, index) => labelled(index === 0 ? 'Must hold' : '', sentence)),
    labelled('', `${rest > 0 ? `and ${rest} more; ` : ''}--full gives every step and condition`),
  ];
}
