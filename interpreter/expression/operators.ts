import { BOUNDS } from '../../schemas/bounds.js';
import { compareText, type Json, jsonEquals } from '../../schemas/json.js';
import type { NodeOf } from './tree.js';
import { refuse, type Span } from './types.js';
import { exactText, isMany, itemsOf, present, show, typeOf, type Value } from './values.js';

const ORDERINGS: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

/** Every binary operator but `and` and `or`, which may leave their right side unevaluated. */
export function applyOperator(node: NodeOf<'binary'>, leftValue: Value, rightValue: Value): Json {
  const { operator } = node;
  const left = present(leftValue, node.left);
  const right = present(rightValue, node.right);
  if (operator === '=' || operator === '!=') {
    if (!comparable(left, right)) refuseMismatch(node, left, right);
    return jsonEquals(left, right) === (operator === '=');
  }
  if (operator === 'in') return includes(node, left, rightValue);
  if (operator === '&') return exactText(left) + exactText(right);
  const ordering = ORDERINGS[operator];
  if (ordering) return ordering(order(left, right, node));
  const [first, second] = [numeric(left, node.left), numeric(right, node.right)];
  const arithmetic = ARITHMETIC[operator];
  return arithmetic ? finite(arithmetic(first, second), node) : range(first, second, node);
}

function comparable(left: Json, right: Json): boolean {
  return left === null || right === null || typeOf(left) === typeOf(right);
}

function refuseMismatch(span: Span, left: Json, right: Json): never {
  const oneList = Array.isArray(left) !== Array.isArray(right);
  const suggestion = oneList ? 'use $list(…) to make one match a list, or in to look for an item' : undefined;
  return refuse(span, 'type-mismatch', `${show(left)} cannot be compared with ${show(right)}`, suggestion);
}

function includes(node: NodeOf<'binary'>, item: Json, list: Value): boolean {
  if (!isMany(list)) {
    refuse(node.right, 'type-mismatch', `in needs a list on its right, found ${show(list ?? null)}`, 'use $list(…)');
  }
  const items = itemsOf(list);
  if (items.some((other) => jsonEquals(item, other))) return true;
  // Several matches on the left would otherwise make `$not(xs.id in ['a'])` hold whatever the ids are.
  if (Array.isArray(item) && items.length > 0 && !items.some(Array.isArray)) {
    refuse(
      node,
      'type-mismatch',
      `${show(item)} is looked for among items that are not lists`,
      'use $missing(wanted, had)',
    );
  }
  return false;
}

export function order(left: Json, right: Json, span: Span): number {
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  if (typeof left === 'string' && typeof right === 'string') return compareText(left, right);
  return refuse(span, 'type-mismatch', `${show(left)} and ${show(right)} have no order`);
}

export function numeric(value: Json, span: Span): number {
  return typeof value === 'number' ? value : refuse(span, 'type-mismatch', `expected a number, found ${show(value)}`);
}

export function finite(value: number, span: Span): number {
  // Adding zero turns -0 into 0.
  return Number.isFinite(value) ? value + 0 : refuse(span, 'not-finite', `this gives ${value}, not a finite number`);
}

function range(first: number, last: number, span: Span): number[] {
  if (!Number.isInteger(first) || !Number.isInteger(last)) refuse(span, 'type-mismatch', 'a range needs two integers');
  const length = Math.max(last - first + 1, 0);
  if (length > BOUNDS.loopItems) refuse(span, 'bound-passed', `a range may have at most ${BOUNDS.loopItems} items`);
  return Array.from({ length }, (_, offset) => first + offset);
}
