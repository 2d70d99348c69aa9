import { COMPARISONS, type Node, stagesOf } from './tree.js';
import type { Value } from './values.js';

/** The nodes whose values decided a condition, given the value of each node that was evaluated. */
export function decidingOperands(node: Node | undefined, seen: ReadonlyMap<Node, Value>): Node[] {
  const within = (...parts: (Node | undefined)[]): Node[] => parts.flatMap((part) => decidingOperands(part, seen));
  const evaluated = (...parts: Node[]): Node[] => parts.filter((part) => seen.has(part));
  if (!node || !seen.has(node)) return [];
  if (stagesOf(node).length > 0) return [node];
  switch (node.type) {
    case 'binary':
      if (COMPARISONS.has(node.value)) return evaluated(node.lhs, node.rhs);
      return within(...[node.lhs, node.rhs].filter((side) => seen.get(side) === seen.get(node)));
    case 'block':
      return within(node.expressions.at(-1));
    case 'condition':
      return within(node.then, node.else);
    case 'function': {
      const negates = node.procedure.type === 'variable' && node.procedure.value === 'not';
      return negates
        ? within(...node.arguments)
        : evaluated(...node.arguments.filter(({ type }) => type !== 'lambda' && type !== 'regex'));
    }
    default:
      return [node];
  }
}
