import type { Json } from '../../schemas/json.js';
import { type Check, type Checked, charge, evaluationOf, type Program, slotOf } from './evaluate.js';
import { strictProcedure } from './functions/invoke.js';
import { FUNCTION_PARAMETERS, parameterOf } from './functions/table.js';
import { calleeOf, type Locals, localsOf, readsItem } from './names.js';
import { checkRead, DEMANDS, equal, finite, includes, MAY_BE_ABSENT, positions, select, shortRange } from './rules.js';
import { strictPath } from './strict-path.js';
import { type Node, type NodeOf, type Pair, type Stage, stagesOf, variable } from './tree.js';
import { type FunctionTable, refuse } from './types.js';
import { itemsOf, keep, matches, refuseImitations, unwrapped } from './values.js';
import {
  type Context,
  call,
  chargeText,
  checking,
  HELD,
  holding,
  listed,
  OBJECT_SIZE,
  single,
  VALUE,
  type Want,
} from './wrappers.js';

/** JSONata's tree again, with the checks that the hook makes of each node, and a call where a hook cannot do. */
export function strictProgram(source: Node, want: Want, functions: FunctionTable): Program {
  const builder = new Builder(functions, localsOf(source, functions));
  const tree = builder.node(source, want, undefined);
  return { source, tree, variables: builder.variables };
}

class Builder {
  readonly variables: Program['variables'] = new Map();

  constructor(
    private readonly functions: FunctionTable,
    private readonly locals: Locals,
  ) {}

  node(node: Node, want: Want, context: Context): Checked {
    let built = this.suffixed(node, want, context);
    if (want.asList && built.type !== 'path') built = checking(built, keep);
    const demand = want.demand && DEMANDS[want.demand];
    if (demand) built = checking(built, (value) => demand(unwrapped(value), node));
    return context
      ? built
      : checking(built, (value, _, frame) => void evaluationOf(frame).seen?.set(node, unwrapped(value)));
  }

  /** Takes what follows a node off it, the last first, so that the hook sees each value on the way. */
  private suffixed(node: Node, want: Want, context: Context): Checked {
    const list = { guarded: want.guarded, asList: true };
    if (node.group) {
      const input = this.node({ ...node, group: undefined }, { asList: true }, context);
      if (input.type !== 'path' || !input.steps.some(({ tuple }) => tuple)) return this.grouped(node.group.lhs, input);
      return { ...input, checks: [], group: { lhs: this.pairs(node.group.lhs, 'group') } };
    }
    if (node.keepArray || node.keepSingletonArray)
      return listed(this.node({ ...node, keepArray: false, keepSingletonArray: false }, list, context));
    const last = node.predicate?.at(-1);
    if (last?.type !== 'filter') return this.bare(node, want, context);
    const items = this.node({ ...node, predicate: node.predicate?.slice(0, -1) }, list, context);
    if (readsItem(last.expr, this.functions)) return { ...call(itemsOf, items), predicate: [this.stage(last)] };
    const selector = this.node(last.expr, VALUE, 'item');
    const selected = (from: Node): Node =>
      call((all, which) => select(all, which, last.expr, want.guarded), from, selector);
    if (selector.type === 'number') return selected(items);
    return holding(
      items,
      call((all) => itemsOf(all).length > 0, HELD),
      want.asList ? checking(selected(HELD), keep) : selected(HELD),
    );
  }

  stage(stage: Stage): Stage {
    if (stage.type === 'index') return stage;
    if (readsItem(stage.expr, this.functions))
      return { ...stage, expr: this.node(stage.expr, { demand: 'boolean' }, 'item') };
    const check: Check = (value) => void (typeof unwrapped(value) === 'boolean' || positions(value, stage.expr));
    return { ...stage, expr: checking(this.node(stage.expr, {}, 'item'), check) };
  }

  private pairs(pairs: Pair[], context: Context): Pair[] {
    return pairs.map(([key, value]) => [this.node(key, VALUE, context), this.node(value, VALUE, context)]);
  }

