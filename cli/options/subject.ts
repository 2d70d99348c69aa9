import { connect } from '../../interpreter/run/connect.js';
import { inProcess, type Source } from '../../interpreter/run/source.js';
import { readJsonFile, readTextFile, UsageError } from '../../schemas/input-file.js';
import { hasSecrets, withoutSecrets } from '../secrets.js';
import { isPythonFactory, loadFactory } from './factory.js';
import type { SubjectFlags } from './groups.js';
import { flagOf } from './parsers.js';
import { readToken } from './token.js';

/** Each way to name a subject, with the options that go only with it. */
const SUBJECTS = {
  endpoint: ['tokenFile', 'agentTokenFile', 'ca', 'cert', 'key'],
  command: ['fresh', 'harness'],
  factory: ['python', 'tokenFile'],
  package: ['python', 'siteLimits'],
  reference: ['testProfile', 'noise', 'seed', 'bundle', 'siteLimits'],
  manifest: [],
} as const satisfies Partial<Record<keyof SubjectFlags, readonly (keyof SubjectFlags)[]>>;

const KINDS = Object.keys(SUBJECTS) as (keyof typeof SUBJECTS)[];

export const SUBJECT_KEYS: (keyof SubjectFlags)[] = [...new Set(KINDS.flatMap((kind) => [kind, ...SUBJECTS[kind]]))];

/** A subject that is given no token may know it all the same, and echo it. */
export async function sourceOf(flags: SubjectFlags): Promise<Source> {
  const source = await namedSource(flags);
  return hasSecrets() ? { ...source, conceal: (text) => withoutSecrets(text) } : source;
}

export function requireOneSubject(flags: SubjectFlags): void {
  const named = KINDS.filter((kind) => flags[kind] !== undefined);
  if (named.length !== 1) {
    const found = named.length === 0 ? 'to try it, add --reference conveyor' : `not ${named.map(flagOf).join(' and ')}`;
    throw new UsageError(`name one subject, with ${KINDS.map(flagOf).join(', ')}; ${found}`);
  }
  for (const key of SUBJECT_KEYS.filter((given) => flags[given] !== undefined)) {
    const kinds = KINDS.filter((kind) => [kind, ...SUBJECTS[kind]].includes(key as never));
    if (!kinds.some((kind) => named.includes(kind)))
      throw new UsageError(`${flagOf(key)} goes only with ${kinds.map(flagOf).join(' or ')}`);
  }
}

async function namedSource(flags: SubjectFlags): Promise<Source> {
  requireOneSubject(flags);
  const { endpoint, command, factory, python, reference, manifest = [], tokenFile } = flags;
  if (endpoint !== undefined) {
    const [ca, cert, key] = [flags.ca, flags.cert, flags.key].map((file) =>
      file === undefined ? undefined : readTextFile(file),
    );
    const token = tokenFile === undefined ? process.env.MHS_TOKEN?.trim() || undefined : readToken(tokenFile);
    const agentToken = flags.agentTokenFile === undefined ? undefined : readToken(flags.agentTokenFile);
    return connect(endpoint, { token, agentToken, ca, cert, key });
  }
  if (command !== undefined) return connect({ command, fresh: flags.fresh, harness: flags.harness });
  if (flags.package !== undefined) return connect({ package: flags.package, python, siteLimits: flags.siteLimits });
  if (factory !== undefined && isPythonFactory(factory))
    return connect({ factory, python }, { token: tokenFile === undefined ? undefined : readToken(tokenFile) });
  const misplaced = SUBJECTS.factory.find((key) => flags[key] !== undefined);
  if (misplaced) throw new UsageError(`${flagOf(misplaced)} goes only with a Python factory, and ${factory} is none`);
  if (factory !== undefined) return inProcess(await loadFactory(factory));
  if (reference !== undefined)
    return inProcess((await import('./reference-subject.js')).referenceFactory(reference, flags));
  return { manifests: manifest.map(readJsonFile) };
}
