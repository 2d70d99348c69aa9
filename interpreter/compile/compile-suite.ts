import { dirname, join, relative } from 'node:path';
import type { Diagnostic } from '../../schemas/diagnostic.js';
import { digest, without } from '../../schemas/digest.js';
import { UsageError } from '../../schemas/input-file.js';
import { compareText } from '../../schemas/json.js';
import { readPrebuilt } from '../../schemas/package-file.js';
import { suggest } from '../../schemas/suggest.js';
import { codeDigests } from './code-digests.js';
import { type Fault, faultAt, SpecError, toDiagnostics } from './fault.js';
import { findFiles, isWithin } from './find-files.js';
import type { Node, Procedures } from './node.js';
import type { Suite, TestPlan } from './plan.js';
import { PRECOMPILED_FILE, type Precompiled, readSources, type SpecFile } from './read-sources.js';
import { Traceability } from './traceability.js';

const NAMED_BY_ID = /[\\/]([A-Z]+-\d+)\.yaml$/;

/**
 * Reads and checks the specs under `paths`, or the packaged ones; with `only`, just those tests, or just the standard
 * ones. Throws a `SpecError` with every fault at once.
 */
export async function compileSuite(
  paths: readonly string[] = [],
  only?: readonly string[] | 'standard',
): Promise<Suite> {
  const found = findFiles(paths);
  const extended = join(found.root, 'extended');
  const isExtended = (file: string): boolean => isWithin(file, extended);
  const sparedId = (file: string): string | undefined =>
    only === 'standard' && isExtended(file) ? NAMED_BY_ID.exec(file)?.[1] : undefined;
  const patterns = only === 'standard' ? undefined : only;
  const precompiled = readPrebuilt<Precompiled[string]>(PRECOMPILED_FILE);
  const wanted = found.files.filter((file) => !sparedId(file));
  const sources = await readSources(wanted, precompiled, patterns);
  const withRole = (role: SpecFile['role']): SpecFile[] => sources.filter((source) => source.role === role);
  const faults: Fault[] = [];
  const isLent = ({ file }: SpecFile): boolean => found.borrowed && isWithin(file, found.root);
  const [lent, own] = [withRole('procedure').filter(isLent), withRole('procedure').filter((one) => !isLent(one))];
  const procedureFiles = new Map([...byName(lent, 'procedure', faults), ...byName(own, 'procedure', faults)]);
  const testFiles = byName(withRole('test'), 'id', faults);
  const named = withRole('test').filter(({ file }) => found.isChosen(file));
  const chosen = withPredecessors(named, testFiles, faults);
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
    const holds = known?.needs?.every((hash) => present.has(hash)) && known.extended === isExtended(test.file);
    return holds && !shadowed ? known?.meaning : undefined;
  };
  const unchecked = [
    ...shared.filter(({ hash }) => !present.has(hash)),
    ...chosen.filter((test) => !knownMeaning(test)),
  ].filter(({ unreadable }) => unreadable.length === 0);
  const deep = unchecked.length > 0 ? await import('./check-files.js') : undefined;
  if (deep) faults.push(...new deep.FileChecker(procedures, groups).faultsOf(unchecked, isExtended));
  faults.push(...traceability.faults);
  for (const { node } of chosen) if (node.at('id').text) faults.push(...traceability.faultsOf(node));
  // A file that cannot be read may well hold the id that seems to have no spec.
  const unreadIds = withRole('test').flatMap(
    ({ node, unreadable }) => (unreadable.length > 0 && /^id:\W*([\w-]+)/m.exec(node.source.text)?.[1]) || [],
  );
  const sparedIds = found.files.flatMap((file) => sparedId(file) ?? []);
  const orphans = patterns ? [] : traceability.orphans(new Set([...testFiles.keys(), ...unreadIds, ...sparedIds]));
  faults.push(...orphans.filter(({ node }) => found.isChosen(node?.source.file ?? '')));

  const unreadable = [...shared, ...chosen].flatMap((source) => source.unreadable);
  const diagnostics = [...unreadable, ...(await toDiagnostics(faults))];
  if (diagnostics.length > 0) throw new SpecError(diagnostics.sort(byPlace));
  if (chosen.length === 0 && !shared.some(({ file, role }) => role === 'procedure' && found.isChosen(file))) {
    throw new UsageError(`there is no spec in ${paths.join(', ')}`);
  }
  const code = await codeDigests();
  const tests = chosen.map((test): TestPlan => {
    const { node } = test;
    // The schema has vouched for these types.
    const { id, name, about, level, group, sends } = node.object as unknown as TestPlan;
    const { required, after, last } = node.object;
    const { requirements = [], specRef = [] } = traceability.of(id) ?? {};
    const written = knownMeaning(test) ?? digest(deep?.meaningOf(node, procedures) ?? null);
    return {
      ...{ node, id, name: name.trim(), about, level, group, sends, spec_ref: specRef.join(', '), requirements },
      required: required === true ? 'always' : required === false ? 'never' : 'conditional',
      after: after === 'all' ? after : node.at('after').texts,
      last: last === true,
      extended: isExtended(test.file),
      // Only a report and the lock ask for it.
      get meaning() {
        return withCode(written, node, procedures, code);
      },
    };
  });
  const { root, whole, namesExtended } = found;
  return { root, version: settings?.at('version').text ?? '', groups, tests, procedures, whole, namesExtended };
}

function byPlace({ place: a }: Diagnostic, { place: b }: Diagnostic): number {
  return compareText(a?.file ?? '', b?.file ?? '') || (a?.line ?? 0) - (b?.line ?? 0);
}

function byName(sources: readonly SpecFile[], key: string, faults: Fault[]): Map<string, SpecFile> {
  const named = new Map<string, SpecFile>();
  for (const source of sources) {
    const node = source.node.at(key);
    const earlier = named.get(node.text ?? '');
    if (earlier) {
      const message = `${node.text} is also defined in ${relative(dirname(source.file), earlier.file)}`;
      faults.push(faultAt(node, 'duplicate-id', message, 'rename or remove one of the two'));
    } else if (node.text !== undefined) named.set(node.text, source);
  }
  return named;
}

function withPredecessors(chosen: SpecFile[], byId: Map<string, SpecFile>, faults: Fault[]): SpecFile[] {
  const done = new Set<SpecFile>();
  const visit = (test: SpecFile, waiting: readonly SpecFile[]): void => {
    if (done.has(test)) return;
    for (const node of test.node.at('after').items()) {
      const earlier = byId.get(node.text ?? '');
      const refuse = (message: string, suggestion?: string): void =>
        void faults.push(faultAt(node, 'bad-after', message, suggestion));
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

/** A test's meaning as written, together with the code of each function that it or one of its procedures names. */
export function withCode(written: string, test: Node, procedures: Procedures, code: Record<string, string>): string {
  const files = new Set([test]);
  const called: Record<string, string | undefined> = {};
  for (const file of files) {
    const text = JSON.stringify(without(file.object, 'catches'));
    for (const [, name = '', used = ''] of text.matchAll(/\$(\w+)|"use":"([^"]+)"/g)) {
      if (Object.hasOwn(code, name)) called[name] = code[name];
      files.add(procedures.get(used) ?? test);
    }
  }
  return Object.keys(called).length === 0 ? written : digest([written, called]);
}
