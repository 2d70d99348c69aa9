import type { ReferenceEndpoint } from '../../reference/runtime/types.js';
import { referenceSubject, type SubjectOptions } from '../../reference/subjects.js';
import { readJsonFile } from '../../schemas/input-file.js';
import { readSiteLimits } from '../../schemas/user-files.js';
import type { ReferenceFlags } from './groups.js';

/** Reads the files once; what it returns makes a fresh endpoint at each call. */
export function referenceFactory(name: string, flags: ReferenceFlags): (further?: SubjectOptions) => ReferenceEndpoint {
  const { testProfile, noise, seed } = flags;
  const bundle = flags.bundle === undefined ? undefined : readJsonFile(flags.bundle);
  const siteLimits = flags.siteLimits === undefined ? undefined : readSiteLimits(flags.siteLimits);
  return (further) => referenceSubject(name, { testProfile, noise, seed, bundle, siteLimits, ...further });
}
