import type { SourceLine } from '../../schemas/diagnostic.js';
import { safeText } from './safe-text.js';

/** A mark as it lies on the screen, counted from 0. */
type Span = { start: number; end: number; label: string };

type MarkedLine = { text: string; carets: string; labels: string[] };

const MAX_LINE = 140;
const KEPT_AT_EACH_END = 24;
const MAX_LABEL = 200;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/gu;

function width(text: string): number {
  return [...text.replace(/\p{Mn}/gu, '').replace(WIDE, '  ')].length;
}

function shortened(piece: string): string {
  const characters = [...piece];
  if (characters.length <= 2 * KEPT_AT_EACH_END + 1) return piece;
  return [...characters.slice(0, KEPT_AT_EACH_END), '…', ...characters.slice(-KEPT_AT_EACH_END)].join('');
}

/** A long line loses the middle of each stretch between the ends of its marks, so that every mark stays in view. */
function layOut({ text, marks }: SourceLine): { shown: string; spans: Span[] } {
  const clamp = (offset: number): number => Math.min(Math.max(offset, 0), text.length);
  const ranges = marks.map(({ column, length, label }) => ({
    from: clamp(column - 1),
    to: clamp(column - 1 + length),
    label: safeText(label ?? '', MAX_LABEL),
  }));
  const edges = [...new Set([0, text.length, ...ranges.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  const columns = new Map<number, number>();
  let shown = '';
  for (const [index, edge] of edges.entries()) {
    columns.set(edge, width(shown));
    const piece = text.slice(edge, edges[index + 1]).replaceAll('\t', ' ');
    shown += safeText(text.length > MAX_LINE ? shortened(piece) : piece);
  }
  const spans = ranges.map(({ from, to, label }): Span => {
    const start = columns.get(from) ?? 0;
    return { start, end: Math.max(columns.get(to) ?? 0, start + 1), label };
  });
  return { shown, spans: spans.sort((a, b) => a.start - b.start) };
}

function place(row: string, column: number, text: string): string {
  return `${row}${' '.repeat(Math.max(0, column - width(row)))}${text}`;
}

/** One row where the labels fit side by side; else a row each, the rightmost first, with bars down to the others. */
function labelRows(spans: readonly Span[]): string[] {
  if (spans.length === 0) return [];
  const fit = spans.every((span, index) => span.start + width(span.label) < (spans[index + 1]?.start ?? Infinity));
  if (fit) return [spans.reduce((row, span) => place(row, span.start, span.label), '')];
  return spans.toReversed().map(({ start, label }) => {
    const waiting = new Set(spans.map((span) => span.start).filter((column) => column < start));
    const bars = [...waiting].reduce((row, column) => place(row, column, '|'), '');
    return place(bars, start, label);
  });
}

export function markLine(line: SourceLine): MarkedLine {
  const { shown, spans } = layOut(line);
  const carets = spans.reduce((row, { start, end }) => row.padEnd(start).padEnd(end, '^'), '');
  return { text: shown, carets, labels: labelRows(spans.filter((span) => span.label !== '')) };
}
