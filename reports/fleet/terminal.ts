import { safeText } from '../terminal/safe-text.js';
import { palette, type Style } from '../terminal/style.js';
import { NOT_CERTIFIED } from '../terminal/summary.js';
import { countOf, type FleetResult, headline, type Row, standingOf } from './result.js';
import { reasonsOf, someSubjects, whose } from './wording.js';

const SHOWN_CAUSES = 20;
const LONGEST_TEXT = 240;
const COLOURS = { passed: 'green', failed: 'red', error: 'red', missing: 'yellow' } as const;
const COUNTED = ['pass', 'fail', 'warn', 'skip'] as const;

function tableLines({ rows }: FleetResult, style: Style): string[] {
  const paint = palette(style);
  const width = rows.reduce((widest, { name }) => Math.max(widest, name.length), 'subject'.length);
  const line = (row: Row): string =>
    [
      safeText(row.name).padEnd(width),
      paint[COLOURS[row.state]](standingOf(row).padEnd(8)),
      ...COUNTED.map((verdict) => String(row.marks.trim() ? countOf(row, verdict) : '').padStart(4)),
      safeText((row.note ?? '').replace(/\n.*/s, ''), LONGEST_TEXT),
    ]
      .join('  ')
      .trimEnd();
  return [paint.bold(['subject'.padEnd(width), 'result  ', ...COUNTED].join('  ')), ...rows.map(line)];
}

function causeLines({ causes }: FleetResult, style: Style): string[] {
  if (causes.length === 0) return [];
  const paint = palette(style);
  const lines = causes.slice(0, SHOWN_CAUSES).flatMap((cause) => {
    const label = [cause.test, whose(cause) && `(${whose(cause)})`].filter(Boolean).join(' ');
    return [
      `${String(cause.subjects.length).padStart(5)}  ${safeText(`${label}  ${cause.what}`, LONGEST_TEXT)}`,
      `       ${paint.dim(safeText(someSubjects(cause)))}`,
    ];
  });
  const more = causes.length - SHOWN_CAUSES;
  return [paint.bold('By cause'), ...lines, ...(more > 0 ? [`  and ${more} more, which --html and --json give`] : [])];
}

function trendLines({ rows }: FleetResult, trend: 'worse' | 'better', style: Style): string[] {
  const lines = rows
    .filter((row) => row.trend === trend)
    .flatMap((row) => [
      `  ${safeText(row.name)}`,
      ...reasonsOf(row).map((why) => `    ${safeText(why, 2 * LONGEST_TEXT)}`),
    ]);
  const heading = palette(style)[trend === 'worse' ? 'red' : 'green'](`Got ${trend}`);
  return lines.length > 0 ? [heading, ...lines] : [];
}

export function renderFleet(result: FleetResult, style: Style): string {
  const paint = palette(style);
  return [
    tableLines(result, style),
    causeLines(result, style),
    trendLines(result, 'better', style),
    trendLines(result, 'worse', style),
    [paint.bold(headline(result)), paint.dim(NOT_CERTIFIED)],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
