import { isMap, isScalar, visit, type Node as YamlNode } from 'yaml';
import { BOUNDS } from '../../schemas/bounds.js';
import type { Diagnostic, Place } from '../../schemas/diagnostic.js';
import { whyInexact } from '../../schemas/i-json.js';
import { messageOf } from '../../schemas/input-file.js';
import { type Json, nestsDeeperThan } from '../../schemas/json.js';
import { isMergeKey, mergedMaps, placeOf, yamlDocument, yamlNodeAt } from './locate.js';
import type { Node } from './node.js';

export const USE_A_BLOCK = 'write an expression on a line of its own, after >-';

const LAYOUT_REMEDIES: Record<string, string> = {
  DUPLICATE_KEY: 'reword or remove one of the two',
  TAB_AS_INDENT: 'indent with spaces',
  HARD_SPACE: 'this line has a no-break space (U+00A0); type a plain space in its place',
  MULTIPLE_DOCS: 'give each test a file of its own',
};

/** The file's data, or every way in which YAML could not read it, or would read it otherwise than it looks. */
export function parseYaml(file: string, text: string): { data?: Json; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const at = (start: number, end: number): Place => placeOf({ file, text }, [{ start, end }]);
  const misread = ({ range }: YamlNode, message: string, suggestion: string): void =>
    void diagnostics.push({ code: 'yaml-misread', message, suggestion, place: at(range?.[0] ?? 0, range?.[1] ?? 0) });
  try {
    const document = yamlDocument(text);
    for (const { code, message, pos } of [...document.errors, ...document.warnings]) {
      const said = code === 'MULTIPLE_DOCS' ? 'a file holds one document, and a second begins here' : message;
      const place = at(pos[0], pos[0] + 1);
      const remedy = LAYOUT_REMEDIES[place.excerpt[0]?.text.includes('\u00a0') ? 'HARD_SPACE' : code];
      const suggestion = remedy ?? `check the indentation, or ${USE_A_BLOCK}`;
      diagnostics.push({ code: 'yaml-syntax', message: `YAML: ${said}`, place, suggestion });
      // Past any other slip the parser has lost its place, and what it says next misleads.
      if (code !== 'DUPLICATE_KEY') break;
    }
    if (diagnostics.length > 0) return { diagnostics };
    visit(document, {
      Pair(_, { key, value }) {
        if (!isMergeKey(key) || mergedMaps(value, document).every(isMap)) return;
        misread(key, '<< merges maps, and this is none', 'write <<: *name, after a map marked &name');
      },
      Value(_, node) {
        if (node.tag)
          misread(node, `YAML takes the ${node.tag} before this as a tag and drops it`, 'negate with $not(…)');
        if (isScalar(node) && typeof node.value === 'number' && !isExact(node.value, node.source ?? ''))
          misread(node, 'this number cannot be held exactly', 'quote it if it is text');
      },
    });
    if (diagnostics.length > 0) return { diagnostics };
    const data: Json = document.toJS({ maxAliasCount: 1000 });
    if (nestsDeeperThan(data, BOUNDS.nesting))
      throw new Error(`it nests deeper than the limit of ${BOUNDS.nesting} levels`);
    return { data, diagnostics };
  } catch (error) {
    diagnostics.push({ code: 'yaml-syntax', message: `YAML: ${messageOf(error)}`, place: at(0, 0) });
    return { diagnostics };
  }
}

/** `1e16` is a float, and is sent as one. An integer past 2^53 - 1 would not be sent as it is written. */
function isExact(value: number, source: string): boolean {
  if (!Number.isFinite(value)) return false;
  return /^[^xo]*[.eE]/.test(source) ? whyInexact(source) === undefined : Number.isSafeInteger(value);
}

/** Whether YAML ended this unquoted value at a ` #`, taking the rest of the line for a comment. */
export function isCutByComment(node: Node): boolean {
  if (!node.source.text.includes('#')) return false;
  const scalar = yamlNodeAt(node);
  if (!isScalar(scalar) || scalar.type !== 'PLAIN') return false;
  const end = scalar.range?.[1] ?? 0;
  return /^[ \t]+#/.test(node.source.text.slice(end, end + 200));
}
