import type { Diagnostic, Place } from '../../schemas/diagnostic.js';
import { safeText } from './safe-text.js';
import { markLine } from './source-line.js';
import { palette, type Style } from './style.js';

const MAX_SENTENCE = 1000;

function placeLines({ file, line, column, excerpt }: Place, style: Style): string[] {
  const paint = palette(style);
  const digits = Math.max(2, ...excerpt.map((source) => String(source.line).length));
  const row = (text: string, number = ''): string => `${paint.blue(`${number.padStart(digits)} |`)} ${text}`.trimEnd();
  const rows = excerpt.flatMap((source) => {
    const { text, carets, labels } = markLine(source);
    const below = carets === '' ? [] : [paint.red(carets), ...labels.map((label) => paint.yellow(label))];
    return [row(text, String(source.line)), ...below.map((marks) => row(marks))];
  });
  const arrow = `${' '.repeat(digits)}${paint.blue('-->')} ${safeText(file)}:${line}:${column}`;
  return rows.length === 0 ? [arrow] : [arrow, row(''), ...rows];
}

/** The message, the place with its carets and values, then notes and a suggestion. It goes under a heading. */
export function renderDiagnostic({ message, place, notes = [], suggestion }: Diagnostic, style: Style): string {
  const paint = palette(style);
  return [
    `  ${paint.bold(safeText(message, MAX_SENTENCE))}`,
    ...(place ? placeLines(place, style) : []),
    ...notes.map((note) => `  ${paint.dim('note:')} ${safeText(note, MAX_SENTENCE)}`),
    ...(suggestion ? [`  ${paint.cyan('help:')} ${safeText(suggestion, MAX_SENTENCE)}`] : []),
  ].join('\n');
}

/** Faults of specs, each under its code. */
export function renderFaults(faults: readonly Diagnostic[], style: Style): string {
  const paint = palette(style);
  return faults
    .map((fault) => `${paint.bold(paint.red('ERROR'))} ${fault.code}\n${renderDiagnostic(fault, style)}`)
    .join('\n\n');
}
