import { asList, asObject, isObject, type Json } from './json.js';

/** A place inside a JSON value: member names and list indexes. */
export type ValuePath = readonly (string | number)[];

const SEGMENT = /(?:^|\.)([^.[\]]+)|\[(\d+)\]|\['([^']*)'\]/gy;

/** Reads `a.b[1].c`. A name with a dot in it is written `['cap.world.step.v1']`. */
export function parsePath(text: string): ValuePath | undefined {
  const segments = [...text.matchAll(SEGMENT)];
  if (text === '' || segments.map(([whole]) => whole).join('') !== text) return undefined;
  return segments.map(([, name, index, quoted]) => name ?? quoted ?? Number(index));
}

export function formatPath(path: ValuePath): string {
  return path
    .map((segment, position) => {
      if (typeof segment === 'number') return `[${segment}]`;
      if (/[.[\]]/.test(segment)) return `['${segment}']`;
      return position === 0 ? segment : `.${segment}`;
    })
    .join('');
}

export function valueAt(root: Json | undefined, path: ValuePath): Json | undefined {
  let value = root;
  for (const segment of path) {
    if (typeof segment === 'number') value = asList(value)[segment];
    else value = isObject(value) && Object.hasOwn(value, segment) ? value[segment] : undefined;
  }
  return value;
}

/** A copy with `value` at `path`, or without that place when `value` is undefined. Untouched parts are shared. */
export function withValueAt(root: Json | undefined, path: ValuePath, value: Json | undefined): Json | undefined {
  const [head, ...rest] = path;
  if (head === undefined) return value;
  if (value === undefined && valueAt(root, path) === undefined) return root;
  const child = withValueAt(valueAt(root, [head]), rest, value);
  if (typeof head === 'number') {
    const list = asList(root);
    return child === undefined ? list.toSpliced(head, 1) : list.toSpliced(head, 1, child);
  }
  if (child !== undefined) return { ...asObject(root), [head]: child };
  return Object.fromEntries(Object.entries(asObject(root)).filter(([name]) => name !== head));
}

/** Reads a JSON Pointer. Only `root` can tell whether `/0` is an index or a name. */
export function pathOfPointer(root: Json | undefined, pointer: string): ValuePath {
  const path: (string | number)[] = [];
  for (const token of pointer.split('/').slice(1)) {
    const isIndex = /^\d+$/.test(token) && Array.isArray(valueAt(root, path));
    path.push(isIndex ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~'));
  }
  return path;
}
