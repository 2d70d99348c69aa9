import { suggest } from '../../schemas/suggest.js';
import { METHODS } from '../endpoint/methods.js';
import type { Fault } from './fault.js';
import type { Node } from './node.js';

/** A name far from every method of the standard is no slip, and is taken as meant. */
export function methodFaults(node: Node, ifMeant: string): Fault[] {
  const { text } = node;
  const guess = text && !METHODS.has(text) && !/^[$x]/.test(text) ? suggest(text, [...METHODS.keys()]) : undefined;
  if (!guess?.startsWith('did you mean')) return [];
  const message = `the standard has no method ${text}`;
  return [{ code: 'unknown-method', message, node, suggestion: `${guess} If it is meant, ${ifMeant}` }];
}
