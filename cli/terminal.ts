import { Console } from 'node:console';
import { fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { safeText } from '../reports/terminal/safe-text.js';
import type { Style } from '../reports/terminal/style.js';
import { jsonText } from '../schemas/i-json.js';
import { withoutSecrets } from './secrets.js';

export type Output = { style: Style; line(text: string): void };

/** A token of this length is no word of ours. */
const SURELY_SECRET = 8;

const faults = new Map<number, string>();

/** Never throws: a full disk, or a reader that has gone, must not end a run that is moving a machine. */
function writerOn(stream: NodeJS.WriteStream, fd: number): (text: string) => void {
  const failed = (error: NodeJS.ErrnoException): void => {
    // `head` has read all that it wanted.
    if (error.code !== 'EPIPE') faults.set(fd, error.message);
  };
  stream.on('error', failed);
  if (!fstatSync(fd).isFile()) return (text) => void stream.write(text);
  // Node's own stream takes a write that the disk cut short for a whole one.
  return (text) => {
    try {
      writeFileSync(fd, text);
    } catch (error) {
      failed(error as NodeJS.ErrnoException);
    }
  };
}

function outputOn(stream: NodeJS.WriteStream, write: (text: string) => void): Output {
  const colour = stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return { style: { colour }, line: (text) => write(`${withoutSecrets(text, SURELY_SECRET)}\n`) };
}

const [writeOut, writeErr] = [writerOn(process.stdout, 1), writerOn(process.stderr, 2)];

export const stdout: Output = outputOn(process.stdout, writeOut);
export const stderr: Output = outputOn(process.stderr, writeErr);

/** Why some of what was printed did not arrive. */
export function stdoutFault(): string | undefined {
  return faults.has(1) ? `cannot write to stdout: ${faults.get(1)}` : undefined;
}

/** For text that may hold an endpoint's or a file's own words. */
export function say(output: Output, text: string): void {
  sayLines(output, text.split('\n'));
}

/** The same for lines, none of which can then break in two. */
export function sayLines(output: Output, lines: readonly string[]): void {
  output.line(lines.map((line) => safeText(line)).join('\n'));
}

/** JSON leaves C1 controls and direction marks as they are, and a terminal would act on them. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  // As it is: a report's digest covers its text, in which a token is concealed already.
  writeOut(`${jsonText(value, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`);
}

/** What a driver's module logs goes to stderr, since stdout may be a report. */
export function keepStdoutClean(): void {
  const write = (chunk: Buffer, _encoding: string, done: () => void): void => {
    writeErr(withoutSecrets(String(chunk)));
    done();
  };
  globalThis.console = new Console(new Writable({ write }));
}

export async function flush(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}
