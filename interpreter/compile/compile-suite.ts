import { dirname, join, relative } from 'node:path';
import { digest } from '../../schemas/digest.js';
import { UsageError } from '../../schemas/input-file.js';
import { compareText } from '../../schemas/json.js';
import { readPrebuilt } from '../../schemas/package-file.js';
import type { About, Level } from '../../schemas/result.js';
import { suggest } from '../../schemas/suggest.js';
import type { Sends } from '../../schemas/wire.js';
import { withCode } from './called-code.js';
import { codeDigests } from './code-digests.js';
import { type Fault, SpecError, toDiagnostics } from './fault.js';
import { findFiles, isWithin, type SpecFiles } from './find-files.js';
import type { Node } from './node.js';
import type { Suite, TestPlan } from './plan.js';
import { PRECOMPILED_FILE, type Precompiled } from './precompiled.js';
import { readSources, type SpecFile } from './read-sources.js';
import { Traceability } from './traceability.js';

/** Reads and checks the specs under `paths`, or the packaged ones; with `only`, just those tests. Throws a `SpecError` with every fault at once. */
export async function compileSuite(paths: readonly string[] = [], only?: readonly string[]): Promise<Suite> {
  const found = findFiles(paths);
  const precompiled = readPrebuilt<Precompiled[string]>(PRECOMPILED_FILE);
  const sources = await readSources(found.files, precompiled, only);
  const withRole = (role: SpecFile['role']): SpecFile[] => sources.filter((source) => source.role === role);
  const faults: Fault[] = [];
  const isLent = ({ file }: SpecFile): boolean => found.borrowed && isWithin(file, found.root);
  const procedureFiles = new Map([
    ...byName(withRole('procedure').filter(isLent), 'procedure', faults),
    ...byName(
      withRole('procedure').filter((source) => !isLent(source)),
      'procedure',
      faults,
    ),
  ]);
  const testFiles = byName(withRole('test'), 'id', faults);
  const chosen = withPredecessors(
    withRole('test').filter(({ file }) => found.isChosen(file)),
    testFiles,
    faults,
  );
  const shared = sources.filter(({ role }) => role !== 'test');
  const traceability = new Traceability(found.root);
  for (const { node } of withRole('traceability')) traceability.add(node);

  const settings = withRole('suite')[0]?.node;
  const groups = settings?.at('groups').texts ?? [];
  const procedures = new Map([...procedureFiles].map(([name, { node }]) => [name, node]));
  const present = new Set(shared.map(({ hash }) => hash).filter((hash) => precompiled[hash]));
  const shadowed = withRole('procedure').length > procedureFiles.size;
  const knownMeaning = (test: SpecFile): string | undefined => {
    const known: Precompiled[string] | undefined = precompiled[test.hash];
    const holds =
      !shadowed && known?.needs?.every((hash) => present.has(hash)) && known.extended === isExtended(test.file, found);
    return holds ? known?.meaning : undefined;
  };
  const unchecked = [
    ...shared.filter(({ hash }) => !present.has(hash)),
    ...chosen.filter((test) => !knownMeaning(test)),
  ].filter(({ unreadable }) => unreadable.length === 0);
  const deep = unchecked.length > 0 ? await import('./check-sources.js') : undefined;
  faults.push(...(deep?.checkSources(unchecked, procedures, groups, (file) => isExtended(file, found)) ?? []));
  faults.push(
    ...traceability.faults,
    ...chosen.flatMap(({ node }) => (node.at('id').text ? traceability.faultsOf(node) : [])),
  );
  // A file that cannot be read may well hold the id that seems to have no spec.
  const unreadIds = withRole('test').flatMap(
    ({ node, unreadable }) => (unreadable.length > 0 && /^id:\W*([\w-]+)/m.exec(node.source.text)?.[1]) || [],
  );
  faults.push(
    ...traceability
      .orphans(new Set([...testFiles.keys(), ...unreadIds]))
      .filter(({ node }) => !only && found.isChosen(node?.source.file ?? '')),
  );

  const diagnostics = [
    ...[...shared, ...chosen].flatMap(({ unreadable }) => unreadable),
    ...(await toDiagnostics(faults)),
  ];
  if (diagnostics.length > 0) {
    throw new SpecError(
      diagnostics.sort(
        ({ place: a }, { place: b }) => compareText(a?.file ?? '', b?.file ?? '') || (a?.line ?? 0) - (b?.line ?? 0),
      ),
    );
  }
  if (chosen.length === 0 && !shared.some(({ file, role }) => role === 'procedure' && found.isChosen(file))) {
    throw new UsageError(`there is no spec in ${paths.join(', ')}`);
  }
  const code = await codeDigests();
  const tests = chosen.map((test): TestPlan => {
    const { requirements = [], specRef = [] } = traceability.of(String(test.node.object.id)) ?? {};
    const written = knownMeaning(test) ?? digest(deep?.meaningOf(test.node, procedures) ?? null);
    return {
      ...header(test.node),
      spec_ref: specRef.join(', '),
      requirements,
      // Only a report and the lock ask for it.
      get meaning() {
        return withCode(written, test.node, procedures, code);
      },
      extended: isExtended(test.file, found),
    };
  });
  const { root, whole, namesExtended } = found;
  return { root, version: settings?.at('version').text ?? '', groups, tests, procedures, whole, namesExtended };
}

function isExtended(file: string, { root }: SpecFiles): boolean {
  return isWithin(file, join(root, 'extended'));
}

/** The schema has vouched for these types. */
function header(node: Node): Omit<TestPlan, 'spec_ref' | 'requirements' | 'meaning' | 'extended'> {
  const { id, name, about, level, group, sends, required, after, last } = node.object;
  return {
    node,
    id: String(id),
    name: String(name).trim(),
    about: about as About | undefined,
    level: level as Level,
    group: String(group),
    sends: sends as Sends,
    required: required === true ? 'always' : required === false ? 'never' : 'conditional',
    after: after === 'all' ? after : node.at('after').texts,
    last: last === true,
  };
}

function byName(sources: readonly SpecFile[], key: string, faults: Fault[]): Map<string, SpecFile> {
  const named = new Map<string, SpecFile>();
  for (const source of sources) {
    const node = source.node.at(key);
    const earlier = named.get(node.text ?? '');
    if (earlier) {
      faults.push({
        code: 'duplicate-id',
        message: `${node.text} is also defined in ${relative(dirname(source.file), earlier.file)}`,
        node,
        suggestion: 'rename or remove one of the two',
      });
    } else if (node.text !== undefined) named.set(node.text, source);
  }
  return named;
}

function withPredecessors(
  chosen: readonly SpecFile[],
  byId: ReadonlyMap<string, SpecFile>,
  faults: Fault[],
): SpecFile[] {
  const done = new Set<SpecFile>();
  const visit = (test: SpecFile, waiting: readonly SpecFile[]): void => {
    if (done.has(test)) return;
    for (const node of test.node.at('after').items()) {
      const earlier = byId.get(node.text ?? '');
      const refuse = (message: string, suggestion?: string): void =>
        void faults.push({ code: 'bad-after', message, node, suggestion });
      if (!earlier) refuse(`there is no test ${node.data}`, suggest(String(node.data), [...byId.keys()]));
      else if (earlier === test || waiting.includes(earlier))
        refuse('these tests wait for each other', 'remove one "after"');
      else if (earlier.node.object.group !== test.node.object.group)
        refuse(`${node.text} runs in another group, on another endpoint`, 'give both one group');
      else visit(earlier, [...waiting, test]);
    }
    done.add(test);
  };
  for (const test of chosen) visit(test, []);
  return [...done];
}
