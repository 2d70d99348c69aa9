import { type Check, type Checked, charge } from './evaluate.js';
import { procedure } from './functions/invoke.js';
import type { DEMANDS } from './rules.js';
import { type Node, variable } from './tree.js';
import { isMatches, itemsOf, refuseImitations, unwrapped, type Value } from './values.js';

/** What the place of a node asks of it. */
export type Want = {
  demand?: keyof typeof DEMANDS;
  /** An absent value is expected: under `$exists`, or left of `??`. */
  guarded?: boolean;
  /** A single match stays a list, so that it can be told from a field that ought to hold a list and does not. */
  asList?: boolean;
};

/** What `$` stands for: nothing, an item, or the items of a group. */
export type Context = undefined | 'item' | 'group';

export const VALUE: Want = { demand: 'value' };
/** The room that an object takes, in items of a list. */
export const OBJECT_SIZE = 32;
export const HELD = variable('?');

export const call = (run: Parameters<typeof procedure>[0], ...args: Node[]): Checked => ({
  type: 'function',
  procedure: procedure(run),
  arguments: args,
});
export const listed = (node: Node): Checked =>
  call((value: Value) => (value === undefined ? value : isMatches(value) ? [...value] : itemsOf(value)), node);
/** Unwraps a single match that a name or a function has kept as a list. */
export const single = (node: Node, at: Node): Checked =>
  call((value) => refuseImitations(unwrapped(value), at, 0), node);
export const checking = (node: Checked, check: Check): Checked =>
  Object.assign(node, { checks: [...(node.checks ?? []), check] });
export const chargeText: Check = (value, _, frame) =>
  void (typeof value === 'string' && charge(frame, value.length / 8));

/** Evaluates `value` once, for the nodes that read `HELD`. */
export function holding(value: Node, condition: Node, then: Node, otherwise?: Node): Node {
  return {
    type: 'block',
    expressions: [
      { type: 'bind', lhs: HELD, rhs: value },
      { type: 'condition', condition, then, else: otherwise },
    ],
  };
}
