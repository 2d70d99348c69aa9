import type { ReferenceEndpoint } from '../../reference/runtime/types.js';
import { referenceSubject, type SubjectOptions } from '../../reference/subjects.js';
import { readJsonFile } from '../../schemas/input-file.js';
import { readSiteLimits } from '../../schemas/user-files.js';
import type { ReferenceFlags } from './groups.js';

type Make = ((further?: SubjectOptions) => ReferenceEndpoint) & { takesStateDir: true };

/** Reads the files once; what it returns makes a fresh endpoint at each call. */
export function referenceFactory(name: string, flags: ReferenceFlags): Make {
  const { testProfile, noise, seed } = flags;
  const bundle = flags.bundle === undefined ? undefined : readJsonFile(flags.bundle);
  const siteLimits = flags.siteLimits === undefined ? undefined : readSiteLimits(flags.siteLimits);
  const make = (further?: SubjectOptions): ReferenceEndpoint =>
    referenceSubject(name, { testProfile, noise, seed, bundle, siteLimits, ...further });
  return Object.assign(make, { takesStateDir: true as const });
}
