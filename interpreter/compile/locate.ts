import { isAbsolute, relative } from 'node:path';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, type Scalar } from 'yaml';
import type { Place, SourceLine } from '../../schemas/diagnostic.js';
import type { LabelledSpan } from '../expression/types.js';
import type { Node, Source } from './node.js';

/** YAML 1.2 whatever the file's header says, with text keys, merge keys and no types beyond JSON's. */
export function yamlDocument(text: string): Document.Parsed {
  return parseDocument(text, {
    schema: 'core',
    merge: true,
    stringKeys: true,
    resolveKnownTags: false,
    prettyErrors: false,
  });
}

export function isMergeKey(key: unknown): key is Scalar {
  return isScalar(key) && key.type === 'PLAIN' && key.value === '<<';
}

/** What the value of a `<<` stands for, the one that prevails first. */
export function mergedMaps(value: unknown, document: Document): unknown[] {
  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  const source = resolved(value);
  return isSeq(source) ? source.items.map(resolved) : [source];
}

const documents = new WeakMap<Source, Document.Parsed>();

function pairOf(map: unknown, name: string | number, document: Document): Pair | undefined {
  if (!isMap(map)) return undefined;
  const own = map.items.find(({ key }) => isScalar(key) && key.value === name);
  const merged = own ? [] : mergedMaps(map.items.find(({ key }) => isMergeKey(key))?.value, document);
  return own ?? merged.map((other) => pairOf(other, name, document)).find(Boolean);
}

export function yamlNodeAt(node: Node): Document['contents'] {
  const document = documents.get(node.source) ?? yamlDocument(node.source.text);
  documents.set(node.source, document);
  const { path } = node;
  let found: Document['contents'] = document.contents;
  for (const [depth, segment] of path.entries()) {
    const holder = isAlias(found) ? found.resolve(document) : found;
    const pair = pairOf(holder, segment, document);
    const item = isSeq(holder) ? holder.items[Number(segment)] : undefined;
    const next = node.isKey && depth === path.length - 1 ? (pair?.key ?? item) : (pair?.value ?? pair?.key ?? item);
    if (!isNode(next)) break;
    found = next;
  }
  return found;
}

export function locate(node: Node, spans: readonly LabelledSpan[] = []): Place {
  const { text } = node.source;
  const found = yamlNodeAt(node);
  const [start = 0, end = 0] = found?.range ?? [];
  if (!isScalar(found) || spans.length === 0) {
    const lineEnd = text.slice(start, end).search(/\r?\n/);
    return placeOf(node.source, [{ start, end: lineEnd < 0 ? end : start + lineEnd }]);
  }
  const offsets = sourceOffsets(found, text);
  const inSource = spans.map((span) => {
    const first = offsets[span.start] ?? offsets.at(-1) ?? start;
    return { ...span, start: first, end: Math.max(offsets[span.end - 1] ?? offsets.at(-1) ?? first, first) + 1 };
  });
  return placeOf(node.source, inSource);
}

/** Where each character of a scalar's value stands in the file, through folding, indentation and escapes. */
function sourceOffsets(scalar: Scalar, text: string): number[] {
  const [start = 0, end = 0] = scalar.range ?? [];
  let at = scalar.type?.startsWith('BLOCK') ? text.indexOf('\n', start) : start + Number(scalar.type !== 'PLAIN');
  return String(scalar.value)
    .split('')
    .map((character) => {
      const next = /\s/.test(character) ? -1 : text.indexOf(character, at);
      if (next < 0 || next >= end) return at;
      at = next + 1;
      return next;
    });
}

export function placeOf({ file, text }: Pick<Source, 'file' | 'text'>, spans: readonly LabelledSpan[]): Place {
  const excerpt: SourceLine[] = [];
  let lineStart = 0;
  for (const [index, line] of text.split('\n').entries()) {
    const shown = line.replace(/\r$/, '');
    const marks = spans
      .filter(({ start, end }) => start <= lineStart + line.length && Math.max(end, start + 1) > lineStart)
      .map(({ start, end, label }) => {
        const column = start < lineStart ? Math.max(shown.search(/\S/), 0) : start - lineStart;
        const length = Math.max(Math.min(end - lineStart, shown.length) - column, 1);
        return { column: column + 1, length, label: end <= lineStart + line.length + 1 ? label : undefined };
      });
    if (marks.length > 0) excerpt.push({ line: index + 1, text: shown, marks });
    lineStart += line.length + 1;
  }
  const nearby = relative(process.cwd(), file);
  const name = nearby.startsWith('..') || isAbsolute(nearby) ? file : nearby;
  return { file: name, line: excerpt[0]?.line ?? 1, column: excerpt[0]?.marks[0]?.column ?? 1, excerpt };
}
