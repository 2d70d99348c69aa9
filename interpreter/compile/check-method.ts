import { distance } from 'fastest-levenshtein';
import { METHODS } from '../endpoint/methods.js';
import { type Fault, faultAt } from './fault.js';
import type { Node } from './node.js';

/** A name far from every method of the standard is no slip, and is taken as meant; so is an extension's. */
export function methodFaults(node: Node, ifMeant: string): Fault[] {
  const { text } = node;
  if (!text || METHODS.has(text) || /^(\$|x-)/.test(text)) return [];
  const slips = (known: string): number =>
    Math.min(...[text, `mhs.${text}`].map((typed) => distance(typed.toLowerCase(), known)));
  const [meant = ''] = [...METHODS.keys()].sort((a, b) => slips(a) - slips(b));
  if (slips(meant) > 2) return [];
  const suggestion = `did you mean ${meant}? If not, ${ifMeant}`;
  return [faultAt(node, 'unknown-method', `the standard has no method ${text}`, suggestion)];
}
