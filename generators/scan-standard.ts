import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Requirement, RequirementList } from '../catalogue/requirements.js';
import { readTextFile, UsageError } from '../schemas/input-file.js';
import { compareText } from '../schemas/json.js';

/** A numbered requirement opens its line as `**AREA-NNN.**`, and a core rule as `**CORE-NNN:**`. */
const DEFINITION = /^\*\*(?:([A-Z][A-Z0-9-]*-\d{3})\.|(CORE-\d{3}):)\*\*/;
const NO_GIST = 'No gist has been written yet';

export type Scan = {
  list: RequirementList;
  changes: string[];
  duplicates: Record<string, string[]>;
  nonconforming: string[];
};

type Definition = { id: string; doc: string; line: number };

function definitionsIn(folder: string): Definition[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`there is no folder ${folder}`);
  const docs = readdirSync(folder)
    .filter((name) => /\.md$/i.test(name))
    .sort(compareText);
  const found = docs.flatMap((doc) =>
    readTextFile(join(folder, doc))
      .split('\n')
      .flatMap((text, index) => {
        const [, numbered, id = numbered] = DEFINITION.exec(text) ?? [];
        return id ? [{ id, doc, line: index + 1 }] : [];
      }),
  );
  if (found.length > 0) return found;
  throw new UsageError(
    `no Markdown file in ${folder} has a line that begins **AREA-NNN.**; name the standard's MHS/spec folder`,
  );
}

function changesBetween(before: readonly Requirement[], after: readonly Requirement[]): string[] {
  const [was, is] = [before, after].map((entries) => new Map(entries.map(({ id, doc }) => [id, doc])));
  return [
    ...after.filter(({ id }) => !was?.has(id)).map(({ id, doc }) => `added ${id} (${doc})`),
    ...before.filter(({ id }) => !is?.has(id)).map(({ id, doc }) => `removed ${id} (${doc})`),
    ...after
      .filter(({ id, doc }) => (was?.get(id) ?? doc) !== doc)
      .map(({ id, doc }) => `moved ${id} from ${was?.get(id)} to ${doc}`),
  ];
}

/** Reads the ids from the standard's Markdown. Known ids keep our gists; none of its text is taken. */
export function scanStandard(folder: string, known: RequirementList): Scan {
  const before = [...known.requirements, ...known.core];
  const labels = new Map(before.map((entry) => [entry.id, entry]));
  const first = new Map<string, Requirement>();
  const duplicates: Scan['duplicates'] = {};
  const nonconforming = new Set<string>();
  for (const { id, doc, line } of definitionsIn(folder)) {
    if (id.split('-').length > 2) nonconforming.add(id);
    else if (first.has(id)) duplicates[id] = [...(duplicates[id] ?? []), `${doc}:${line}`];
    else
      first.set(id, { id, doc, line, observable: labels.get(id)?.observable, gist: labels.get(id)?.gist ?? NO_GIST });
  }
  const found = [...first.values()].sort((a, b) => compareText(a.id, b.id));
  const core = found.filter(({ id }) => id.startsWith('CORE-'));
  // The numbered chapters may be given without the core document.
  const list = {
    ...known,
    requirements: found.filter((entry) => !core.includes(entry)),
    core: core.length > 0 ? core : known.core,
  };
  const changes = [
    ...changesBetween(before, [...list.requirements, ...list.core]),
    ...Object.entries(duplicates).map(([id, places]) => `duplicate ${id} is defined again at ${places.join(', ')}`),
    ...[...nonconforming].map((id) => `ignored ${id}, which is not of the form AREA-NNN`),
  ];
  return { list, changes, duplicates, nonconforming: [...nonconforming] };
}
