// Rewrites the five reference reports in reports/, with the built command. `--verify` runs each again and compares.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { packageFile } from '../schemas/package-file.js';

const BUNDLE = 'reports/conveyor.bundle.json';

/** Each claims CL4, and is named for the level that it achieves. */
const RUNS = [
  { name: 'conveyor', level: 'CL4', subject: ['conveyor'] },
  { name: 'lab', level: 'CL4', subject: ['lab'] },
  { name: 'arm', level: 'CL4', subject: ['arm'] },
  { name: 'arm-seeded', level: 'CL4', subject: ['arm', '--noise'] },
  { name: 'replay', level: 'CL2', subject: ['replay', '--bundle', BUNDLE] },
];

function mhsRun(...args: string[]): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/mhs-run.js', ...args], {
    cwd: packageFile(),
    encoding: 'utf8',
  });
  console.log(status === 0 ? stdout.trim().split('\n').at(-1) : stdout + stderr);
  if (status !== 0) process.exitCode = 1;
}

const { verify } = parseArgs({ options: { verify: { type: 'boolean' } } }).values;
if (!verify) mhsRun('record', '--out', BUNDLE);
for (const { name, level, subject } of RUNS) {
  const file = `reports/${name}-${level.toLowerCase()}.json`;
  if (verify) mhsRun('verify', file, '--reference', ...subject);
  else mhsRun('--reference', ...subject, '--level', 'CL4', '--require-level', level, '--out', file);
}
