import { COMPARISONS, type Node } from './tree.js';
import type { Operand } from './types.js';
import { plain, show, type Value } from './values.js';

/** The values that decided a condition, given the value of each node that was evaluated. */
export function decidingOperands(node: Node, seen: ReadonlyMap<Node, Value>): Operand[] {
  const within = (...parts: (Node | undefined)[]): Operand[] =>
    parts.flatMap((part) => (part && seen.has(part) ? decidingOperands(part, seen) : []));
  const shown = (...parts: Node[]): Operand[] =>
    parts
      .filter((part) => seen.has(part))
      .map((part) => {
        const value = plain(seen.get(part));
        return { start: part.start, end: part.end, shown: value === undefined ? 'no value' : show(value) };
      });
  switch (node.type) {
    case 'binary': {
      if (COMPARISONS.has(node.operator)) return shown(node.left, node.right);
      const outcome = plain(seen.get(node));
      return within(...[node.left, node.right].filter((side) => plain(seen.get(side)) === outcome));
    }
    case 'block':
      return within(node.result);
    case 'condition':
      return within(node.whenTrue, node.whenFalse);
    case 'call':
      return node.callee.name === 'not' ? within(...node.args) : shown(...node.args);
    default:
      return shown(node);
  }
}
