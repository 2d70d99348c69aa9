import { isObject, type Json } from '../schemas/json.js';

function indent(value: Json | undefined, depth: number, margin: string): string {
  if (depth === 0 || typeof value !== 'object' || value === null || Object.keys(value).length === 0)
    return JSON.stringify(value);
  const inner = `${margin}  `;
  const lines = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(
      ([key, member]) =>
        `${inner}${isObject(value) ? `${JSON.stringify(key)}: ` : ''}${indent(member, depth - 1, inner)}`,
    );
  const [open, close] = isObject(value) ? '{}' : '[]';
  return `${open}\n${lines.join(',\n')}\n${margin}${close}`;
}

/** JSON with each entry of a top-level table on one line, so that a change to an entry is one line of a diff. */
export function lineJson(value: Json): string {
  return `${indent(value, 2, '')}\n`;
}
