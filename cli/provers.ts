import { fork } from 'node:child_process';
import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Proof } from '../interpreter/prove/prove.js';

export type Prover = (id: string) => Promise<Proof>;

const ASSISTING = 'MHS_RUN_ASSISTING_PROVE';
const MOST_PROCESSES = 4;
/** Fewer are proven sooner than a process starts. */
const TESTS_A_PROCESS = 12;

export const isAssistant = process.env[ASSISTING] !== undefined && process.connected === true;

/** Proves what the process that started this one asks for, until that one lets go. */
export async function assist(prover: Prover): Promise<void> {
  const asked = on(process, 'message', { close: ['disconnect'] });
  for await (const [id] of asked) process.send?.(await prover(String(id)));
}

/** This same command line, in another process. */
function assistant(): { prover: Prover; end(): void } {
  const child = fork(String(process.argv[1]), process.argv.slice(2), {
    env: { ...process.env, [ASSISTING]: '1' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const answers = on(child, 'message', { close: ['exit'] });
  async function prover(id: string): Promise<Proof> {
    child.send(id);
    const { done, value } = await answers.next();
    if (done) throw new Error(`the process that was proving ${id} has ended`);
    return value[0];
  }
  return { prover, end: () => void child.kill() };
}

/** Proves the tests on the machine's cores, and gives the proofs in the order of `ids`. */
export async function* proveInParallel(ids: readonly string[], own: Prover): AsyncGenerator<Proof> {
  const processes = Math.min(availableParallelism(), MOST_PROCESSES, Math.ceil(ids.length / TESTS_A_PROCESS));
  const assistants = Array.from({ length: processes - 1 }, assistant);
  const starts: ((prover: Prover) => Promise<unknown>)[] = [];
  const proofs = ids.map(
    (id) => new Promise<Proof>((resolve, reject) => starts.push((prover) => prover(id).then(resolve, reject))),
  );
  async function work(prover: Prover): Promise<void> {
    for (let start = starts.shift(); start; start = starts.shift()) await start(prover);
  }
  for (const prover of [own, ...assistants.map((each) => each.prover)]) void work(prover);
  try {
    for (const proof of proofs) yield await proof;
  } finally {
    for (const { end } of assistants) end();
  }
}
