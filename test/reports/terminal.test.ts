import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it } from 'vitest';
import { renderDiagnostic, renderFaults } from '../../reports/terminal/diagnostic.js';
import { renderExchange } from '../../reports/terminal/exchange.js';
import { renderProgress } from '../../reports/terminal/progress.js';
import { safeText } from '../../reports/terminal/safe-text.js';
import { renderSummary } from '../../reports/terminal/summary.js';
import { cappedRun, exchange, HOSTILE, hostileRun, movedAgain, sampleReport, UNSEEN } from './sample-run.js';

const plain = { colour: false };
const golden = (name, text) => expect(`${text}\n`).toMatchFileSnapshot(`golden/${name}.txt`);
const summary = (run, style = plain) =>
  renderSummary({ outcomes: [], notices: [], rerun: (id) => `mhs-run --only ${id} --trace`, ...run }, style);

/** A fault on one line, with marks given as the text that they lie under and a label. */
function marked(code, text, marks, line = 7) {
  const spans = marks.map(([part, label]) => ({ column: text.indexOf(part) + 1, length: part.length, label }));
  const place = { file: 'a.yaml', line, column: 1, excerpt: [{ line, text, marks: spans }] };
  return { code, message: 'the message', place };
}

describe('a diagnostic', () => {
  it('shows the values under their carets', () => {
    expect(renderDiagnostic(movedAgain, plain).split('\n')).toEqual([
      '  the device does not move again',
      '  --> specs/op/OP-003.yaml:27:35',
      '   |',
      '27 |   the device does not move again: $after.revision = $between.revision',
      '   |                                   ^^^^^^^^^^^^^^^   ^^^^^^^^^^^^^^^^^',
      '   |                                   5                 4',
    ]);
  });

  it('keeps marks in place on awkward lines', () => {
    const sides = [
      ['$a', '"a long value" (string)'],
      ['$b', '12345678 (number)'],
    ];
    const faults = [
      marked('colliding', 'x: $a = $b + $c', [...sides, ['$c', '1']], 1234),
      marked('nested', 'x: $count($a) > 0', [['$count($a)', '0'], sides[0]]),
      marked('long-line', `${'before '.repeat(40)}$a${' between'.repeat(40)} $b`, sides),
      marked('long-value', 'x: $a', [['$a', 'v'.repeat(5000)]]),
      marked('wide-and-unseen', '温度\t😀 e\u0301 \u202e: $a', [sides[0]]),
      { ...marked('unlabelled', 'stpes:', [['stpes']]), notes: ['in a test'], suggestion: 'did you mean steps?' },
      marked('empty-line', '', [['', 'here']]),
      { code: 'nowhere', message: 'there is no such folder' },
    ];
    return golden('diagnostics', renderFaults(faults, plain));
  });
});

describe('the summary', () => {
  it('of a clean run', () => golden('summary-clean', summary({ report: sampleReport() })));

  it('of a capped run', () => golden('summary-capped', summary({ ...cappedRun(), notices: ['a notice'] })));

  it('of a partial run', () => golden('summary-partial', summary({ outcomes: cappedRun().outcomes.slice(4) })));

  it('says achieved=none, below even CL0', () => {
    const text = summary({ report: sampleReport({ 'ADPT-005': { status: 'fail' } }), requireLevel: 'CL0' });
    expect(text).toMatch(/^achieved=none .*\nThat is below the required level, CL0/m);
  });

  it('does not call a run short that reached the required level', () => {
    expect(summary({ ...cappedRun(), requireLevel: 'CL1' })).not.toContain('below the required');
  });

  it('shows three failures of a test and counts the rest', () => {
    const run = cappedRun();
    run.outcomes.find(({ failures }) => failures.length > 0).failures = Array(10).fill(movedAgain);
    expect(summary(run).match(/-->/g)).toHaveLength(3);
    expect(summary(run)).toContain('and 7 more failures');
  });

  it('differs in colour by colour alone', () => {
    const coloured = summary(cappedRun(), { colour: true });
    expect(coloured).toContain('\u001b[31m');
    expect(stripVTControlCharacters(coloured)).toBe(summary(cappedRun()));
  });
});

it('prints a line for each test and two for each exchange', () => {
  const lines = cappedRun().outcomes.flatMap((outcome) => [
    ...outcome.exchanges.map((each) => renderExchange(outcome.entry.id, each)),
    renderProgress(outcome, plain),
  ]);
  return golden('progress', lines.join('\n'));
});

describe("an endpoint's text", () => {
  it('is spelt out where it would act, and left alone elsewhere', () => {
    expect(safeText('a\u001b[2J\r\n\u009b\u202e\u2066\ud800 温度 é 😀')).toBe(
      'a\\u001b[2J\\r\\n\\u009b\\u202e\\u2066\\ud800 温度 é 😀',
    );
  });

  it('can neither steer the terminal nor begin a line', () => {
    const run = hostileRun();
    const text = [
      summary({ ...run, notices: [HOSTILE], rerun: () => HOSTILE }),
      summary({ report: run.report }),
      ...run.outcomes.map((outcome) => renderProgress(outcome, plain)),
      ...run.outcomes.flatMap(({ exchanges }) => exchanges.map((each) => renderExchange('OP-003', each))),
    ].join('\n');
    expect(text).toContain('\\u001b[2J');
    expect(text).not.toMatch(UNSEEN);
    expect(text).not.toMatch(/^\s*achieved=CL4/m);
  });

  it('is still JSON in a trace', () => {
    const request = { text: `${HOSTILE}\u{E0041}` };
    const [line] = renderExchange('OP-003', { ...exchange, request }).split('\n');
    expect(JSON.parse(line.replace('OP-003 -> ', ''))).toEqual(request);
  });
});