  /** To group no items, JSONata pushes an undefined one onto the list: never onto data, and not where a key would read it. */
  private grouped(pairs: Pair[], input: Node, context: Context = 'group'): Checked {
    const push = pairs.every(([key]) => readsItem(key, this.functions)) ? { push: () => 0 } : {};
    const items = call((value) => (itemsOf(value).length > 0 ? value : Object.assign([], push)), input);
    return checking({ ...items, group: { lhs: this.pairs(pairs, context) } }, (_, __, frame) =>
      charge(frame, OBJECT_SIZE),
    );
  }

  private bare(node: Node, want: Want, context: Context): Checked {
    const { predicate, stages, group, keepArray, consarray, focus, index, ...rest } = node;
    const own = rest as Node;
    const part = (child: Node, wanted: Want = VALUE): Checked => this.node(child, wanted, context);
    const passed = { guarded: want.guarded, asList: want.asList };
    switch (own.type) {
      case 'name':
      case 'wildcard':
      case 'descendant':
        return checking(own, (value, input) => checkRead(value, input, own, want.guarded));
      case 'variable':
        return this.variable(own, want, context);
      case 'path':
        return this.path(own, want, context);
      case 'function':
        return this.call(own, want, context);
      case 'binary':
        return this.binary(own, context);
      case 'apply': {
        const named = calleeOf(own, this.locals, this.functions);
        if (named) return this.call(named, want, context);
        const applied = { ...own, lhs: part(own.lhs, { demand: 'present' }), rhs: part(own.rhs, {}) };
        return want.asList ? applied : single(applied, own);
      }
      case 'fallback': {
        const exists: Node = { type: 'binary', value: '=', lhs: HELD, rhs: HELD };
        return holding(part(own.lhs, { ...passed, guarded: true }), exists, HELD, part(own.rhs, passed));
      }
      case 'condition': {
        const [then, otherwise] = [part(own.then, passed), own.else && part(own.else, passed)];
        return { ...own, condition: part(own.condition, { demand: 'boolean' }), then, else: otherwise };
      }
      case 'block':
        return { ...own, expressions: own.expressions.map((child) => part(child, passed)) };
      case 'bind':
        return { ...own, rhs: part(own.rhs, { asList: true }) };
      case 'lambda':
        return { ...own, body: this.node(own.body, { asList: true }, context ?? 'item') };
      case 'template': {
        const parts = own.parts.map((piece) =>
          typeof piece === 'string' ? piece : { ...piece, expression: this.text(piece.expression, context) },
        );
        return checking({ ...own, parts }, chargeText);
      }
      case 'transform': {
        const [pattern, update] = [this.node(own.pattern, {}, 'item'), this.node(own.update, VALUE, 'item')];
        return { ...own, pattern, update, delete: own.delete && this.node(own.delete, VALUE, 'item') };
      }
      case 'unary':
        return this.unary(own, context);
      default:
        return own;
    }
  }

  /** Inside a filter, the two commonest paths are spared JSONata's mapping: `field`, and `$name.field`, which is read once. */
  private path(node: NodeOf<'path'>, want: Want, context: Context): Checked {
    const [first, ...rest] = node.steps;
    const isPlain =
      context === 'item' &&
      !node.tuple &&
      node.steps.every((step) => !step.tuple && !step.group && stagesOf(step).length === 0);
    if (isPlain && first?.type === 'name' && rest.length === 0) return this.bare(first, want, context);
    const isGlobal = first?.type === 'variable' && first.value !== '' && !this.locals.has(first.value);
    if (!isPlain || !isGlobal || want.asList || rest.some(({ type }) => type !== 'name'))
      return strictPath(this, node, want, context);
    const slot = slotOf(String(this.variables.size));
    this.variables.set(slot, strictProgram(node, { guarded: want.guarded }, this.functions));
    return variable(slot);
  }

  private unary(node: NodeOf<'unary'>, context: Context): Checked {
    if (node.value === '-') return { ...node, expression: this.node(node.expression, { demand: 'number' }, context) };
    if (node.value === '[') {
      const isRange = (item: Node): boolean => item.type === 'binary' && item.value === '..';
      const expressions = node.expressions.map((item) =>
        this.node(item, isRange(item) ? {} : { ...VALUE, asList: true }, context),
      );
      return { ...node, expressions };
    }
    if (!context) return { ...node, lhs: this.pairs(node.lhs, context) };
    const isFixed = node.lhs.every(([key]) => !readsItem(key, this.functions));
    return this.grouped(
      node.lhs,
      call(function () {
        return isFixed ? [this.input] : this.input;
      }),
      context,
    );
  }

