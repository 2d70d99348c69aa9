import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { jsonText } from '../schemas/i-json.js';
import { messageOf, UsageError } from '../schemas/input-file.js';
import type { StoredReport } from './report.js';

/** The file that a path stands for, through symbolic links, whether or not it or its folder exists yet. */
export function linkTarget(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false }) || dirname(path) === path) return fs.realpathSync.native(path);
  const folder = linkTarget(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? linkTarget(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** /dev/stdout may lead to a socket, which cannot be opened, or to a log file, which must not be replaced. */
function ownStream(file: fs.Stats): NodeJS.WriteStream | undefined {
  return [process.stdout, process.stderr].find((stream) => {
    const open = fs.fstatSync(stream.fd);
    return open.ino !== 0 && open.ino === file.ino && open.dev === file.dev;
  });
}

function replaceFile(target: string, text: string, mode: number | undefined): void {
  const draft = join(dirname(target), `.mhs-run-${randomUUID()}.tmp`);
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    fs.writeFileSync(draft, text, { flag: 'wx', flush: true });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export type Destination = {
  /** The regular file that a write makes or replaces. A pipe, a device and our own stdout have none. */
  file?: string;
  /** The file gets the permissions that it had when it was looked up. */
  write(text: string): void;
};

function nearestExisting(path: string): string {
  return fs.existsSync(path) ? path : nearestExisting(dirname(path));
}

function lookUp(path: string): Destination {
  if (path === '') throw new Error('the path is empty');
  const found = fs.statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory() || path.endsWith(sep)) throw new Error('it names a folder');
  const stream = found && ownStream(found);
  if (stream) return { write: (text) => stream.write(text) };
  if (found) fs.accessSync(path, fs.constants.W_OK);
  if (found && !found.isFile()) return { write: (text) => fs.writeFileSync(path, text) };
  const file = linkTarget(path);
  const folder = nearestExisting(dirname(file));
  if (!fs.statSync(folder).isDirectory()) throw new Error(`${folder} is no folder`);
  fs.accessSync(folder, fs.constants.W_OK);
  return { file, write: (text) => replaceFile(file, text, found?.mode) };
}

function attempt<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

/** Refuses a bad path and writes nothing, so that a run need not be spent to find out. */
export function checkWritable(path: string): Destination {
  const { file, write } = attempt(path, () => lookUp(path));
  return { file, write: (text) => attempt(path, () => write(text)) };
}

/** A reader finds the old file or the whole new one. Links are followed, and missing folders are made. */
export function writeAtomically(path: string, text: string): void {
  checkWritable(path).write(text);
}

export function reportText(report: StoredReport): string {
  return `${jsonText(report, 2)}\n`;
}

export function saveReport(report: StoredReport, path: string): void {
  writeAtomically(path, reportText(report));
}
