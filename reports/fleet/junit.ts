import { attributes, failure, junitDocument } from '../junit-xml.js';
import { xmlText } from '../xml-text.js';
import { type FleetResult, type Row, standingOf } from './result.js';
import { reasonsOf } from './wording.js';

const isError = ({ objects, state }: Row): boolean => objects && (state === 'error' || state === 'missing');

function testCase(row: Row): string[] {
  const said = [standingOf(row), ...reasonsOf(row), ...(row.note ? [row.note] : [])].join('\n');
  const verdict = row.objects
    ? failure(row.trend ?? row.state, said, isError(row) ? 'error' : 'failure')
    : `<system-out>${xmlText(said)}</system-out>`;
  return [
    `    <testcase${attributes({ name: row.name, classname: 'mhs.fleet' })}>`,
    `      ${verdict}`,
    '    </testcase>',
  ];
}

/** A case for each subject, red exactly if it decides the exit code. */
export function renderFleetJunit({ rows }: FleetResult): string {
  const errors = rows.filter(isError).length;
  const failures = rows.filter(({ objects }) => objects).length - errors;
  return junitDocument(
    'MHS fleet',
    { tests: rows.length, failures, errors, time: 0 },
    { skipped: 0 },
    rows.flatMap(testCase),
  );
}
