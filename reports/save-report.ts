import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { messageOf, UsageError } from '../schemas/input-file.js';
import type { StoredReport } from './report.js';

/** The file that a path stands for, through symbolic links, whether or not it exists yet. */
function linkTarget(path: string): string {
  const folder = fs.realpathSync.native(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? linkTarget(resolve(folder, fs.readlinkSync(path))) : path;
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
  try {
    fs.writeFileSync(draft, text, { flag: 'wx', flush: true });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function writerFor(path: string): (text: string) => void {
  if (path === '') throw new Error('the path is empty');
  const file = fs.statSync(path, { throwIfNoEntry: false });
  if (file?.isDirectory() || path.endsWith(sep)) throw new Error('it names a folder');
  const stream = file && ownStream(file);
  if (stream) return (text) => stream.write(text);
  if (file) fs.accessSync(path, fs.constants.W_OK);
  if (file && !file.isFile()) return (text) => fs.writeFileSync(path, text);
  if (!fs.existsSync(dirname(path))) throw new Error(`there is no folder ${dirname(path)}`);
  const target = linkTarget(path);
  fs.accessSync(dirname(target), fs.constants.W_OK);
  return (text) => replaceFile(target, text, file?.mode);
}

function attempt(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

/** Refuses a bad path and writes nothing, so that a run need not be spent to find out. */
export function checkWritable(path: string): void {
  attempt(path, () => writerFor(path));
}

/** A reader finds the old file or the whole new one. Links are followed; pipes and devices are written in place. */
export function writeAtomically(path: string, text: string): void {
  attempt(path, () => writerFor(path)(text));
}

export function reportText(report: StoredReport): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function saveReport(report: StoredReport, path: string): void {
  writeAtomically(path, reportText(report));
}
