import { quote } from 'shlex';
import type { PolicyFlags, SubjectFlags } from './options/groups.js';
import { flagOf } from './options/parsers.js';
import { SUBJECT_KEYS } from './options/subject.js';
import { withoutSecrets } from './secrets.js';

type Flags = SubjectFlags & PolicyFlags & { profile?: string };

/** The command that runs one test alone. It leaves out --allow-actuation: that is said anew each time. */
export function rerunLine(paths: readonly string[], flags: Flags): (id: string) => string {
  const kept = [...SUBJECT_KEYS, 'profile', 'readOnly', 'fixtures', 'approvals', 'timeout'] as const;
  const words = kept.flatMap((key) => {
    const value = flags[key];
    if (value === undefined) return [];
    return value === true
      ? [flagOf(key)]
      : [flagOf(key), ...[value].flat().map((word) => withoutSecrets(String(word)))];
  });
  return (id) => ['mhs-run', ...paths, ...words, '--only', id, '--trace'].map(quote).join(' ');
}
