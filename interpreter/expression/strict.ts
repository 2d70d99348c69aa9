import type { Json } from '../../schemas/json.js';
import {
  type Check,
  type Checked,
  charge,
  chargeText,
  evaluationOf,
  OBJECT_SIZE,
  type Program,
  slotOf,
} from './evaluate.js';
import { call, checking, HELD, holding, listed, single, strictProcedure } from './functions/invoke.js';
import { FUNCTION_PARAMETERS, FUNCTIONS, functionNamed, parameterOf } from './functions/table.js';
import { calleeOf, type Locals, localsOf, readsItem } from './names.js';
import {
  type Context,
  checkRead,
  DEMANDS,
  equal,
  finite,
  includes,
  LIST,
  MAY_BE_ABSENT,
  positions,
  select,
  shortRange,
  VALUE,
  type Want,
} from './rules.js';
import { type Node, type NodeOf, type Pair, type Stage, stagesOf, variable } from './tree.js';
import { refuse } from './types.js';
import { isMatches, itemsOf, keep, matches, refuseImitations, unwrapped } from './values.js';

/** JSONata's tree again, with the checks that the hook makes of each node, and a call where a hook cannot do. */
export function strictProgram(source: Node, want: Want): Program {
  const builder = new Builder(localsOf(source));
  return { source, tree: builder.node(source, want, undefined), variables: builder.variables };
}

class Builder {
  readonly variables: Program['variables'] = new Map();

  constructor(private readonly locals: Locals) {}

  node(node: Node, want: Want, context: Context): Checked {
    let built = this.suffixed(node, want, context);
    if (want.asList && built.type !== 'path') built = checking(built, keep);
    const demand = want.demand && DEMANDS[want.demand];
    if (demand) built = checking(built, (value) => demand(unwrapped(value), node));
    if (context) return built;
    return checking(built, (value, _, frame) => void evaluationOf(frame).seen?.set(node, unwrapped(value)));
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
    if (readsItem(last.expr)) return { ...call(itemsOf, items), predicate: [this.stage(last)] };
    const selector = this.node(last.expr, VALUE, 'item');
    const selected = (from: Node): Node =>
      call((all, one) => select(all, one, last.expr, want.guarded), from, selector);
    if (selector.type === 'number') return selected(items);
    const hasItems = call((all) => itemsOf(all).length > 0, HELD);
    return holding(items, hasItems, want.asList ? checking(selected(HELD), keep) : selected(HELD));
  }

  private stage(stage: Stage): Stage {
    if (stage.type === 'index') return stage;
    if (readsItem(stage.expr)) return { ...stage, expr: this.node(stage.expr, { demand: 'boolean' }, 'item') };
    const check: Check = (value) => void (typeof unwrapped(value) === 'boolean' || positions(value, stage.expr));
    return { ...stage, expr: checking(this.node(stage.expr, {}, 'item'), check) };
  }

  private pairs(pairs: Pair[], context: Context): Pair[] {
    return pairs.map(([key, value]) => [this.node(key, VALUE, context), this.node(value, VALUE, context)]);
  }

  /** To group no items, JSONata pushes an undefined one onto the list: never onto data, and not where a key would read it. */
  private grouped(pairs: Pair[], input: Node, context: Context = 'group'): Checked {
    const push = pairs.every(([key]) => readsItem(key)) ? { push: () => 0 } : {};
    const items = call((value) => (itemsOf(value).length > 0 ? value : Object.assign([], push)), input);
    const chargeObject: Check = (_, __, frame) => charge(frame, OBJECT_SIZE);
    return checking({ ...items, group: { lhs: this.pairs(pairs, context) } }, chargeObject);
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
        const named = calleeOf(own, this.locals);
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
    const isBare = (step: Node): boolean => !step.tuple && !step.group && stagesOf(step).length === 0;
    const isPlain = context === 'item' && !node.tuple && node.steps.every(isBare);
    if (isPlain && first?.type === 'name' && rest.length === 0) return this.bare(first, want, context);
    const isGlobal = first?.type === 'variable' && first.value !== '' && !this.locals.has(first.value);
    if (!isPlain || !isGlobal || want.asList || rest.some(({ type }) => type !== 'name'))
      return this.steps(node, want, context);
    const slot = slotOf(String(this.variables.size));
    this.variables.set(slot, strictProgram(node, { guarded: want.guarded }));
    return variable(slot);
  }

