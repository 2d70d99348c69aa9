import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fleetJson } from '../../reports/fleet/json.js';
import { renderFleetJunit } from '../../reports/fleet/junit.js';
import { renderFleetMarkdown } from '../../reports/fleet/markdown.js';
import type { FleetResult, Row, SubjectRun } from '../../reports/fleet/result.js';
import { writeAtomically } from '../../reports/save-report.js';
import type { TestEntry } from '../../schemas/result.js';
import { holdsEarlier } from '../output-kinds.js';
import type { Kinds, Renderings } from '../outputs.js';

export const FLEET_KINDS: Kinds = { out: 'fleet result', html: 'page', markdown: 'fleet summary', junit: 'JUnit file' };

const pagesBeside = (page: string): string => `${page.replace(/\.html?$/i, '')}-subjects`;
const ownPage = (page: string, name: string): string => join(pagesBeside(page), `${name}.html`);

export function checkOwnPages(page: string | undefined, names: readonly string[]): void {
  if (page !== undefined) for (const name of names) holdsEarlier('page', ownPage(page, name), '--html');
}

async function renderPages(
  result: FleetResult,
  page: string,
  runOf: (name: string) => SubjectRun | undefined,
): Promise<string> {
  const { renderHtml } = await import('../../reports/html.js');
  const { renderFleetPage } = await import('../../reports/fleet/page.js');
  const ran = (row: Row): boolean => row.state === 'passed' || row.state === 'failed';
  for (const row of result.rows) {
    const run = ran(row) ? runOf(row.name) : undefined;
    rmSync(ownPage(page, row.name), { force: true });
    if (!run) continue;
    const { report, tests } = run;
    const table = { version: report?.suite_version ?? '', tests: [...result.tests] };
    const bare = { sentences: [], failures: [], skips: [], exchanges: [] };
    const outcomes = report ? undefined : tests.map((entry) => ({ ...bare, entry: entry as TestEntry }));
    writeAtomically(ownPage(page, row.name), renderHtml(report, { table, outcomes }));
  }
  const folder = encodeURIComponent(basename(pagesBeside(page)));
  return renderFleetPage(result, (row) => (ran(row) ? `${folder}/${encodeURIComponent(row.name)}.html` : undefined));
}

/** The page has those of its subjects in a folder beside it. */
export function fleetRenderings(
  result: FleetResult,
  page: string | undefined,
  runOf: (name: string) => SubjectRun | undefined,
): Renderings {
  return {
    out: () => `${JSON.stringify(fleetJson(result), null, 2)}\n`,
    html: () => renderPages(result, String(page), runOf),
    markdown: () => renderFleetMarkdown(result),
    junit: () => renderFleetJunit(result),
  };
}
