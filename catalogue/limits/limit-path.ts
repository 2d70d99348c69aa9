import { formatPath, type ValuePath } from '../../schemas/value-path.js';

/** Stands for `[*]` in a parsed limit path. No field of such a path can have this name. */
export const EVERY = '*';

const GRAMMAR = /^[A-Za-z_]\w*(\[(\*|\d+)\])*(\.[A-Za-z_]\w*(\[(\*|\d+)\])*)*$/;
const LONGEST = 256;

/** CORE-041: `a.b[*].c` gives `['a', 'b', EVERY, 'c']`. */
export function parseLimitPath(text: string): ValuePath | undefined {
  if (text.length > LONGEST || !GRAMMAR.test(text)) return undefined;
  return (text.match(/[\w*]+/g) ?? []).map((segment) => (/^\d/.test(segment) ? Number(segment) : segment));
}

export function formatLimitPath(path: ValuePath): string {
  return formatPath(path).replaceAll(`.${EVERY}`, '[*]');
}

export function isElement(segment: string | number): boolean {
  return typeof segment === 'number' || segment === EVERY;
}

/** A limit governs the place that it names and, where that is an array, every element in it. */
export function governs(limitPath: ValuePath, place: ValuePath): boolean {
  return (
    limitPath.length <= place.length &&
    place.every((segment, depth) => {
      const named = limitPath[depth] ?? EVERY;
      return named === EVERY ? isElement(segment) : named === segment;
    })
  );
}