  /** A path's single result is a list of one match only if the path has met a list on its way. */
  private steps(node: NodeOf<'path'>, { guarded, asList }: Want, outer: Context): Checked {
    const metList = Symbol('the path has met a list');
    let carries = false;
    const steps = node.steps.map((step, place): Checked => {
      const context = place === 0 ? outer : outer === 'group' ? outer : 'item';
      const [isLast, stages] = [place === node.steps.length - 1, stagesOf(step)];
      const { tuple, focus, index, ancestor } = step;
      carries ||= tuple === true;
      const later = (carries || step.type === 'sort') &&
        stages.length > 0 && { stages: stages.map((stage) => this.stage(stage)) };
      if (step.type === 'sort') {
        const terms = step.terms.map((term) => ({ ...term, expression: this.node(term.expression, VALUE, 'item') }));
        return { ...step, terms, ...later };
      }
      const own = { ...step, predicate: later ? [] : stages, stages: undefined, keepArray: false };
      let built = this.node(own, { guarded, asList: true }, context);
      if (isLast && step.consarray && built.type === 'unary') {
        const asOneMatch = (list: Json): Json => matches([list]);
        built = asList ? checking(call(asOneMatch, built), keep) : { ...built, consarray: true };
      } else if (asList) {
        const isList = isLast ? isMatches : Array.isArray;
        built = checking(built, (value, _, frame) => void (isList(value) && frame.bind(metList, true)));
      }
      if (carries) built = checking(built, (value, _, frame) => charge(frame, itemsOf(value).length * OBJECT_SIZE));
      // Where the item is a list, JSONata begins a path at each of its items, unless with a variable or this mark.
      else if (place === 0 && outer && built.type !== 'variable' && (step.type === 'variable' || step.consarray))
        built = { ...listed(built), consarray: true };
      return { ...built, tuple, focus, index, ancestor, ...later };
    });
    const path: Checked = { type: 'path', steps, tuple: node.tuple };
    const isMany = carries || outer === 'group' || steps.some(({ type }) => type === 'sort');
    if (!asList) return path;
    return checking(path, (value, input, frame) => {
      if (isMany || Array.isArray(input) || frame.lookup(metList)) keep(value);
      frame.bind(metList, false);
    });
  }

  private unary(node: NodeOf<'unary'>, context: Context): Checked {
    if (node.value === '-') return { ...node, expression: this.node(node.expression, { demand: 'number' }, context) };
    if (node.value === '[') {
      const wantOf = (item: Node): Want => (item.type === 'binary' && item.value === '..' ? {} : LIST);
      return { ...node, expressions: node.expressions.map((item) => this.node(item, wantOf(item), context)) };
    }
    if (!context) return { ...node, lhs: this.pairs(node.lhs, context) };
    const isFixed = node.lhs.every(([key]) => !readsItem(key));
    const input = call(function () {
      return isFixed ? [this.input] : this.input;
    });
    return this.grouped(node.lhs, input, context);
  }

  private variable(node: NodeOf<'variable'>, { guarded, asList }: Want, context: Context): Checked {
    const name = node.value;
    if (name === '' && !(asList && context === 'group')) return node;
    if (name === '') return call((items) => (Array.isArray(items) ? items : matches(itemsOf(items))), node);
    const local = this.locals.get(name);
    if (local === 'matches' && !asList) return single(node, node);
    if (local) return node;
    const callable = FUNCTIONS.get(name);
    if (callable) return strictProcedure(callable, node);
    this.variables.set(slotOf(name), name);
    return checking({ ...node, value: slotOf(name) }, (value) => {
      if (value === undefined && !guarded) refuse(node, 'absent-value', `$${name} is absent`, MAY_BE_ABSENT);
    });
  }

  private text(node: Node, context: Context): Checked {
    const check: Check = (value) => void refuseImitations(value, node, Number.POSITIVE_INFINITY);
    return checking(this.node(node, VALUE, context), check);
  }

  private binary(node: NodeOf<'binary'>, context: Context): Checked {
    const { value: operator, lhs, rhs } = node;
    const part = (side: Node, want = VALUE): Checked => this.node(side, want, context);
    const both = (want: Want): Checked => ({ ...node, lhs: part(lhs, want), rhs: part(rhs, want) });
    if (operator === 'and' || operator === 'or') return both({ demand: 'boolean' });
    if (operator === '=' || operator === '!=') {
      if (!isLiteral(rhs))
        return call((left, right) => equal(left, right, node) === (operator === '='), part(lhs), part(rhs));
      const comparable: Check = (value) => void equal(unwrapped(value) ?? null, rhs.value, node);
      return { ...node, lhs: checking(part(lhs), comparable), rhs: part(rhs, {}) };
    }
    if (operator === 'in') return call((item, list) => includes(item, list, node), part(lhs), part(rhs, LIST));
    if (operator === '&')
      return checking({ ...node, lhs: this.text(lhs, context), rhs: this.text(rhs, context) }, chargeText);
    if (/^[<>]/.test(operator)) return both(VALUE);
    return checking(both({ demand: 'number' }), (value) => (operator === '..' ? shortRange : finite)(value, node));
  }

  private call(node: NodeOf<'function'>, { guarded, asList }: Want, context: Context): Checked {
    const callable = functionNamed(node.procedure);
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
    const procedure = this.node(node.procedure, { demand: 'present', asList: true }, context);
    const own = { ...node, procedure, arguments: args };
    return asList ? own : single(own, node);
  }
}

function isLiteral(node: Node): node is Node & { value: Json } {
  return /^(string|number|value)$/.test(node.type) && stagesOf(node).length === 0 && !node.group && !node.keepArray;
}
