import { readPrebuilt } from '../../schemas/package-file.js';
import { parse } from './parse.js';
import type { Node } from './tree.js';

/** The trees that the build made of the standard suite's expressions, each as JSON text under its source. */
export const TREES_FILE = 'trees.json';

const trees = new Map<string, Node>();
let prebuilt: Map<string, string> | undefined;

export function treeOf(source: string): Node {
  let tree = trees.get(source);
  if (tree) return tree;
  prebuilt ??= new Map(Object.entries(readPrebuilt<string>(TREES_FILE)));
  const text = prebuilt.get(source);
  tree = text === undefined ? parse(source) : (JSON.parse(text) as Node);
  trees.set(source, tree);
  return tree;
}

export function treesSoFar(): [source: string, tree: Node][] {
  return [...trees];
}