  private variable(node: NodeOf<'variable'>, { guarded, asList }: Want, context: Context): Checked {
    const name = node.value;
    if (name === '')
      return asList && context === 'group'
        ? call((items) => (Array.isArray(items) ? items : matches(itemsOf(items))), node)
        : node;
    const local = this.locals.get(name);
    if (local === 'matches' && !asList) return single(node, node);
    if (local) return node;
    const callable = this.functions.get(name);
    if (callable) return strictProcedure(callable, node);
    this.variables.set(slotOf(name), name);
    return checking({ ...node, value: slotOf(name) }, (value) => {
      if (value === undefined && !guarded) refuse(node, 'absent-value', `$${name} is absent`, MAY_BE_ABSENT);
    });
  }

  private text(node: Node, context: Context): Checked {
    return checking(
      this.node(node, VALUE, context),
      (value) => void refuseImitations(value, node, Number.POSITIVE_INFINITY),
    );
  }

  private binary(node: NodeOf<'binary'>, context: Context): Checked {
    const operator = node.value;
    const both = (want: Want, right = want): NodeOf<'binary'> => ({
      ...node,
      lhs: this.node(node.lhs, want, context),
      rhs: this.node(node.rhs, right, context),
    });
    const decided = (run: (left: Json, right: Json) => boolean, { lhs, rhs }: NodeOf<'binary'>): Checked =>
      call(run, lhs, rhs);
    if (operator === 'and' || operator === 'or') return both({ demand: 'boolean' });
    if ((operator === '=' || operator === '!=') && isLiteral(node.rhs)) {
      const { value: literal } = node.rhs;
      const lhs = checking(
        this.node(node.lhs, VALUE, context),
        (value) => void equal(unwrapped(value) ?? null, literal, node),
      );
      return { ...node, lhs, rhs: this.node(node.rhs, {}, context) };
    }
    if (operator === '=' || operator === '!=')
      return decided((left, right) => equal(left, right, node) === (operator === '='), both(VALUE));
    if (operator === 'in')
      return decided((item, list) => includes(item, list, node), both(VALUE, { ...VALUE, asList: true }));
    if (operator === '&')
      return checking({ ...node, lhs: this.text(node.lhs, context), rhs: this.text(node.rhs, context) }, chargeText);
    if (/^[<>]/.test(operator)) return both(VALUE);
    return checking(both({ demand: 'number' }), (value) => (operator === '..' ? shortRange : finite)(value, node));
  }

  private call(node: NodeOf<'function'>, { guarded, asList }: Want, context: Context): Checked {
    const callable = node.procedure.type === 'variable' ? this.functions.get(node.procedure.value) : undefined;
    const wantOf = (position: number): Want => {
      if (!callable || callable.takesLists) return { asList: true };
      if (callable.name === 'exists') return { guarded: true };
      const parameter = parameterOf(callable, position, node.arguments);
      if (parameter === 'boolean') return { demand: 'boolean' };
      if (FUNCTION_PARAMETERS.has(parameter)) return { demand: 'present' };
      return { demand: guarded ? undefined : 'value', guarded, asList: parameter === 'list' };
    };
    const args = node.arguments.map((arg, position) => this.node(arg, wantOf(position), context));
    const [lhs] = args;
    if (lhs && callable?.name === 'not')
      return { type: 'binary', value: '=', lhs, rhs: { type: 'value', value: false } };
    if (callable?.name === 'exists') return call((value: Json | undefined) => value !== undefined, ...args);
    if (callable)
      return checking({ ...node, procedure: strictProcedure(callable, node, guarded), arguments: args }, chargeText);
    const own = {
      ...node,
      procedure: this.node(node.procedure, { demand: 'present', asList: true }, context),
      arguments: args,
    };
    return asList ? own : single(own, node);
  }
}

function isLiteral(node: Node): node is Node & { value: Json } {
  return (
    ['string', 'number', 'value'].includes(node.type) && stagesOf(node).length === 0 && !node.group && !node.keepArray
  );
}
