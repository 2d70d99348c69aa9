import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { PageSources } from '../reports/html.js';
import { levelAwarded } from '../reports/levels.js';
import type { StoredReport } from '../reports/report.js';
import { checkWritable, type Destination, reportText } from '../reports/save-report.js';
import { messageOf, UsageError } from '../schemas/input-file.js';
import type { Awaitable } from '../schemas/json.js';
import type { Level } from '../schemas/result.js';
import { EXIT } from './exit-codes.js';
import { flagOf } from './options/parsers.js';
import { holdsEarlier, type OutputKind } from './output-kinds.js';
import { withoutSecrets } from './secrets.js';
import { flush, type Output, say, stderr, stdoutFault } from './terminal.js';

type Key = 'out' | 'html' | 'badge' | 'markdown' | 'junit';
export type Kinds = Partial<Record<Key, OutputKind>>;
/** One that gives nothing writes no file. */
export type Renderings = Partial<Record<Key, () => Awaitable<string | undefined>>>;

/** JUnit is last, so that it can tell of the others. */
const RUN_KINDS: Kinds = { out: 'report', html: 'page', badge: 'badge', junit: 'JUnit file' };

type Paths = Partial<Record<Key, string>>;
type Place = Destination & { key: Key; kind: OutputKind; path: string };

/** Why a command that did its work exits 5 all the same, and the level that it was to reach. */
export type Gate = { objections: readonly string[]; requireLevel?: Level };

const UNFINISHED = 'mhs-run ended without a valid report, as after an interrupt; its log says why';

/** The same for every name of one file: a link, another letter case, a linked folder. */
function identity(path: string): string {
  if (!existsSync(path)) return resolve(path);
  const { dev, ino } = statSync(path, { bigint: true });
  return ino === 0n || !statSync(path).isFile() ? resolve(path) : `${dev}:${ino}`;
}

/** The files of a command. Once it has begun, each is this command's own or is not there. */
export class Outputs {
  readonly #places: Place[] = [];
  readonly #saved = new Set<Key>();
  readonly #output: Output;
  /** Where the earlier report waits until there is a new one. */
  #setAside: string | undefined;

  /** Changes nothing, and refuses a path that cannot be written, is an input, or holds something else. */
  constructor(paths: Paths, inputs: readonly (string | undefined)[], output: Output, kinds: Kinds = RUN_KINDS) {
    this.#output = output;
    const taken = new Set(inputs.flatMap((path) => (path === undefined ? [] : identity(path))));
    for (const [key, kind] of Object.entries(kinds) as [Key, OutputKind][]) {
      const path = paths[key];
      if (path === undefined) continue;
      const place = { ...checkWritable(path), key, kind, path };
      const names = [path, place.file ?? path].map(identity);
      if (names.some((name) => taken.has(name)))
        throw new UsageError(`${flagOf(key)} would write over ${path}, which this command also uses`);
      for (const name of names) taken.add(name);
      if (this.#earlierAt(place) && key === 'out') holdsEarlier(kind, `${place.file}.previous`, '--out');
      this.#places.push(place);
    }
  }

  /** Earlier outputs go first, so that none stands for this run even if the process is killed. */
  async during(work: () => Promise<number>): Promise<number> {
    const junit = this.#places.find(({ key }) => key === 'junit');
    const unfinished = junit && (await import('../reports/junit.js')).renderUnfinishedJunit;
    for (const place of this.#places) this.#withdraw(place);
    if (junit?.file && unfinished) junit.write(unfinished(UNFINISHED));
    let reason = UNFINISHED;
    try {
      return await work();
    } catch (error) {
      reason = withoutSecrets(messageOf(error));
      throw error;
    } finally {
      if (junit && unfinished && !this.#saved.has('junit')) await this.#write(junit, () => unfinished(reason));
      if (this.#setAside && this.#saved.has('out')) rmSync(this.#setAside, { force: true });
      else if (this.#setAside) say(stderr, `this run wrote no report; the earlier one is now ${this.#setAside}`);
    }
  }

  /** Writes each file, whatever becomes of the others, and gives what went wrong. `of` sees what has so far. */
  async write(of: (faults: readonly string[]) => Renderings): Promise<string[]> {
    const faults: string[] = [];
    const renderings = of(faults);
    for (const place of this.#places) {
      faults.push(...(await this.#write(place, () => renderings[place.key]?.())));
      if (this.#saved.has(place.key)) say(this.#output, `saved ${place.path}`);
    }
    return faults;
  }

  /** Writes the files of a run, and gives the exit code. A partial run has no `report`. */
  async save(report: StoredReport | undefined, sources: PageSources, gate: Gate): Promise<number> {
    const badge = this.#places.find(({ key }) => key === 'badge');
    // A run without a level has failed already; to `render`, the badge that it cannot make is the fault.
    const unearned = badge && gate.requireLevel && report && levelAwarded(report) === null;
    if (unearned) say(this.#output, `no level was achieved, so there is no ${badge.path}`);
    const faults = await this.write((soFar) => ({
      out: () => report && reportText(report),
      html: async () => (await import('../reports/html.js')).renderHtml(report, sources),
      badge: async () => (report && !unearned ? (await import('../reports/badge.js')).renderBadge(report) : undefined),
      junit: async () => {
        // A write that failed is told of later.
        await flush();
        const objections = [...gate.objections, ...soFar, ...[stdoutFault() ?? []].flat()];
        const { renderJunit } = await import('../reports/junit.js');
        return report && renderJunit(report, sources.outcomes, { ...gate, objections, table: sources.table });
      },
    }));
    if (faults.length > 0) return EXIT.usage;
    return gate.objections.length > 0 ? EXIT.belowLevel : EXIT.ok;
  }

  #earlierAt({ key, kind, file }: Place): boolean {
    return file !== undefined && holdsEarlier(kind, file, flagOf(key));
  }

  /** The others can be rendered again from a report; a report cannot be made again. */
  #withdraw(place: Place): void {
    const { key, file } = place;
    if (file === undefined || !this.#earlierAt(place)) return;
    if (key === 'out') {
      this.#setAside = `${file}.previous`;
      renameSync(file, this.#setAside);
    } else rmSync(file);
  }

  /** Gives what went wrong, if anything did. */
  async #write(place: Place, render: () => Awaitable<string | undefined>): Promise<string[]> {
    try {
      const text = await render();
      if (text === undefined) return [];
      // Something else may have come to lie there during the run.
      this.#earlierAt(place);
      place.write(text);
      this.#saved.add(place.key);
      return [];
    } catch (error) {
      say(stderr, `mhs-run: ${messageOf(error)}`);
      return [messageOf(error)];
    }
  }
}
