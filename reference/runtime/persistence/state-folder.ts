import * as fs from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../../schemas/input-file.js';
import { isObject, type JsonObject } from '../../../schemas/json.js';
import { newUlid } from '../ids.js';

const NEWLINE = 0x0a;
const OWNER_ONLY = 0o600;

/** The folders that endpoints of this process hold; its own id in any other lock is left over from an earlier one. */
const held = new Set<string>();

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The files of one endpoint's state (CORE-170). Each write is on the disk when it returns true. */
export class StateFolder {
  readonly #path: string;
  /** Logs that end in a failed write. Anything after it would turn a torn end into damage in the middle. */
  readonly #broken = new Set<string>();
  #isOpen = true;

  constructor(private readonly given: string) {
    fs.mkdirSync(given, { recursive: true });
    this.#path = fs.realpathSync(given);
    this.#lock();
  }

  refusal(why: string): UsageError {
    return new UsageError(`the state folder ${this.given} cannot be used: ${why}`);
  }

  has(name: string): boolean {
    return fs.lstatSync(this.#file(name), { throwIfNoEntry: false }) !== undefined;
  }

  read(name: string): Buffer {
    return fs.readFileSync(this.#file(name));
  }

  /** The records of a log. A last line that a crash cut short is moved aside (CORE-173). */
  readLog(name: string): JsonObject[] {
    if (!this.has(name)) return [];
    const bytes = this.read(name);
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    const records: JsonObject[] = [];
    for (let start = 0; start < whole; start = bytes.indexOf(NEWLINE, start) + 1) {
      const record = parseObject(bytes.toString('utf8', start, bytes.indexOf(NEWLINE, start)));
      if (!record) throw this.refusal(`line ${records.length + 1} of ${name} is damaged`);
      records.push(record);
    }
    if (whole < bytes.length) {
      const aside = this.#file(`${name}.torn-${newUlid()}`);
      fs.writeFileSync(aside, bytes.subarray(whole), { mode: OWNER_ONLY, flush: true });
      fs.truncateSync(this.#file(name), whole);
      process.emitWarning(`the last line of ${name} was cut short, and is now in ${aside}`);
    }
    return records;
  }

  append(name: string, ...records: JsonObject[]): boolean {
    if (this.#broken.has(name)) return false;
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    const written = this.#write(() => fs.appendFileSync(this.#file(name), lines, { mode: OWNER_ONLY, flush: true }));
    if (!written) this.#broken.add(name);
    return written;
  }

  replace(name: string, document: JsonObject): boolean {
    return this.#write(() => {
      const draft = this.#file(`${name}.new`);
      fs.writeFileSync(draft, `${JSON.stringify(document)}\n`, { mode: OWNER_ONLY, flush: true });
      fs.renameSync(draft, this.#file(name));
      this.#flushNames();
    });
  }

  setAside(name: string, why: string): void {
    fs.renameSync(this.#file(name), this.#file(`${name}.${why}-${newUlid()}`));
  }

  close(): void {
    this.#write(() => fs.rmSync(this.#file('lock')));
    this.#isOpen = false;
    held.delete(this.#path);
  }

  #file(name: string): string {
    return join(this.#path, name);
  }

  #write(action: () => void): boolean {
    try {
      if (this.#isOpen) action();
      return this.#isOpen;
    } catch {
      return false;
    }
  }

  #flushNames(): void {
    // Windows cannot open a folder.
    if (process.platform === 'win32') return;
    const folder = fs.openSync(this.#path, 'r');
    try {
      fs.fsyncSync(folder);
    } finally {
      fs.closeSync(folder);
    }
  }

  /** Node has no `flock`, so the lock names its process, and that of a dead one is taken over. */
  #lock(): void {
    if (held.has(this.#path)) throw this.refusal('another endpoint of this process uses it');
    if (this.has('lock')) {
      const pid = Number(this.read('lock').toString());
      if (pid > 0 && pid !== process.pid && isAlive(pid)) {
        throw this.refusal(`process ${pid} uses it; if that is no endpoint, remove the file lock`);
      }
      fs.rmSync(this.#file('lock'));
    }
    fs.writeFileSync(this.#file('lock'), `${process.pid}\n`, { flag: 'wx' });
    held.add(this.#path);
  }
}
