import { type Document, isAlias, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';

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
