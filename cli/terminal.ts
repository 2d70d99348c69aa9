import { Console } from 'node:console';
import { safeText } from '../reports/terminal/safe-text.js';
import type { Style } from '../reports/terminal/style.js';

export type Output = { style: Style; line(text: string): void };

function outputOn(stream: NodeJS.WriteStream): Output {
  // A reader that has gone, as `head` does, must not end a run that is moving a machine.
  stream.on('error', () => undefined);
  const colour = stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return { style: { colour }, line: (text) => void stream.write(`${text}\n`) };
}

export const stdout: Output = outputOn(process.stdout);
export const stderr: Output = outputOn(process.stderr);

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
  stdout.line(JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escaped));
}

/** What a driver's module logs goes to stderr, since stdout may be a report. */
export function keepStdoutClean(): void {
  globalThis.console = new Console(process.stderr);
}

export async function flush(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
}
