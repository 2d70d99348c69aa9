import { validateAgainst } from '../../reports/validate-report.js';
import { UsageError } from '../../schemas/input-file.js';
import { type Json, jsonEquals } from '../../schemas/json.js';
import { FleetStore, type Roster } from './store.js';

type Merged = { roster: Roster; load: FleetStore['load'] };

/** The shards of one fleet, as one. A subject that two of them have is taken from the one that could test it. */
export function mergeShards(folders: readonly string[]): Merged {
  const stores = folders.map((folder) => new FleetStore(folder));
  const [roster, ...others] = stores.map((store) => store.roster()) as [Roster, ...Roster[]];
  for (const [index, other] of others.entries()) {
    const what = other.run !== roster.run ? 'tests or options' : !jsonEquals(other.names, roster.names) && 'subjects';
    if (what)
      throw new UsageError(`${folders[0]} and ${folders[index + 1]} are not of one fleet: their ${what} differ`);
  }
  return {
    roster,
    load(name) {
      const runs = stores.flatMap((store) => store.load(name) ?? []).filter(({ run }) => run === roster.run);
      const found = runs.find(({ problem }) => problem === undefined) ?? runs[0];
      const { report } = found ?? {};
      const table = { version: report?.suite_version ?? '', tests: roster.tests };
      const [fault] = report ? validateAgainst(report as Json, table).faults : [];
      if (fault) throw new UsageError(`the report of ${name} is not valid: ${fault.message}`);
      return found;
    },
  };
}
