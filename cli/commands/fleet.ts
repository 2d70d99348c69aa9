import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fleetJson } from '../../reports/fleet/json.js';
import { fleetResult } from '../../reports/fleet/result.js';
import { renderFleet } from '../../reports/fleet/terminal.js';
import { linkTarget } from '../../reports/save-report.js';
import { UsageError } from '../../schemas/input-file.js';
import { EXIT } from '../exit-codes.js';
import { mergeShards } from '../fleet/merge.js';
import { checkOwnPages, FLEET_KINDS, fleetRenderings } from '../fleet/outputs.js';
import { isWorker } from '../fleet/pool.js';
import { planFleet, runFleet } from '../fleet/run-fleet.js';
import { FleetStore, type Roster } from '../fleet/store.js';
import { fleetSubjects } from '../fleet/subjects.js';
import { work } from '../fleet/worker.js';
import { type FleetFlags, RUNNING_KEYS } from '../options/fleet.js';
import { flagOf } from '../options/parsers.js';
import { Outputs } from '../outputs.js';
import { printJson, say, stderr, stdout } from '../terminal.js';

/** The subjects to show, and how to come by their results; `gather` gives false after an interrupt. */
type Gathering = { roster: Roster; names: string[]; load: FleetStore['load']; gather(): Promise<boolean> };

export async function fleet(paths: string[], flags: FleetFlags): Promise<number> {
  if (isWorker) return work().then(() => EXIT.ok);
  const { roster, names, load, gather } = flags.merge
    ? merging(paths, flags, flags.merge)
    : await running(paths, flags);
  const baseline = flags.baseline === undefined ? undefined : baselineIn(flags.baseline, roster, flags.outDir);
  const output = flags.json ? stderr : stdout;
  const outputs = new Outputs(flags, paths, output, FLEET_KINDS);
  checkOwnPages(flags.html, names);
  return outputs.during(async () => {
    if (!(await gather())) {
      say(
        output,
        flags.outDir ? 'interrupted; --resume does what is missing' : 'interrupted; nothing was kept without --out-dir',
      );
      return EXIT.interrupted;
    }
    const result = fleetResult(names, roster.tests, load, baseline);
    if (flags.json) printJson(fleetJson(result));
    output.line(`\n${renderFleet(result, output.style)}`);
    const faults = await outputs.write(() => fleetRenderings(result, flags.html, load));
    if (faults.length > 0) return EXIT.usage;
    return result.rows.some(({ objects }) => objects) ? EXIT.belowLevel : EXIT.ok;
  });
}

async function running(paths: string[], flags: FleetFlags): Promise<Gathering> {
  if (flags.resume && flags.outDir === undefined)
    throw new UsageError('--resume needs the --out-dir of the earlier run');
  const { subjects, ignored } = fleetSubjects(paths);
  const plan = await planFleet(subjects, flags);
  for (const file of ignored) say(stderr, `note: ${file} is neither a folder nor a fleet file, and is left out`);
  const names = plan.jobs.map(({ name }) => name);
  const store = new FleetStore(flags.outDir ?? scratchFolder());
  store.check(names);
  return { roster: plan.roster, names, load: (name) => store.load(name), gather: () => runFleet(plan, store, flags) };
}

function merging(paths: string[], flags: FleetFlags, folders: string[]): Gathering {
  const stray = paths[0] ?? RUNNING_KEYS.filter((key) => flags[key] !== undefined).map(flagOf)[0];
  if (stray !== undefined) throw new UsageError(`--merge runs nothing, so ${stray} cannot go with it`);
  const { roster, load } = mergeShards(folders);
  const store = flags.outDir === undefined ? undefined : new FleetStore(flags.outDir);
  store?.check(roster.names);
  async function gather(): Promise<boolean> {
    for (const name of store ? roster.names : []) {
      const found = load(name);
      if (found) store?.save(name, found, { job: found.job, run: found.run });
      if (!found || found.problem) store?.setAside(name);
      if (!found) store?.forget(name);
    }
    store?.saveRoster(roster);
    return true;
  }
  return { roster, names: roster.names, load, gather };
}

/** Reads it through once, so that a damaged report is found before the run and not after it. */
function baselineIn(folder: string, { names }: Roster, outDir: string | undefined): FleetStore['loadEarlier'] {
  if (outDir !== undefined && linkTarget(outDir) === linkTarget(folder))
    throw new UsageError('--out-dir would write over the --baseline; name another folder');
  const store = new FleetStore(folder);
  if (names.filter((name) => store.loadEarlier(name)).length === 0)
    throw new UsageError(`${folder} holds no report of any of these subjects, such as ${names[0]}.json`);
  return (name) => store.loadEarlier(name);
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'mhs-run-fleet-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
