import { split } from 'shlex';

/** No command line can hold it. */
const STAND_IN = '\0';

/** Splits as a POSIX shell would. On Windows a backslash belongs to a path, and escapes only a double quote. */
export function commandWords(line: string, platform: string = process.platform): string[] {
  if (platform !== 'win32') return split(line);
  return split(line.replace(/\\(?!")/g, STAND_IN)).map((word) => word.replaceAll(STAND_IN, '\\'));
}
