import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quote } from 'shlex';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../schemas/package-file.js';

export const BIN = packageFile('dist', 'mhs-run.js');

/** Starts the built command. `until(pattern)` waits for its output, and `ended` gives its result. */
export function start(args, { env = {}, cwd = packageFile() } = {}) {
  const { MHS_TOKEN, NODE_EXTRA_CA_CERTS, FORCE_COLOR, ...inherited } = process.env;
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...inherited, ...env } });
  const seen = { stdout: '', stderr: '', output: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
      seen.output += text;
      child.emit('output');
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...seen }));
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await ended;
  });
  async function until(pattern) {
    while (!pattern.test(seen.output)) {
      const gone = await Promise.race([once(child, 'output').then(() => false), ended]);
      if (gone && !pattern.test(seen.output)) throw new Error(`it ended without ${pattern}:\n${seen.output}`);
    }
    return pattern.exec(seen.output);
  }
  return { child, ended, until };
}

/** Runs the built command to its end: `{ code, stdout, stderr, output }`. */
export function mhsRun(args, options = {}) {
  return start(args, options).ended;
}

/** Serves a reference subject until the test ends, and gives its URL. */
export async function served(...args) {
  return (await start(['serve', ...args, '--port', '0']).until(/http:\S+(?=\n)/))[0];
}

/** A value for `--command`: Node with these arguments. */
export function nodeCommand(...args) {
  return [process.execPath, ...args].map(quote).join(' ');
}

/** An empty folder that lasts as long as the test. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mhs-run-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}

export function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}
