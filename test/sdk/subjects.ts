import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { isPackage } from '../../interpreter/run/python.js';
import { packageFile } from '../../schemas/package-file.js';
import { ENV } from '../bench/measure.js';

export const PYTHON = process.env.PYTHON ?? 'python3';
export const BIN = packageFile('dist', 'mhs-run.js');

const HERE = packageFile('test', 'sdk');
export const SCRATCH = mkdtempSync(join(tmpdir(), 'mhs-run-sdk-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true }));

const spawned = (program, args, env) =>
  spawnSync(program, args, { cwd: HERE, env: { ...ENV, ...env }, encoding: 'utf8' });

export const python = (args) => spawned(PYTHON, args);

function reportOf(program, args, env) {
  const out = join(SCRATCH, 'report.json');
  rmSync(out, { force: true });
  const startedAt = performance.now();
  const { stdout, stderr } = spawned(program, [...args, '--out', out], env);
  const ms = performance.now() - startedAt;
  if (!existsSync(out)) throw new Error(`no report from ${args.join(' ')}:\n${stdout}${stderr}`);
  return { ...JSON.parse(readFileSync(out, 'utf8')), ms };
}

export const ourReport = (args, env) => reportOf(process.execPath, [BIN, ...args], env);
export const theirReport = (args, env) => reportOf(PYTHON, ['-m', 'mhs.conformance', ...args], env);

function reference(name, MHS_SUBJECT = '') {
  const args = ['--factory', `subjects:${name}`, '--level', 'CL4'];
  return { name, ours: [...args, '--python', PYTHON], theirs: args, env: { MHS_SUBJECT } };
}

function driverPackage(folder) {
  const fixtures = join(folder, 'fixtures', 'conformance.json');
  return {
    name: basename(folder),
    ours: ['--package', folder, '--python', PYTHON],
    theirs: ['--factory', 'subjects:package', ...(existsSync(fixtures) ? ['--fixtures', fixtures] : [])],
    env: { MHS_SUBJECT: folder },
  };
}

const inside = (folder) =>
  (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(folder, name));

export function realSubjects() {
  const references = ['conveyor', 'conveyor_test_profile', 'lab', 'arm', 'arm_noise'].map((name) => reference(name));
  const example = driverPackage(packageFile('docs', 'example', 'bath'));
  const root = process.env.OPENMHS_ROOT;
  if (!root) return [...references, example];
  const folders = [...inside(join(root, 'MHS/sdk/examples')), ...inside(join(root, 'MHS/drivers')).flatMap(inside)];
  const replay = reference('replay', join(root, 'MHS/sdk/docs/reports/replay-bundle-conveyor.json'));
  return [...references, replay, example, ...folders.filter(isPackage).map(driverPackage)];
}
