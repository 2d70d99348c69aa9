import { isObject, type Json } from '../json.js';
import { type SchemaFile, schemaDocument } from '../schema-files.js';
import { pathOfPointer, valueAt } from '../value-path.js';
import { quoted, Unusable } from './unusable.js';

/** A subschema, and the document in which its own references resolve. */
export type Located = { schema: Json | undefined; document: Json; ours: boolean };

/** The files that the OpenMHS SDK ships, and ours that state the same constraints. */
const SHIPPED = new Map<string, SchemaFile>([
  ['defs', 'common'],
  ['device', 'manifest'],
  ['reference', 'device-reference'],
  ['receipt', 'receipt'],
  ['capability', 'capability'],
  ['permit', 'permit'],
  ['snapshot', 'snapshot'],
  ['site-limits', 'site-limits'],
  ['evidence-bundle', 'bundle'],
  ['endpoint-descriptor', 'descriptor'],
  ['conformance-report', 'report'],
]);
const FILE = /^(?:https:\/\/openmhs\.invalid\/schema\/0\.9\/|\.\/)?([a-z-]+)\.schema\.json$/;

function follow(document: Json, pointer: string): Json | undefined {
  return valueAt(document, pathOfPointer(document, decodeURIComponent(pointer)));
}

function inShippedFile(address: string, pointer: string, fromOurs: boolean): Located {
  const name = FILE.exec(address)?.[1] ?? '';
  const file = fromOurs ? (name as SchemaFile) : SHIPPED.get(name);
  if (file === undefined) throw new Unusable(`$ref names ${quoted(address)}, and other documents are never fetched`);
  const document = schemaDocument(file);
  // Our files are laid out differently: only whole files and the shared definitions have a counterpart.
  const isDefinition = file === 'common' && /^\/\$defs\/[A-Za-z\d]+$/.test(pointer);
  const counterpart = pointer.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const schema = fromOurs || isDefinition || pointer === '' ? follow(document, counterpart) : undefined;
  return { schema, document, ours: true };
}

export function resolveReference(reference: string, from: Located): Located {
  const [address = '', ...fragment] = reference.split('#');
  const pointer = fragment.join('#');
  if (pointer !== '' && !pointer.startsWith('/')) {
    throw new Unusable(`$ref ${quoted(reference)} names an anchor; only JSON Pointers are supported`);
  }
  const target =
    address === '' ? { ...from, schema: follow(from.document, pointer) } : inShippedFile(address, pointer, from.ours);
  if (!isObject(target.schema)) throw new Unusable(`$ref ${quoted(reference)} names no schema that is known here`);
  return target;
}
