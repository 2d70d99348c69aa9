import { readPrebuilt } from '../../schemas/package-file.js';
import { parse } from './parse.js';
import { type Node, nodesIn } from './tree.js';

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
