// Installs the packed tarball and the last commit, each in an empty folder, and tries them as a new user would.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../../schemas/package-file.js';
import { PAGES, runPage } from '../docs/run-page.js';
import { STAND_IN } from '../python/support.js';

const TYPED_USE = `
import { connect, Harness, levelAwarded, Loopback, type Report, runSuite, runSuiteInProcess, saveReport, validateReport } from 'mhs-run';
import { type Bridge, createEndpoint } from 'mhs-run/reference';

const bridge: Bridge = { read: () => ({}), call: (_id, input, { signal }) => (signal.aborted ? null : input) };
const make = () => createEndpoint({ devices: [{ manifest: {}, bridge }] });
const reports: Report[] = [await runSuiteInProcess(make), await runSuite(new Loopback(make())), await runSuite(connect('url'))];
new Harness(make(), { allowActuation: false }).restore();
for (const report of reports) if (validateReport(report).valid && levelAwarded(report) === 'CL3') saveReport(report, 'r.json');
// @ts-expect-error: there is no such level
await runSuite(connect('url'), { level: 'CL9' });
`;

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'mhs-run-install-')));

async function tryInstall(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  for (const [index, page] of PAGES.entries()) {
    const cwd = `${project}-${index}`;
    cpSync(project, cwd, { recursive: true, verbatimSymlinks: true });
    console.log(`ok   ${name}: ${await runPage(page, cwd)} commands of ${page}`);
  }
  const python = ['--factory', packageFile('test', 'python', 'drivers.py:sound'), '--only', 'PROTO-024'];
  run(project, 'env', `PYTHONPATH=${STAND_IN.PYTHONPATH}`, 'npx', 'mhs-run', ...python);
  console.log(`ok   ${name}: a Python factory runs`);
  writeFileSync(join(project, 'use.mts'), TYPED_USE);
  const types = ['--types', 'node', '--typeRoots', packageFile('node_modules', '@types')];
  run(
    project,
    packageFile('node_modules', '.bin', 'tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    ...types,
    'use.mts',
  );
  console.log(`ok   ${name}: the library has its types`);
}

try {
  const tarball = run(packageFile(), 'npm', 'pack', '--pack-destination', scratch).trim().split('\n').at(-1);
  await tryInstall('tarball', join(scratch, tarball));
  await tryInstall(
    'git',
    `git+${pathToFileURL(packageFile())}#${run(packageFile(), 'git', 'rev-parse', 'HEAD').trim()}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
