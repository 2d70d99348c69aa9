import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { packageFile } from '../../schemas/package-file.js';

// Reading extra certificates triples Node's start-up, and would flatter every ratio. Python keeps its bytecode, as usual.
const { NODE_EXTRA_CA_CERTS, PYTHONDONTWRITEBYTECODE, ...env } = process.env;

export const ENV = env;

export function benchFile(name) {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** One whole process. One that fails has measured nothing. */
function runNode(args) {
  const startedAt = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: packageFile(), env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`node ${args.join(' ')} exited ${status}:\n${stdout}${stderr}`);
  return { ms: performance.now() - startedAt, stderr };
}

/** The median time of each command over interleaved rounds; its peak memory is from a first, untimed run. */
export function measure(commands, rounds) {
  const results = commands.map((args) => {
    const { stderr } = runNode(['--require', benchFile('peak-memory.cjs'), ...args]);
    return { times: [], megabytes: Number(/peak_kib=(\d+)/.exec(stderr)[1]) * 1024e-6 };
  });
  for (let round = 0; round < rounds; round++) {
    for (const [index, args] of commands.entries()) results[index].times.push(runNode(args).ms);
  }
  return results.map(({ times, megabytes }) => ({ ms: times.sort((a, b) => a - b)[rounds >> 1], megabytes }));
}
