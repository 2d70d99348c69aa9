import { type Document, parseDocument } from 'yaml';

/** YAML 1.2 whatever the file's header says, with text keys and no types beyond JSON's. */
export function yamlDocument(text: string): Document.Parsed {
  return parseDocument(text, { schema: 'core', stringKeys: true, resolveKnownTags: false, prettyErrors: false });
}
