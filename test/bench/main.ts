// Prints the table of docs/benchmark.md. An argument keeps to the rows whose name holds it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../schemas/package-file.js';
import { benchFile, ENV, measure } from './measure.js';

const mhsRun = (line) => ['dist/mhs-run.js', ...line.split(' ')];
const BARE_NODE = ['-e', '0'];
const servers = [];

async function serve(args) {
  const server = spawn(process.execPath, args, { cwd: packageFile(), env: ENV, stdio: ['ignore', 'pipe', 'inherit'] });
  servers.push(server);
  const [url] = await Promise.race([
    once(server.stdout, 'data'),
    once(server, 'exit').then(() => Promise.reject(new Error('a server did not start'))),
  ]);
  return String(url).trim();
}

const againstNode = (line, target) => ({
  name: `\`${line}\``,
  against: '`node -e 0`',
  target,
  rounds: 15,
  commands: () => [mhsRun(line), BARE_NODE],
});
const devices = (name) => mhsRun(`--factory test/bench/subjects.mjs:${name}`);
const receipts = async (count) =>
  mhsRun(`--only EVID-010,EVID-015,EVID-016 --endpoint ${await serve([benchFile('serve-receipts.mjs'), count])}`);

const scratch = mkdtempSync(join(tmpdir(), 'mhs-run-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

function fleetOf(count, subject) {
  const file = join(scratch, `${count}.yaml`);
  const subjects = Array.from({ length: count }, (_, index) => ({ name: `subject-${index}`, ...subject }));
  writeFileSync(file, JSON.stringify({ subjects }));
  return mhsRun(`fleet ${file} --out-dir ${join(scratch, String(count))}`);
}

const loopOf = (count, line) => [
  '-e',
  `for (let i = 0; i < ${count}; i++) require('node:child_process').execFileSync(process.execPath, ${JSON.stringify(mhsRun(line))})`,
];

const ROWS = [
  againstNode('specs/ --reference conveyor --level CL4', '18 ×, 150 MB'),
  againstNode('--reference conveyor --only OP-003', '8 ×'),
  againstNode('check specs/op/OP-003.yaml', '8 ×'),
  againstNode('check test/bench/specs/TBENCH-001.yaml', '8 ×'),
  againstNode('validate reports/conveyor-cl4.json', '8 ×'),
  {
    name: '1,000 requests over HTTP, two assertions each',
    against: 'a bare `node:http` loop',
    target: '2 ×',
    rounds: 11,
    async commands() {
      const url = await serve(mhsRun('serve conveyor --port 0'));
      return [mhsRun(`test/bench/specs --endpoint ${url}`), [benchFile('bare-loop.mjs'), url]];
    },
  },
  {
    name: 'the same 1,000 requests to a server that writes head and body apart',
    against: 'one that writes them together',
    target: '2.5 ×',
    rounds: 5,
    async commands() {
      const requests = async (manner) =>
        mhsRun(`test/bench/specs --endpoint ${await serve([benchFile('serve-apart.mjs'), manner])}`);
      return [await requests('apart'), await requests('together')];
    },
  },
  {
    name: '100 devices of 20 limited bindings, CL3',
    against: '10 devices',
    target: '12 ×',
    rounds: 3,
    commands: () => [devices('hundredDevices'), devices('tenDevices')],
  },
  {
    name: 'the evidence tests on 50,000 receipts',
    against: '5,000 receipts',
    target: '12 ×',
    rounds: 3,
    commands: async () => [await receipts('50000'), await receipts('5000')],
  },
  {
    name: '`--extended --level CL4` on the served `bench --test-profile`',
    against: 'the same without `--extended`',
    target: '30 s',
    rounds: 3,
    async commands() {
      const line = `--level CL4 --require-level CL2 --strict --endpoint ${await serve(mhsRun('serve bench --test-profile --port 0'))}`;
      return [mhsRun(`${line} --extended`), mhsRun(line)];
    },
  },
  {
    name: 'a fleet of 20 conveyors',
    against: 'a loop of single runs',
    target: '0.5 ×',
    rounds: 3,
    commands: () => [fleetOf(20, { reference: 'conveyor' }), loopOf(20, '--reference conveyor')],
  },
  {
    name: 'a fleet of 1,000 arms',
    against: '100 arms',
    target: '11 ×',
    rounds: 1,
    commands: () => [fleetOf(1000, { reference: 'arm' }), fleetOf(100, { reference: 'arm' })],
  },
];

const figures = ({ ms, megabytes }) => `${Math.round(ms).toLocaleString('en')} ms, ${Math.round(megabytes)} MB`;

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Work | Measured | Against | Measured | Ratio | Target |\n|---|--:|---|--:|--:|--:|');
for (const { name, against, target, rounds, commands } of ROWS.filter((row) =>
  row.name.includes(process.argv[2] ?? ''),
)) {
  try {
    const [work, base] = measure(await commands(), rounds);
    console.log(
      `| ${[name, figures(work), against, figures(base), `${(work.ms / base.ms).toFixed(work.ms < base.ms ? 2 : 1)} ×`, target].join(' | ')} |`,
    );
  } finally {
    for (const server of servers.splice(0)) server.kill();
  }
}
