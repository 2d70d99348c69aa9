import { COMPARISONS, type Node, nodesIn, stagesOf } from './tree.js';
import type { Span } from './types.js';
import type { Value } from './values.js';

const TOKEN =
  /\/\*.*?\*\/|(?<=[([{,;:?=>]\s*)\/(?:\\.|[^/\\])+\/[im]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|(?:function|λ)\s*\(|(?:(?<![\w)\]'"`]\s*)-)?\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?|[^\s.[\]{}(),@#;:?+\-*/%|=<>^&!~]+|\.\.|:=|[!<>]=|\*\*|~>|\?[:?]|\S/gs;

/** JSONata's tree says only where one token of each node ends. This recovers the node's whole text, when it must be shown. */
export function spanOf(at: Node | Span | number, source: string): Span {
  if (typeof at === 'object' && 'start' in at) return at;
  const nodes = typeof at === 'number' ? [] : nodesIn(at);
  const ends = typeof at === 'number' ? [at] : nodes.flatMap((node) => [node.position, node.group?.position]);
  const tokens = [...source.matchAll(TOKEN)].map(({ 0: text, index: start }) => ({
    text,
    start,
    end: start + text.length,
  }));
  const own = tokens.filter(({ start, end }) => ends.some((position = -1) => start < position && position <= end));
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last) return { start: 0, end: source.trimEnd().length };
  if (typeof at === 'number') return { start: first.start, end: first.end };
  let open = 0;
  for (const [index, { text, end }] of tokens.entries()) {
    if (end <= first.start) continue;
    open += Number(/[([{]$/.test(text)) - Number(/^[)\]}]$/.test(text));
    const keeps = (at.keepArray || at.keepSingletonArray) && tokens[index + 1]?.text === '[';
    if (end >= last.end && open <= 0 && !keeps) return { start: first.start, end };
  }
  return { start: first.start, end: last.end };
}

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
    case 'function':
      if (node.procedure.type === 'variable' && node.procedure.value === 'not') return within(...node.arguments);
      return evaluated(...node.arguments.filter(({ type }) => type !== 'lambda' && type !== 'regex'));
    default:
      return [node];
  }
}
