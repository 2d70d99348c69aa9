import { safeText } from '../terminal/safe-text.js';
import { NOT_CERTIFIED } from '../terminal/summary.js';
import { countOf, type FleetResult, headline, standingOf } from './result.js';
import { reasonsOf, someSubjects, whose } from './wording.js';

export const MARKDOWN_MARK = '<!-- mhs-run fleet -->';

/** Four such tables stay under the 65,536 characters of a comment on GitHub. */
const TABLE_CHARACTERS = 15_000;

/** In a code span nothing is a link, a mention or markup. */
function code(text: string | undefined): string {
  return text ? `\`${safeText(text, 300).replaceAll('`', "'").replaceAll('\\', '⧵').replaceAll('|', '\\|')}\`` : '';
}

function table(heading: string, columns: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const lines = [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  let length = 0;
  const shown = lines.filter((line) => {
    length += line.length;
    return length <= TABLE_CHARACTERS;
  });
  const rest = lines.length - shown.length;
  return [`### ${heading}`, shown.join('\n'), ...(rest > 0 ? [`And ${rest} more.`] : [])];
}

/** For a pull request: what needs a look comes first. */
export function renderFleetMarkdown(result: FleetResult): string {
  const { rows, causes } = result;
  const trend = (which: 'worse' | 'better'): string[] =>
    table(
      `Got ${which}`,
      ['Subject', 'Why'],
      rows.filter((row) => row.trend === which).map((row) => [code(row.name), code(reasonsOf(row).join('; '))]),
    );
  const blocks = [
    `${MARKDOWN_MARK}\n## mhs-run: ${headline(result)}`,
    ...trend('worse'),
    ...trend('better'),
    ...table(
      'By cause',
      ['Subjects', 'Test', 'About', 'What', 'Who'],
      causes.map((cause) => [
        cause.subjects.length,
        code(cause.test),
        whose(cause),
        code(cause.what),
        code(someSubjects(cause)),
      ]),
    ),
    ...table(
      'Subjects',
      ['Subject', 'Result', 'Failed', 'Note'],
      rows
        .toSorted((a, b) => Number(a.state === 'passed') - Number(b.state === 'passed'))
        .map((row) => [code(row.name), standingOf(row), countOf(row, 'fail'), code(row.note)]),
    ),
    NOT_CERTIFIED,
  ];
  return `${blocks.join('\n\n')}\n`;
}
