import { suggest } from '../../schemas/suggest.js';
import { type SchemaName, schemaErrors } from '../../schemas/validate.js';
import { type Fault, faultAt, faultAtKey } from './fault.js';
import type { Node } from './node.js';
import { USE_A_BLOCK } from './parse-yaml.js';

const LONGEST_CHOICE = 24;

/** The file against its closed schema. */
export function checkStructure(schema: SchemaName, root: Node): Fault[] {
  const errors = schemaErrors(schema, root.data ?? null).filter(
    ({ pointer, keyword, allowed = [] }) => !(keyword === 'enum' && nodeAt(root, pointer).respellAs(allowed)),
  );
  return errors.map(({ pointer, keyword, message, property, allowed = [] }): Fault => {
    const node = nodeAt(root, pointer);
    const subject = node === root ? 'the file' : typeof node.key === 'number' ? 'this item' : node.key;
    if (keyword === 'additionalProperties' && property !== undefined) {
      const member = node.key === property ? node : node.at(property);
      const choices = allowed.filter((key) => !key.endsWith('?'));
      const suggestion = suggest(property, choices) ?? 'see docs/language.md for the keys that may stand here';
      return faultAtKey(member, 'unknown-key', `unknown key ${property}`, suggestion);
    }
    if (keyword === 'required')
      return faultAtKey(node, 'missing-key', `${subject} ${message}`, `add ${property ?? 'it'}`);
    const misread = keyword === 'type' && message.includes('string') && typeof node.data !== 'string';
    const suggestion = misread ? `quote a text; ${USE_A_BLOCK}` : suggest(String(node.data), allowed);
    const said = allowed.length > LONGEST_CHOICE ? `${node.data} is not known here` : `${subject} ${message}`;
    return faultAt(node, 'bad-value', said, suggestion);
  });
}

function nodeAt(root: Node, pointer: string): Node {
  const tokens = pointer.split('/').slice(1);
  return tokens.reduce(
    (node, token) =>
      node.at(Array.isArray(node.data) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~')),
    root,
  );
}
