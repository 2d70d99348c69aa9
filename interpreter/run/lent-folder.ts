import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const GONE = { recursive: true, force: true, maxRetries: 3 };

/** A temporary folder that the run lends to an endpoint for its state. */
export class LentFolder {
  readonly #root = mkdtempSync(join(tmpdir(), 'mhs-run-state-'));
  readonly path = join(this.#root, 'state');

  constructor() {
    mkdirSync(this.path);
  }

  /** Stands in for a kill where no process can be killed: all that `end` writes to the folder is undone. */
  async unchangedBy(end: () => Promise<void>): Promise<void> {
    const copy = join(this.#root, 'copy');
    cpSync(this.path, copy, { recursive: true, preserveTimestamps: true });
    await end();
    rmSync(this.path, GONE);
    renameSync(copy, this.path);
  }

  remove(): void {
    rmSync(this.#root, GONE);
  }
}
