import { BOUNDS } from '../../schemas/bounds.js';
import { checkTree } from './check.js';
import { evaluate } from './evaluate.js';
import { functionTable } from './functions/table.js';
import { decidingOperands } from './operands.js';
import type { Scope } from './scope.js';
import type { Node } from './tree.js';
import { treeOf } from './trees.js';
import { ExpressionError, type Expressions, type FunctionDefinition, type Lookup } from './types.js';
import { isMany, itemsOf, plain, truth, type Value } from './values.js';

/** Strict JSONata, with `definitions` beside the built-in functions. */
export function createExpressions(definitions: FunctionDefinition[]): Expressions {
  const functions = functionTable(definitions);

  function scopeFor(lookup: Lookup, seen?: Map<Node, Value>): Scope {
    const deadline = performance.now() + BOUNDS.expressionMs;
    return { evaluation: { functions, lookup, variables: new Map(), seen, deadline, callDepth: 0 } };
  }

  return {
    check(source, scope) {
      try {
        return checkTree(treeOf(source), scope, functions);
      } catch (error) {
        if (error instanceof ExpressionError) return { faults: [error.fault], variables: [] };
        throw error;
      }
    },
    async evaluate(source, lookup, options) {
      const value = await evaluate(treeOf(source), scopeFor(lookup), options?.optional);
      return options?.asList && (value === undefined || isMany(value)) ? itemsOf(value) : plain(value);
    },
    async judge(source, lookup) {
      const tree = treeOf(source);
      const seen = new Map<Node, Value>();
      const holds = truth(await evaluate(tree, scopeFor(lookup, seen)), tree);
      return { holds, operands: holds ? [] : decidingOperands(tree, seen) };
    },
    normalise(source) {
      try {
        return JSON.stringify(treeOf(source), (key, value) => (key === 'start' || key === 'end' ? undefined : value));
      } catch (error) {
        if (error instanceof ExpressionError) return source;
        throw error;
      }
    },
    isReserved: (name) => functions.has(name),
  };
}
