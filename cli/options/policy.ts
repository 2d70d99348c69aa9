import type { Observers, RunOptions } from '../../interpreter/run/options.js';
import { renderExchange } from '../../reports/terminal/exchange.js';
import { renderProgress } from '../../reports/terminal/progress.js';
import { readApprovals, readFixtures } from '../../schemas/user-files.js';
import { type Output, sayLines, stderr } from '../terminal.js';
import type { PolicyFlags } from './groups.js';

export function policyOf({
  allowActuation,
  readOnly,
  fixtures,
  approvals,
  timeout,
  sourceCommit,
}: PolicyFlags): RunOptions {
  return {
    allowActuation,
    readOnly,
    sourceCommit,
    timeoutMs: timeout,
    fixtures: fixtures === undefined ? undefined : readFixtures(fixtures),
    approvals: approvals === undefined ? undefined : readApprovals(approvals),
  };
}

export function sayProgress(line: string): void {
  sayLines(stderr, [`mhs-run: ${line}`]);
}

export function observersOn(output: Output, trace: boolean | undefined): Observers {
  return {
    onProgress: sayProgress,
    onWarning: (line) => sayProgress(`warning: ${line}`),
    onOutcome: (outcome) => output.line(renderProgress(outcome, output.style)),
    onExchange: trace ? (id, exchange) => output.line(renderExchange(id, exchange, output.style)) : undefined,
  };
}
