import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import { split } from 'shlex';
import { BOUNDS } from '../../../schemas/bounds.js';
import { messageOf, UsageError } from '../../../schemas/input-file.js';
import type { Exit, Frame, Patience, Reply } from '../transport.js';
import { excerpt } from './decode.js';
import { LineTransport } from './lines.js';
import { HAS_GROUPS, ProcessGroup } from './process-group.js';

const TAIL_BYTES = 4_096;
const TAIL_LINES = 12;
/** The exit status, the last reply and the last of stderr come separately, and a grandchild may hold the pipes. */
const LAST_WORDS_MS = 500;
const FIRST_LINE_MS = 5_000;
const LINE_EVERY_MS = 10_000;

/** An endpoint that runs as our child, and speaks on its stdin and stdout. */
export class ChildTransport extends LineTransport {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #group: ProcessGroup;
  #stderrTail = Buffer.alloc(0);
  #lastWords: NodeJS.Timeout | undefined;
  #closing: Promise<void> | undefined;

  /**
   * A text is split into words as a shell would, and a list is the words. `fill` may then change each.
   * With `loading`, the first reply may take as long as a live process needs to load, unless the user has set `timeoutMs`.
   */
  constructor(
    command: string | string[],
    private loading?: Patience,
    fill = (word: string): string => word,
  ) {
    const child = start(command, fill);
    super(child.stdout, child.stdin);
    this.#child = child;
    this.#group = new ProcessGroup(child);
    child.stderr.on('data', (chunk: Buffer) => {
      this.#stderrTail = Buffer.concat([this.#stderrTail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    });
    child.on('error', (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'ENOENT' ? 'no such program (the command runs without a shell)' : error.message;
      this.markGone(`could not start ${excerpt(child.spawnfile)}: ${cause}`);
    });
    child.on('exit', () => this.streamEnded('the endpoint exited'));
    child.on('close', () => this.#reportEnd('the endpoint exited'));
  }

  override exchange(frame: Frame): Promise<Reply> {
    const { loading } = this;
    if (!loading) return super.exchange(frame);
    this.loading = undefined;
    const say = (waitedMs: number): void => {
      loading.onProgress?.(`waiting for the endpoint's first reply, ${waitedMs / 1000} s${this.silence()}`);
      timer = setTimeout(say, LINE_EVERY_MS, waitedMs + LINE_EVERY_MS);
    };
    let timer = setTimeout(say, FIRST_LINE_MS, FIRST_LINE_MS);
    const timeoutMs = loading.timeoutMs === undefined ? BOUNDS.startMs : frame.timeoutMs;
    return super.exchange({ ...frame, timeoutMs }).finally(() => clearTimeout(timer));
  }

  /** Resolves when the child and all that it started have ended. */
  override close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  async hangUp(patienceMs: number): Promise<Exit> {
    const hasExited = (): boolean => this.#child.exitCode !== null || this.#child.signalCode !== null;
    await super.close();
    if (!hasExited())
      await once(this.#child, 'exit', { signal: AbortSignal.timeout(patienceMs) }).catch(() => undefined);
    return { exited: hasExited(), status: this.#child.exitCode };
  }

  /** Ends the whole group now, with no time to reach a safe state. */
  kill(): void {
    this.#group.kill();
  }

  takeStderr(): string[] {
    const text = stripVTControlCharacters(this.#stderrTail.toString());
    this.#stderrTail = Buffer.alloc(0);
    const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
    // The indent is kept, as the carets of a Python traceback rest on it.
    return lines.slice(-TAIL_LINES).map((line) => /^ {0,80}/.exec(line)?.[0] + excerpt(line));
  }

  protected override streamEnded(cause: string): void {
    this.#lastWords ??= setTimeout(() => this.#reportEnd(cause), LAST_WORDS_MS).unref();
  }

  #reportEnd(cause: string): void {
    const { exitCode, signalCode } = this.#child;
    if (signalCode) this.markGone(`the endpoint was ended by ${signalCode}`);
    else this.markGone(exitCode === null ? cause : `the endpoint exited with status ${exitCode}`);
  }

  async #shutDown(): Promise<void> {
    await super.close();
    await this.#group.end();
    await finished(this.#child.stderr, { signal: AbortSignal.timeout(LAST_WORDS_MS) }).catch(() => undefined);
    for (const stream of this.#child.stdio) stream?.destroy();
  }
}

function start(command: string | string[], fill: (word: string) => string): ChildProcessWithoutNullStreams {
  // The token is for HTTP. A child that never has it cannot print it.
  const { MHS_TOKEN: _token, ...env } = process.env;
  try {
    const [program, ...words] = typeof command === 'string' ? commandWords(command) : command;
    if (!program) throw new Error('it names no program');
    return spawn(program, words.map(fill), { env, detached: HAS_GROUPS });
  } catch (error) {
    throw new UsageError(`the endpoint's command cannot be run: ${messageOf(error)}`);
  }
}

/** No command line can hold it. */
const STAND_IN = '\0';

/** Splits as a POSIX shell would. On Windows a backslash belongs to a path, and escapes only a double quote. */
export function commandWords(line: string, platform: string = process.platform): string[] {
  if (platform !== 'win32') return split(line);
  return split(line.replace(/\\(?!")/g, STAND_IN)).map((word) => word.replaceAll(STAND_IN, '\\'));
}
