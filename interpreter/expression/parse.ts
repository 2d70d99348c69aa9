import jsonata from 'jsonata';
import { asObject } from '../../schemas/json.js';
import { readPrebuilt } from '../../schemas/package-file.js';
import { COMPARISONS, type Node, type NodeOf, nodesIn, variable } from './tree.js';
import { refuse } from './types.js';

/** JSONata's tree with its shorthands written out, unless it has a form that can pass by accident. */
export function parse(source: string): Node {
  let tree: Node;
  try {
    tree = jsonata(source).ast() as Node;
  } catch (error) {
    const { position = 0, message } = asObject(error);
    refuse(Number(position), 'expression-syntax', `the expression cannot be read: ${message}`);
  }
  return copied(tree, source) as Node;
}

/** The parser's own nodes would keep all of the parser alive. */
function copied(part: unknown, source: string): unknown {
  if (typeof part !== 'object' || part === null || part instanceof RegExp) return part;
  if (Array.isArray(part)) return part.map((item) => copied(item, source));
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(part)) copy[key] = copied((part as typeof copy)[key], source);
  refuseSlips(copy as Node, source);
  return Object.assign(copy, writtenOut(copy as Node));
}

function refuseSlips(node: Node, source: string): void {
  const { position = 0 } = node;
  if (node.type === 'number' && Math.abs(Number(node.value)) >= 2 ** 53) {
    const [digits] = /(?<![\d.]|e[-+]?)\d+$/i.exec(source.slice(0, position)) ?? [];
    if (digits && BigInt(digits) > 2n ** 53n)
      refuse(position, 'inexact-integer', `${digits} is beyond 2^53, where integers are no longer exact`);
  } else if (node.type === 'binary' && node.value === '-') {
    const [before] = /(?<![$\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*-$/u.exec(source.slice(0, position)) ?? [];
    const [after] = /^[\p{L}_][\p{L}\p{N}_-]*/u.exec(source.slice(position)) ?? [];
    if (!before || !after) return;
    const span = { start: position - before.length, end: position + after.length };
    const suggestion = `write a field's name in backticks: \`${before}${after}\``;
    refuse(span, 'hyphenated-name', `${before}${after} is read as a subtraction`, suggestion);
  } else if (node.type === 'condition' && source.startsWith('?:', position - 2)) {
    refuse(position, 'unsupported-syntax', '?: takes 0, false and "" for absent', 'use ??');
  } else if (node.type === 'apply' && node.rhs.type === 'function' && (node.rhs.predicate || node.rhs.group)) {
    refuse(position, 'unsupported-syntax', 'JSONata ignores a filter after this call', 'put the ~> in parentheses');
  }
}

function writtenOut(node: Node): object | undefined {
  // A tail call would be made past the hook.
  if (node.type === 'lambda' && node.thunk) return { ...node.body, thunk: undefined, body: undefined };
  if (node.type === 'condition' && node.condition.type === 'function' && !node.condition.position)
    return fallback(node);
  if (node.type === 'apply' && node.rhs.type === 'function')
    return { ...node.rhs, arguments: [node.lhs, ...node.rhs.arguments], lhs: undefined, rhs: undefined };
  if (node.type !== 'partial') return undefined;
  const given = node.arguments.map((arg, place) => (arg.type === 'operator' ? variable(`?${place}`) : arg));
  const body = { type: 'function', position: node.position, procedure: node.procedure, arguments: given };
  const holes = given.filter((arg) => !node.arguments.includes(arg));
  return { type: 'lambda', arguments: holes, body, procedure: undefined };
}

function fallback({ then: lhs, else: rhs = lhs, position = 0 }: NodeOf<'condition'>): object {
  // `a ?? 0 = 1` is `a ?? (0 = 1)`, which compares nothing when `a` is there.
  if (isTest(lhs) || isTest(rhs) || rhs.type === 'condition') {
    const message = '?? takes in the whole comparison or condition beside it';
    refuse(position, 'ambiguous-fallback', message, 'add parentheses: (value ?? fallback) = …');
  }
  // biome-ignore lint/suspicious/noThenProperty: a part of JSONata's node
  return { type: 'fallback', lhs, rhs, condition: undefined, then: undefined, else: undefined };
}

function isTest(node: Node): boolean {
  return node.type === 'binary' && (COMPARISONS.has(node.value) || node.value === 'and' || node.value === 'or');
}

/** The trees that the build made of the standard suite's expressions, each as JSON text under its source. */
export const TREES_FILE = 'trees.json';

const trees = new Map<string, Node>();
let prebuilt: Map<string, string> | undefined;

export function prebuiltTrees(): ReadonlyMap<string, string> {
  prebuilt ??= new Map(Object.entries(readPrebuilt<string>(TREES_FILE)));
  return prebuilt;
}

export function treeOf(source: string): Node {
  const text = prebuiltTrees().get(source);
  const tree: Node = trees.get(source) ?? (text === undefined ? parse(source) : JSON.parse(text));
  trees.set(source, tree);
  return tree;
}

/** Those that JSON can hold: not with a regular expression or a function's signature. */
export function treesSoFar(): [source: string, tree: Node][] {
  const isJson = (node: Node): boolean => node.type !== 'regex' && !('signature' in node && node.signature);
  return [...trees].filter(([, tree]) => nodesIn(tree).every(isJson));
}
